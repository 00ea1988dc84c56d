"""FURTHER's own actions that are legal now."""

from collections.abc import Iterator

from rules.further.bout import CHOOSING, Bout
from rules.further.combat import opponents
from rules.further.dice import showing
from rules.further.epic import Recover, Reroll
from rules.further.sources import usable
from rules.further.state import CLASS, EPIC, FLAW, GEAR, LEVELS, Further
from rules.table.conflicts.conflict import Conflict
from rules.table.menu import Menu
from rules.table.rolls.amending import open_roll
from rules.table.sheets.traits import of_kind
from rules.views import Offer

HELP = "WHAT HELPS - WHAT HINDERS"


def offers(menu: Menu[Further]) -> Iterator[Offer]:
    for conflict in menu.conflicts:
        bout = Bout(menu.state, conflict)
        for character in (each for each in bout.left if each in menu.controlled):
            yield from _combat(menu, conflict, bout, character)
    for character in menu.controlled:
        yield from _actions(menu, character)
        yield from _rerolls(menu, character)
        yield from _growth(menu, character)
    if menu.gm:
        yield menu.offer("Conflicts", "Open a combat", "combat NAME vs NAME", blank="NAME vs NAME")
        blank = "NAME with CLASS vs NAME with CLASS"
        yield menu.offer(
            "Conflicts", "Open a combat, naming the relevant classes", f"combat {blank}", blank=blank
        )


def _combat(menu: Menu[Further], conflict: Conflict, bout: Bout, character: int) -> Iterator[Offer]:
    if character in conflict.awaited and conflict.standing.stage == CHOOSING:
        for name in (name for name, dice in bout.left[character].items() if dice):
            yield menu.turn(conflict, character, f"Lose a {name} die", f"lose {menu.typed(name)}")
    elif character in conflict.awaited:
        for target in opponents(conflict, character):
            label, tag = f"Attack {menu.state.name(target)}", f"attack {menu.name(target)}"
            yield menu.turn(conflict, character, label, tag)
            for gear in of_kind(menu.state.sheet(character), GEAR):
                yield menu.turn(
                    conflict, character, f"{label} with {gear.name}", f"{tag} + {menu.typed(gear.name)}"
                )
            if menu.state.balance(character, EPIC):
                yield menu.turn(conflict, character, f"{label} with an Epic Point", f"{tag} + epic")
            yield menu.turn(
                conflict, character, f"{label}, with help or hindrance", f"{tag} + {HELP}", blank=HELP
            )
    for name in bout.full[character] if menu.state.balance(character, EPIC) else ():
        if menu.allows(Recover(conflict.id, character, name)):
            label = f"Recover a {name} die, for an Epic Point"
            yield menu.turn(conflict, character, label, f"epic recover {menu.typed(name)}", owed=False)


def _actions(menu: Menu[Further], character: int) -> Iterator[Offer]:
    state, group = menu.state, f"{menu.state.name(character)} acts"
    # A GM gets the whole list for the character that they are writing as, and not for every NPC at once.
    if character == menu.scene.call.speaker or state.characters[character].player == menu.scene.call.member:
        for trait in usable(state.sheet(character)):
            sign = "- " if trait.kind == FLAW else ""
            label = f"{'Despite' if sign else 'As a' if trait.kind == CLASS else 'With'} {trait.name}"
            yield menu.act(character, group, label, f"roll {sign}{menu.typed(trait.name)}")
    yield menu.act(character, group, "Unaided", "roll 1d6")
    yield menu.act(character, group, "With help or hindrance", f"roll {HELP}", blank=HELP)
    if state.balance(character, EPIC):
        yield menu.act(character, group, "With an Epic Point", "roll WHAT HELPS + epic", blank="WHAT HELPS")


def _rerolls(menu: Menu[Further], character: int) -> Iterator[Offer]:
    attempt = open_roll(menu.state, character, menu.scene.sees)
    for face in sorted(set(showing(attempt))) if attempt and not attempt.waiting else ():
        if attempt and menu.allows(Reroll(character, attempt.number, face)):
            group = f"{menu.state.name(character)}'s roll {attempt.number}"
            yield menu.act(character, group, f"Re-roll a {face}, for an Epic Point", f"epic reroll {face}")


def _growth(menu: Menu[Further], character: int) -> Iterator[Offer]:
    state, sheet = menu.state, menu.state.sheet(character)
    if state.balance(character, LEVELS):
        group, owed = f"{state.name(character)} levels", character in menu.own
        for trait in of_kind(sheet, CLASS):
            label = f"{trait.name} {trait.value + 1}"
            yield menu.act(character, group, label, f"level {menu.typed(trait.name)}", button=True, owed=owed)
        for kind in ("class", "Edge"):
            tag = f"level new {kind.lower()} TITLE"
            yield menu.act(character, group, f"A new {kind}", tag, blank="TITLE", button=True, owed=owed)
    group, draft = f"{state.name(character)}'s Gear", state.drafts.get(character)
    if menu.gm or not draft or draft.rejected:
        yield menu.act(character, group, "Gain Gear", "gear TITLE", blank="TITLE", button=True)
    for gear in of_kind(sheet, GEAR):
        yield menu.act(
            character, group, f"Part with {gear.name}", f"drop {menu.typed(gear.name)}", button=True
        )
