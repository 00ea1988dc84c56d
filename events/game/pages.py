"""The parts that a game's wiki is made of.

Each whisper is an event of its own, which versions refer to. So it outlasts an editor who can't read it, and
is erased with whoever wrote it.
"""

from msgspec.structs import replace

from events.game.changes import Change
from events.game.state import Game, Member, WikiPage
from events.log.parts import Part
from rules.audience import TABLE, key


class PageSet(Change, frozen=True, tag="page-set/1"):
    """A page was made, renamed, deleted or brought back, or has other readers or editors."""

    by: int
    page: WikiPage

    def evolve(self, game: Game) -> Game:
        return replace(game, pages={**game.pages, self.page.id: self.page})


class PageRevised(Change, frozen=True, tag="page-revised/1"):
    """A new version of a page. The segment after it is its open text."""

    by: int
    page: int
    version: int
    """Its own event's position."""
    previous: int = 0
    whispers: tuple[int, ...] = ()
    """The event of the whisper that fills each slot."""

    def evolve(self, game: Game) -> Game:
        page = game.pages[self.page]
        revised = replace(page, latest=self.version, versions=page.versions + 1)
        return replace(game, pages={**game.pages, page.id: revised})


class PageWhispered(Part, frozen=True, tag="page-whispered/1"):
    """The segment after it is a whisper, for versions of the page to hold."""

    by: int
    page: int


PagePart = PageSet | PageRevised | PageWhispered


def may_edit(page: WikiPage, member: Member | None) -> bool:
    if member is None or member.role != "player":
        return member is not None and member.role == "gm"
    own = key("member", member.id)
    return not page.deleted and all(
        to == TABLE or own in to.split("|") for to in (page.readers, page.editors)
    )
