"""What each row would cost if all that Rollbook adds to its libraries were free."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL

import sqlalchemy as sa
from markdown_it import MarkdownIt

from bench.baseline.visitors import Cost, Visitors
from bench.sites import Played, opened
from events.archive.lines import Archive
from events.audit.seals import open_event
from events.log.merkle import Tree
from events.log.parts import Segment
from events.projections.builds import live_builds
from events.projections.registry import PROJECTIONS
from events.store.log import read_events, read_head
from tests.support.servers import eventually, free_port, listening, running

CORES = 2


@contextmanager
def visiting_bare_site(scratch: Path) -> Iterator[Visitors]:
    port, env = free_port(), {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = sys.executable, "-m", "bench.baseline.bare_site", tempfile.mkdtemp(dir=scratch), port
    with running(*command, env=env, stderr=DEVNULL) as server:
        server.url = f"http://127.0.0.1:{port}"
        eventually(lambda: listening(port))
        time.sleep(1)  # for its second web process
        yield Visitors(server, Played("bare", 1), signs=False, rolls=False)


def replay(env: dict[str, str], game: str) -> Cost:
    """Decodes the log, renders it with plain markdown-it, and has SQLite copy and drop the finished rows."""
    render = MarkdownIt("js-default").render

    def work() -> None:
        with site.database.write() as con:
            head = read_head(con, game)
            for event in read_events(con, head, 0, head.tree.size):
                for segment in event.all(Segment):
                    render(segment.source)
            for name, build in live_builds(con, game).items():
                spare = build.id + 1000
                for table in PROJECTIONS[name].tables:
                    rows = sa.select(sa.literal(spare), *table.c[1:]).where(table.c.build == build.id)
                    con.execute(table.insert().from_select(table.c.keys(), rows))
                    con.execute(table.delete().where(table.c.build == spare))

    with opened(env) as site:
        return _shared_evenly(work)


def verify(env: dict[str, str], game: str, archive: str) -> Cost:
    """Decodes the archive and checks its seals and its tree. It runs no rule, and checks no die."""

    def work() -> None:
        tree = Tree()
        with Path(archive).open("rb") as file:
            for stored in Archive(file).events():
                tree, _ = tree.add(open_event(head.codec, game, tree, stored)[0].leaf)
        assert tree == head.tree

    with opened(env) as site, site.database.read() as con:
        head = read_head(con, game)
    return _shared_evenly(work)


def _shared_evenly(work: Callable[[], None]) -> Cost:
    """As if the cores could split it with no waste, and with no start-up."""
    began = time.process_time()
    work()
    cpu = time.process_time() - began
    return Cost(cpu / CORES, cpu)
