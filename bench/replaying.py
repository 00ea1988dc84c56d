"""Replaying and auditing a campaign, beside the `eventsourcing` library's rebuild of an aggregate."""

import time
from collections.abc import Callable
from statistics import median

from bench import report
from bench.sites import Workshop, large_site, opened
from events.archive.lines import Archive
from events.archive.verify import verify_archive
from events.audit.database import audit_game
from events.audit.origins import KeptCheckpoint
from events.audit.seals import open_event
from events.log.merkle import Tree
from events.site import Site
from events.store.log import read_folds, read_head
from tests.support.servers import rollbook


def run(shop: Workshop) -> None:
    env, games = shop.kept(large_site)
    game, archive = games["campaign"].game, shop.scratch / "audited.jsonl"
    with opened(env) as site, site.database.read() as con:
        head = read_head(con, game)
        state, size = site.states.current(con, head), head.tree.size

        def fold() -> None:
            assert head.codec.fold(head.codec.start, read_folds(con, game, 0, size), size) == state

        events = size / _seconds(fold)
        _daily_audits(site, game)
    rollbook("export", game, archive, env=env).check_returncode()

    def audit() -> None:
        with archive.open("rb") as file:
            assert verify_archive(file).state == state

    def open_seals() -> None:
        tree = Tree()
        with archive.open("rb") as file:
            for stored in Archive(file).events():
                tree, _ = tree.add(open_event(head.codec, game, tree, stored)[0].leaf)
        assert tree == head.tree

    rolls, sealed = (state.game.rolls / _seconds(work) for work in (audit, open_seals))
    peer = shop.peers.eventsourcing(shop.scratch)
    theirs = f"{peer:,.0f} events/s"
    rows = [
        ("Replay, with no snapshot", f"{events:,.0f} events/s", theirs, report.times(events / peer)),
        ("Full audit", f"{rolls:,.0f} rolls/s", theirs, report.times(rolls / peer)),
        ("Its seals and tree alone", f"{sealed:,.0f} rolls/s", theirs, report.times(sealed / peer)),
    ]
    report.table("Beside eventsourcing", ["", "Rollbook", "eventsourcing", "Ratio"], rows)


def _daily_audits(site: Site, game: str) -> None:
    began = time.perf_counter()
    found, tree = audit_game(site, game)
    between = time.perf_counter()
    assert (
        audit_game(site, game, [KeptCheckpoint("the first", tree.size, tree.root())], earlier=found)[0]
        == found
    )
    times = report.ms(between - began), report.ms(time.perf_counter() - between)
    report.table(
        "The workers' audit", ["Events", "The first", "The next day's"], [(f"{tree.size:,}", *times)]
    )


def _seconds(work: Callable[[], None]) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return median(once() for _ in range(3))
