from typing import Annotated, Literal

from flask import url_for
from msgspec import UNSET, Meta, Struct, UnsetType

from events.projections.record import RECORD
from events.reading.acts import SeenAct
from events.reading.rolls import roll_history
from forum.play.rolls.wording import roll_text
from forum.web.api import call
from forum.web.context import absolute, view_game

PAGE = 200


class RollOut(Struct):
    """A sealed roll has only its number and address. One that has no dice has a status.

    In a post, one is `unused` if it fell in case it was wanted, as damage does before a miss, and wasn't.
    """

    number: int
    url: str
    faces: tuple[int, ...] | UnsetType = UNSET
    value: int | UnsetType = UNSET
    label: str | UnsetType = UNSET
    text: str | UnsetType = UNSET
    passed: bool | UnsetType = UNSET
    status: Literal["pending", "void", "refused"] | UnsetType = UNSET
    unused: bool | UnsetType = UNSET


class RollQuery(Struct):
    after: Annotated[int, Meta(ge=0, lt=10**9)] = 0


class RollList(Struct):
    rolls: list[RollOut]
    next: str | None


def rolls_out(game: str, act: SeenAct) -> list[RollOut]:
    def url(number: int) -> str:
        return absolute(url_for("rolls.show", game=game, number=number))

    if act.rolls:
        return [
            RollOut(
                roll.number,
                url(roll.number),
                roll.faces,
                roll.value,
                roll.label,
                roll_text(roll.label, roll.formula, roll.throws, roll.outcome),
                UNSET if roll.passed is None else roll.passed,
                unused=roll.unused or UNSET,
            )
            for roll in act.rolls
        ]
    status: Literal["pending", "void", "refused"] = "refused" if act.status == "done" else act.status
    numbers = range(act.number, act.number + act.numbers)
    return [RollOut(number, url(number), status=UNSET if act.sealed else status) for number in numbers]


@call("GET", "/games/<game:game>/rolls")
def list_rolls(game: str, query: RollQuery) -> RollList:
    """List the game's rolls, oldest first."""
    with view_game(game, RECORD) as seen:
        last = query.after + PAGE
        rolls = [
            roll for line in roll_history(seen, query.after + 1, last) for roll in rolls_out(game, line.act)
        ]
        more = last < seen.state.game.rolls
        return RollList(
            rolls, absolute(url_for("api.rolls_list_rolls", game=game, after=last)) if more else None
        )
