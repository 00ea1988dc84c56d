from typing import Annotated

from msgspec import Meta, Struct

from events.errors import Missing
from events.writing import calls
from forum.people.away.api import AwayOut, away_out
from forum.people.away.status import away_members
from forum.play.calls import answering, nudges
from forum.play.calls.cards import CallCard, call_cards
from forum.play.calls.turns import turns_by_member
from forum.play.posts.api import PostOut, show_post
from forum.web.api import call
from forum.web.context import actor, view_game
from forum.web.limits.declaring import limited
from forum.web.refs import Ref
from rules.table.calls.calls import MOST_CALLED

CharacterId = Annotated[int, Meta(ge=0, le=999_999_999)]


class CallIn(Struct):
    characters: Annotated[list[CharacterId], Meta(max_length=MOST_CALLED)]
    tag: str = ""
    note: str = ""
    within: str = ""


class ForCharacter(Struct):
    character: CharacterId = 0


class AnswerIn(ForCharacter):
    """`adding` names one or several of the `choices` that the call lists for the character."""

    adding: str | Annotated[list[str], Meta(max_length=20)] = ""


class CalledOut(Struct):
    character: int
    name: str
    outstanding: bool
    player: str
    mine: bool
    status: AwayOut
    choices: dict[str, str]
    """What your own character may add to the roll, such as a class, each with the tag that it makes."""


class CallOut(Struct):
    number: int
    thread: str
    by: str
    time: int
    note: str
    tag: str
    called: list[CalledOut]
    nudged: int | None
    due: int | None
    overdue: bool
    """The time is up for those who are outstanding."""


class SeatOut(Struct):
    member: int
    name: str
    status: AwayOut
    turns: list[str]
    """What the rules are waiting for from this member. Only a GM is told."""


class Outstanding(Struct):
    calls: list[CallOut]
    members: list[SeatOut]


@call("GET", "/games/<game:game>/calls")
def list_calls(game: str) -> Outstanding:
    """List the open calls, who is outstanding and who is away."""
    with view_game(game) as seen:
        seen.preload_names()
        away, turns = away_members(seen), turns_by_member(seen) if seen.reader.gm else {}
        members = [
            SeatOut(
                m.id, seen.member_name(m.id), away_out(away.get(m.id)), [t.what for t in turns.get(m.id, ())]
            )
            for m in seen.state.game.members.values()
            if m.role in ("gm", "player")
        ]
        return Outstanding([_call_out(game, card) for card in call_cards(seen, away=away)], members)


@call("POST", "/threads/<ref:thread>/calls", 201)
def make_call(thread: Ref, body: CallIn) -> CallOut:
    """As a GM, call on some characters for the roll in `tag`, or without one for a post.

    `within` is a length of time, such as `2 days`. Whoever hasn't answered when it is `due` is overdue.
    """
    number = calls.make_call(
        actor(thread.game), thread.number, body.characters, body.tag, body.note, body.within
    )
    return show_call(thread.game, number)


@call("GET", "/games/<game:game>/calls/<number:number>")
def show_call(game: str, number: int) -> CallOut:
    """Get a call that is still open."""
    with view_game(game) as seen:
        for card in call_cards(seen, away=away_members(seen)):
            if card.call.id == number:
                return _call_out(game, card)
    raise Missing


@call("POST", "/games/<game:game>/calls/<number:number>/answer", 201)
@limited("post")
def answer_call(game: str, number: int, body: AnswerIn) -> PostOut:
    """Post the roll that was called for, as a server roll. Posting its tag yourself answers it too."""
    return show_post(
        Ref(
            game,
            answering.answer_call(
                actor(game),
                number,
                body.character,
                [*filter(None, [body.adding] if isinstance(body.adding, str) else body.adding)],
            ),
        )
    )


@call("POST", "/games/<game:game>/calls/<number:number>/nudge", 204)
def nudge(game: str, number: int) -> None:
    """As a GM, remind those who are outstanding and not away. A call can have one nudge in 24 hours."""
    nudges.nudge(actor(game), number)


@call("DELETE", "/games/<game:game>/calls/<number:number>", 204)
def withdraw_call(game: str, number: int, query: ForCharacter) -> None:
    """As a GM, withdraw a call, or let one character off it."""
    calls.withdraw_call(actor(game), number, query.character)


def _call_out(game: str, card: CallCard) -> CallOut:
    called = [
        CalledOut(
            c.character,
            c.name,
            c.outstanding,
            c.player,
            c.mine,
            away_out(c.away),
            {each.addition.name: each.tag for each in c.choices},
        )
        for c in card.called
    ]
    made, thread = card.call, str(Ref(game, card.call.thread))
    return CallOut(
        made.id,
        thread,
        card.by,
        made.time,
        card.note,
        card.tag,
        called,
        made.nudged or None,
        card.clock.due if card.clock else None,
        bool(card.clock and card.clock.overdue),
    )
