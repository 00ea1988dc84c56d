"""The games that have asked to be found. Of a private one, a listing is all that an outsider gets."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from events.errors import Missing, Unreadable
from events.projections.builds import builds
from events.projections.story import listings, posts, presets, threads
from events.reading.games import LIVE_STORY
from events.site import Site
from events.store.log import HEAD_COLUMNS, Head
from events.store.tables import games
from events.view import GameView
from forum.play.games.blurbs import Blurb, blurb_of
from forum.play.presets.files import shipped_presets
from rules.audience import TABLE
from rules.registry import SYSTEMS

PAGE = 20
WEEKS = 4

DirectorySection = Literal["recruiting", "public"]


class Listing(NamedTuple):
    blurb: Blurb
    public: bool
    recruiting: bool
    archived: bool
    recent_posts: int
    """In the last `WEEKS` weeks, in threads that aren't private."""
    playing: bool
    """The visitor already is."""

    @property
    def posts_a_week(self) -> float:
        return self.recent_posts / WEEKS


_LISTED = (
    sa.select(*HEAD_COLUMNS, builds.c.id.label("build"))
    .join(builds, builds.c.game == games.c.id)
    .join(listings, listings.c.build == builds.c.id)
    .where(LIVE_STORY)
)
_SECTIONS = {"recruiting": sa.and_(listings.c.recruiting, ~listings.c.archived), "public": listings.c.public}
_LAST_POST = sa.select(sa.func.coalesce(sa.func.max(threads.c.last_time), 0)).where(
    threads.c.build == builds.c.id
)


def browse(
    site: Site, account: str, section: DirectorySection, system: str, page: int
) -> tuple[list[Listing], bool]:
    """One page, the latest to be posted in first, and whether there is another.

    `system` is one of `rules_choices`, or empty for any.
    """
    query = _LISTED.where(_SECTIONS[section]).order_by(_LAST_POST.scalar_subquery().desc(), games.c.id)
    if system := system.strip().lower().replace("\0", ""):
        query = query.where(_filed_under(system))
    with site.database.read() as con:
        rows = con.execute(query.offset((page - 1) * PAGE).limit(PAGE + 1)).all()
        return _listings(site, con, account, rows[:PAGE]), len(rows) > PAGE


def rules_choices() -> dict[str, str]:
    """What the directory files games under: the systems, and the presets that come with Rollbook."""
    shipped = {name: preset.full_title for name, preset in shipped_presets().items()}
    return shipped | {key: system.name for key, system in SYSTEMS.items()}


def _filed_under(choice: str) -> sa.ColumnElement[bool]:
    """A Freeform game goes by the title on its listing, so a preset that its GM has edited still counts."""
    titles = {name: preset.title.encode() for name, preset in shipped_presets().items()}
    own = sa.exists().where(presets.c.build == builds.c.id)
    if choice in titles:
        return own.where(presets.c.title == titles[choice])
    return sa.and_(games.c.system == choice, ~own.where(presets.c.title.in_(titles.values())))


def listing_of(site: Site, con: sa.Connection, account: str, game: str) -> Listing:
    if not (found := listings_of(site, con, account, [game])):
        raise Missing
    return found[0]


def listings_of(site: Site, con: sa.Connection, account: str, ids: Collection[str]) -> list[Listing]:
    """Of those that are listed."""
    if not ids:
        return []
    return _listings(site, con, account, con.execute(_LISTED.where(games.c.id.in_(list(ids)))).all())


def _listings(site: Site, con: sa.Connection, account: str, rows: Sequence[Any]) -> list[Listing]:
    views = {}
    for row in rows:
        with suppress(Unreadable):
            views[row.build] = GameView(site, con, Head.of(row), {}, account)
    recent = dict.fromkeys(views, 0)
    since = int(time.time()) - WEEKS * 7 * 24 * 3600
    counts = sa.select(posts.c.build, posts.c.thread, sa.func.count()).group_by(posts.c.build, posts.c.thread)
    for build, thread, count in con.execute(counts.where(posts.c.build.in_(views), posts.c.time >= since)):
        opened = views[build].state.game.threads.get(thread)
        recent[build] += count if opened and opened.readers == TABLE else 0
    found = []
    for build, view in views.items():
        # The log has the last word, since the story may be behind it.
        options = view.state.game.options
        flags = options.public, options.recruiting and not options.archived
        if any(flags):
            found.append(Listing(blurb_of(view), *flags, options.archived, recent[build], view.reader.plays))
    return found
