import time
from collections.abc import Callable, Collection
from contextlib import closing
from functools import partial
from typing import TypeVar

import click
import sqlalchemy as sa
from rich.console import Console
from rich.progress import Progress

from events.projections.builds import Build, read_builds
from events.projections.catch_up import start_rebuild, work
from events.projections.registry import PROJECTIONS
from events.projections.story import STORY
from events.second_core import collect_seldom, is_worth_sharing, meanwhile
from events.settings import Settings
from events.site import Site
from events.store.log import read_head
from events.store.tables import games
from events.workers.pulse import living_workers
from forum.hosting.running.logs import start_logging
from forum.hosting.running.startup import open_site
from rules.refusal import Refused

PATIENCE = 60
"""Seconds to wait for a database that has gone away, as it does in a restart."""

_T = TypeVar("_T")


@click.command("replay")
@click.argument("game", required=False)
def command(game: str | None) -> None:
    """Rebuild the projections of GAME, or of every game, from the log alone.

    The site keeps serving meanwhile. Workers do the work where they run, and otherwise this command does.
    """
    start_logging()
    with closing(open_site()) as site:
        with site.database.read() as con:
            sizes = dict(con.execute(sa.select(games.c.id, games.c.size)).all())
            alone = not living_workers(con)
        if game is not None:
            game = game.strip().lower()
            if game not in sizes:
                raise Refused(
                    f"There is no game with the id {game}. A game's id ends the address of its page."
                )
            sizes = {game: sizes[game]}
        for each in sizes:
            _patiently(partial(start_rebuild, site, each))
        with Progress(console=Console(stderr=True), transient=True) as progress:
            if alone and is_worth_sharing(sum(sizes.values())):
                collect_seldom()
                with meanwhile(partial(_rebuild_stories, site.settings, list(sizes))) as wait:
                    for each in progress.track(sizes, description="Games"):
                        _await_rebuild(site, each, progress, leaving=[STORY.name])
                    wait()
            stops = [
                stop
                for each in progress.track(sizes, description="Games")
                for stop in _await_rebuild(site, each, progress)
            ]
    if stops:
        raise click.ClickException("\n".join(stops))
    click.echo(f"Rebuilt {len(sizes):,} game{'s' * (len(sizes) != 1)} from {sum(sizes.values()):,} events.")


def _rebuild_stories(settings: Settings, games: list[str]) -> None:
    """They are about half of the work."""
    with closing(Site(settings)) as site:
        for game in games:
            while work(site, game, leaving=PROJECTIONS.keys() - {STORY.name}):
                pass


def _await_rebuild(site: Site, game: str, progress: Progress, leaving: Collection[str] = ()) -> list[str]:
    """Gives a line for each projection that stopped."""
    bar = progress.add_task(game)

    def step() -> list[Build] | None:
        """Gives the builds that are left, once none can go on."""
        with site.database.read() as con:
            size, workers = read_head(con, game).tree.size, living_workers(con)
            new = [build for build in read_builds(con, game) if build.stage == "new"]
        progress.update(bar, total=size * max(len(new), 1), completed=sum(build.size for build in new))
        if all(build.stopped for build in new) if workers else not work(site, game, leaving=leaving):
            return new
        time.sleep(0.05 if workers else 0)
        return None

    while (stopped := _patiently(step)) is None:
        pass
    progress.remove_task(bar)
    return [f"The {build.name} of game {game} stopped at event {build.size}." for build in stopped]


def _patiently(step: Callable[[], _T]) -> _T:
    for waited in range(PATIENCE):
        try:
            return step()
        except sa.exc.OperationalError:
            if not waited:
                click.echo(f"The database isn't answering. Waiting for up to {PATIENCE} seconds…", err=True)
            time.sleep(1)
    return step()
