"""A build is one copy of one projection of one game.

A rebuild fills a second build beside the live one and then takes its place, so the site never stops serving.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.errors import Missing
from events.game.replay import Replayed
from events.store.database import upsert
from events.store.log import HEAD_COLUMNS, Head
from events.store.queries import Query
from events.store.tables import column, games, metadata, where

RowsByTable = dict[sa.Table | sa.Update, list[dict[str, Any]]]
"""Written in order. A statement is run with each of its rows, and the build's id as `of_build`."""

builds = sa.Table(
    "builds",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    column("game", sa.Text),
    column("name", sa.Text),
    column("version", sa.Text),
    # `live` is read by pages, `new` is being filled to replace it, and `old` is being deleted.
    column("stage", sa.Text),
    # How many events it has applied, and whether the next one can't be.
    column("size", sa.Integer),
    column("stopped", sa.Boolean),
    # The game's state as this build replayed it, and the stamp of the code that did.
    sa.Column("state", sa.LargeBinary),
    sa.Column("stamp", sa.Text),
    sa.Index(None, "game", "name", "stage", unique=True, **where("stage <> 'old'")),
    sa.Index(None, "game"),
    sqlite_autoincrement=True,
)


class Build(NamedTuple):
    id: int
    name: str
    version: str
    stage: str
    size: int
    stopped: bool


class Batch(NamedTuple):
    """Consecutive events for a projection to apply. `con` shows the build as it was before them."""

    con: sa.Connection
    head: Head
    build: int
    steps: list[Replayed]
    mismatches: dict[int, Any]
    """By position. Whichever projection first finds an event's leaves them here for the others."""


@dataclass(frozen=True)
class Projection:
    name: str
    version: Callable[[], str]
    """A build of another version is rebuilt."""
    tables: tuple[sa.Table, ...]
    """Each is keyed by `build` and then by its own columns."""
    project: Callable[[Batch], RowsByTable]
    """The rows to write, without their `build`. Writes nothing itself."""
    shape: str = ""
    """A build whose version begins with this can be read until it is. Without one, no other version can."""

    def reads(self, build: Build) -> bool:
        return build.version.startswith(self.shape) if self.shape else build.version == self.version()

    def serves(self, build: Build | None, size: int) -> bool:
        return build is not None and build.size >= size and self.reads(build)


BUILD_COLUMNS = [builds.c[name] for name in Build._fields]
_OF_GAME = Query(sa.select(*BUILD_COLUMNS).where(builds.c.game == given("game")).order_by(builds.c.id))
_WITH_HEAD = Query(
    sa.select(*HEAD_COLUMNS, *BUILD_COLUMNS)
    .outerjoin_from(games, builds, sa.and_(builds.c.game == games.c.id, sa.text("builds.stage = 'live'")))
    .where(games.c.id == given("game"))
)
_UNMOVED = builds.update().where(
    builds.c.id == given("build"), builds.c.size == given("was"), builds.c.stage != "old"
)


def read_builds(con: sa.Connection, game: str) -> list[Build]:
    return [Build(*row) for row in _OF_GAME.all(con, {"game": game})]


def read_head_and_builds(con: sa.Connection, game: str) -> tuple[Head, dict[str, Build]]:
    """The live ones, in one query. Not for a write: on PostgreSQL they would be from before its lock."""
    rows = _WITH_HEAD.all(con, {"game": game})
    if not rows:
        raise Missing
    found = (Build(*row[len(HEAD_COLUMNS) :]) for row in rows)
    return Head.of(rows[0]), {build.name: build for build in found if build.id}


def live_builds(con: sa.Connection, game: str) -> dict[str, Build]:
    return {build.name: build for build in read_builds(con, game) if build.stage == "live"}


def add_build(con: sa.Connection, game: str, projection: Projection, stage: str) -> None:
    """Call with the game's head locked. Takes the place of any build at the same stage."""
    retire_build(con, game, projection.name, stage)
    row = {"game": game, "name": projection.name, "version": projection.version(), "stage": stage}
    con.execute(builds.insert(), row | {"size": 0, "stopped": False})


def retire_build(con: sa.Connection, game: str, name: str, stage: str) -> None:
    same = sa.and_(builds.c.game == game, builds.c.name == name, builds.c.stage == stage)
    con.execute(builds.update().where(same).values(stage="old", state=None))


def save_rows(con: sa.Connection, build: Build, rows: RowsByTable, **progress: object) -> bool:
    """Commits rows and position together, unless someone else has moved the build on."""
    if not _advance(*progress).change(con, {"build": build.id, "was": build.size, **progress}):
        return False
    write_rows(con, build.id, rows)
    return True


def write_rows(con: sa.Connection, build: int, rows: RowsByTable) -> None:
    for table, written in rows.items():
        if isinstance(table, sa.Table):
            upsert(con, table, [row | {"build": build} for row in written])
        elif written:
            con.execute(table, [row | {"of_build": build} for row in written])


@cache
def _advance(*names: str) -> Query:
    return Query(_UNMOVED.values({name: given(name) for name in names}))
