"""What a fighter can do now."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.further.attacks import opponents
from rules.further.bout import CHOOSING, Bout
from rules.further.epic import Recover
from rules.further.offers import HELP, help_asks, rerolls
from rules.further.state import EPIC, GEAR, Further
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.sides import sides
from rules.table.menu import Menu
from rules.table.rolls.amending import open_roll
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer


def offers(menu: Menu[Further]) -> Iterator[Offer]:
    for conflict in menu.conflicts:
        bout = Bout(menu.state, conflict)
        for character in (each for each in bout.left if each in menu.controlled):
            if character in conflict.awaited and conflict.standing.stage == CHOOSING:
                yield from _losses(menu, conflict, bout, character)
            elif character in conflict.awaited:
                yield from _attacks(menu, conflict, character)
            for name in bout.full[character] if menu.state.balance(character, EPIC) else ():
                if menu.allows(Recover(conflict.id, character, name)):
                    label, tag = (
                        f"Recover one {name} die, for an Epic Point",
                        f"recover {menu.typed(name)}",
                    )
                    yield menu.turn(conflict, character, label, tag, owed=False)
    if menu.gm:
        yield from _openings(menu)


def _attacks(menu: Menu[Further], conflict: Conflict, character: int) -> Iterator[Offer]:
    targets = opponents(conflict, character)
    for target in targets:
        yield menu.turn(
            conflict, character, f"Attack {menu.state.name(target)}", f"attack {menu.name(target)}"
        )
    blank, asks = HELP, help_asks(menu, character, classes=False)
    if len(targets) > 1:
        blank, asks = f"NAME {HELP}", (Ask("NAME", "Target", tuple(map(menu.name, targets))), *asks)
    for gear in of_kind(menu.state.sheet(character), GEAR) if len(targets) == 1 else ():
        yield menu.turn(conflict, character, f"Attack with {gear.name}", f"attack + {menu.typed(gear.name)}")
    label = "Attack with what helps or hinders"
    yield menu.turn(conflict, character, label, f"attack {blank}", blank=blank, asks=asks)


def _losses(menu: Menu[Further], conflict: Conflict, bout: Bout, character: int) -> Iterator[Offer]:
    losses = [
        menu.turn(conflict, character, f"Lose one {name} die", f"lose {menu.typed(name)}")
        for name, dice in bout.left[character].items()
        if dice
    ]
    yield from losses
    # Choosing closes the roll, so the last chance to re-roll stands beside the choice.
    attempt = open_roll(menu.state, character, menu.scene.sees)
    if attempt and attempt.conflict == conflict.id and not menu.scene.owed_only:
        for offer in rerolls(menu, character):
            yield replace(offer, group=losses[0].group, thread=conflict.thread)


def _openings(menu: Menu[Further]) -> Iterator[Offer]:
    blank = "NAME vs NAME: TITLE"
    yield menu.offer("New combat", "Open a combat", f"combat {blank}", blank=blank, asks=sides(menu))
    blank, label = "NAME with CLASS vs NAME with CLASS", "One against one, naming the relevant classes"
    names = tuple(map(menu.name, menu.controlled)) if menu.scene.asking else ()
    hint = "Such as Pirate + Cook, or no class. Left empty, all of them."
    relevant = Ask("CLASS", "Their relevant classes", optional=True, hint=hint)
    asks = (Ask("NAME", "One side", names), relevant, Ask("NAME", "The other side", names), relevant)
    yield menu.offer("New combat", label, f"combat {blank}", blank=blank, asks=asks)


def order_blank(menu: Menu[Further], conflict: Conflict, character: int) -> tuple[str, tuple[Ask, ...]]:
    if not menu.scene.asking:
        return "ACTION", ()
    targets = conflict.opponents(character)
    attacks = [f"attack {menu.name(target)}" for target in targets] if len(targets) > 1 else ["attack"]
    gear = ["", *(f" with {menu.typed(each.name)}" for each in of_kind(menu.state.sheet(character), GEAR))]
    choices = (*(attack + piece for attack in attacks for piece in gear), "flee")
    return "ACTION", (Ask("ACTION", "If you are away (a lost die comes from your smallest class)", choices),)
