from typing import Annotated

from flask import url_for
from msgspec import Meta, Struct

from events.projections.record import RECORD, entries
from events.reading.standings import conflict_card, conflict_cards
from forum.play.characters.api import EntryList, OlderQuery, entries_out
from forum.play.characters.history import history_page
from forum.web.api import call
from forum.web.context import absolute, view_game
from forum.web.refs import Ref
from rules.views import Card


class ConflictQuery(Struct):
    before: Annotated[int, Meta(ge=1, lt=10**9)] | None = None


class ConflictList(Struct):
    conflicts: list[Card]
    portraits: dict[str, str]
    next: str | None


@call("GET", "/games/<game:game>/conflicts")
def list_conflicts(game: str, query: ConflictQuery) -> ConflictList:
    """List running and finished conflicts, newest first.

    A card's `due` is its deadline, or 0, and one that is `ordered` lists its fighters by `initiative`. A
    fighter is `owed` while it waits for them, and `overdue` once the time is up and no order could be carried
    out. `meters` is empty where you can't see the sheet. `portraits` has their pictures, by `character`.
    """
    with view_game(game, RECORD) as seen:
        cards, older = conflict_cards(seen, query.before)
        fighters = {each.character for card in cards for side in card.sides for each in side.fighters}
        return ConflictList(
            cards,
            {
                str(character): absolute(url_for("images.show", picture=Ref(game, picture)))
                for character in sorted(fighters)
                if (picture := seen.portrait(character))
            },
            absolute(url_for("api.conflicts_list_conflicts", game=game, before=older)) if older else None,
        )


@call("GET", "/games/<game:game>/conflicts/<number:conflict>/history")
def conflict_history(game: str, conflict: int, query: OlderQuery) -> EntryList:
    """List all that happened in a conflict, newest first."""
    with view_game(game, RECORD) as seen:
        conflict_card(seen, conflict)
        return entries_out(game, history_page(seen, query.before, entries.c.conflict == conflict))
