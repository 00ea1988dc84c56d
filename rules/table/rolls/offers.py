"""What a member can do about rolls now, whatever the system."""

from collections.abc import Iterator
from typing import Any

from rules.table.menu import WHY, Menu
from rules.table.rolls.amending import open_roll
from rules.table.rulebook import book_of
from rules.views import Ask, Offer

_COMMON_DICE = ("1d4", "1d6", "2d6", "1d8", "1d10", "1d12", "1d20", "1d100")
_RULINGS = (
    ("Void a roll", "void", f"ROLL: {WHY}"),
    ("Correct a roll's modifier", "correct", f"ROLL by NUMBER: {WHY}"),
    ("Reveal a sealed roll", "reveal", "ROLL"),
)


def offers(menu: Menu[Any]) -> Iterator[Offer]:
    for dice in _COMMON_DICE:
        yield menu.offer("Dice", dice.removeprefix("1"), f"roll {_plain(menu, dice)}")
    yield menu.offer("Dice", "Roll any dice", "roll DICE", blank="DICE")
    for character in menu.controlled if book_of(menu.state).amendable else ():
        if attempt := open_roll(menu.state, character, menu.scene.sees):
            name = menu.state.name(character)
            group = f"{name}'s roll {attempt.number}"
            if character in menu.own:
                yield menu.act(character, group, "Let the roll stand", "pass", button=True)
            else:
                tag = f"close {menu.name(character)}"
                yield menu.offer(group, "Close the roll", tag, character=character, button=True)
    for label, verb, blank in _RULINGS if menu.gm else ():
        yield menu.offer("Rulings", label, f"{verb} #{blank}", blank=blank)


def called_roll(menu: Menu[Any]) -> Offer:
    if own := book_of(menu.state).called_roll(menu):
        return own
    blank, dice = "DICE: PURPOSE", tuple(_plain(menu, each) for each in _COMMON_DICE)
    asks = Ask("DICE", "Dice", dice), Ask("PURPOSE", "What it is for", optional=True)
    return menu.offer("", "Plain dice", f"roll {blank}", blank=blank, asks=asks)


def _plain(menu: Menu[Any], dice: str) -> str:
    return f"sum {dice}" if dice.endswith("d6") and book_of(menu.state).has_pools else dice
