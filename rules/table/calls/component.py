"""The component of calls. A system says what its GMs usually call for, in a subclass."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.component import Component
from rules.offer import Ask, Offer
from rules.scene import Scene, Tag
from rules.state import Table
from rules.table.calls.calls import CALLS, calls_of
from rules.table.rolls.component import Rolls
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.table.turns.wait import Wait


class Addition(NamedTuple):
    name: str
    """Spelled out."""
    extra: bool = False
    """It can go with others, as Gear can. Of the rest, a roll takes one."""


class Calls(Component):
    partitions = (CALLS,)

    def waits(self, table: Table) -> Iterator[Wait]:
        for call in calls_of(table).values():
            yield Wait(
                key=call.key,
                name="a call",
                thread=call.thread,
                audience=call.audience,
                owed=tuple(one for one in call.waiting if table.characters[one].status == "active"),
                turn_noun="answer",
            )

    def called_roll(self, menu: Menu) -> Offer:
        """The questions by which a GM chooses the roll of a call. It names no actor."""
        dice = Ask("DICE", "Dice", tuple(menu.table.component(Rolls).common_dice.values()))
        return menu.offer(
            "",
            "Plain dice",
            "roll",
            dice,
            note=Ask("PURPOSE", "What it is for", optional=True),
            does="Each rolls the dice that you name.",
        )

    def additions(self, scene: Scene, called: Tag, character: int) -> Iterable[Addition]:
        """What the character may bring to a called roll. They are the scene's speaker."""
        return ()

    def adding(self, called: Tag, additions: Sequence[Addition]) -> Tag:
        added, rest = " + ".join(typed(each.name) for each in additions), called.text.strip()
        return called._replace(
            text=added + ("" if rest[:1] in ("", ":") else " " if rest[0] in "+-" else " + ") + rest
        )
