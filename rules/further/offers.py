"""FURTHER's own actions that are legal now."""

from collections.abc import Iterator

from rules.further.bout import CHOOSING, Bout
from rules.further.combat import opponents
from rules.further.dice import showing
from rules.further.epic import Recover, Reroll
from rules.further.sources import usable
from rules.further.state import CLASS, DESCRIPTOR, EPIC, FLAW, GEAR, LEVELS, Further
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.sides import sides
from rules.table.menu import Menu
from rules.table.rolls.amending import open_roll
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer

HELP = "+ WHAT HELPS - WHAT HINDERS"


def offers(menu: Menu[Further]) -> Iterator[Offer]:
    for conflict in menu.conflicts:
        bout = Bout(menu.state, conflict)
        for character in (each for each in bout.left if each in menu.controlled):
            yield from _combat(menu, conflict, bout, character)
    for character in menu.controlled:
        if not menu.scene.owed_only:
            yield from _actions(menu, character)
            yield from _rerolls(menu, character)
        yield from _growth(menu, character)
    if menu.gm:
        blank = "NAME vs NAME: TITLE"
        yield menu.offer("New combat", "Open a combat", f"combat {blank}", blank=blank, asks=sides(menu))
        blank = "NAME with CLASS vs NAME with CLASS"
        relevant = Ask(
            "CLASS",
            "Their relevant classes",
            optional=True,
            hint="Such as Pirate + Cook, or no class. Left empty, all of them.",
        )
        label = "One against one, naming the relevant classes"
        yield menu.offer("New combat", label, f"combat {blank}", blank=blank, asks=(relevant, relevant))


def _sources(menu: Menu[Further], character: int, *, classes: bool = True) -> tuple[Ask, ...]:
    """For `HELP`. In a combat the relevant classes count without being named."""
    if not menu.scene.asking:
        return ()
    traits = [trait for trait in usable(menu.state.sheet(character)) if classes or trait.kind != CLASS]
    helps = [menu.typed(trait.name) for trait in traits if trait.kind != FLAW]
    hinders = [menu.typed(trait.name) for trait in traits if trait.kind in (FLAW, DESCRIPTOR)]
    return (
        Ask("WHAT HELPS", "What helps", tuple(helps), " + ", True, "Or a circumstance"),
        Ask("WHAT HINDERS", "What hinders", tuple(hinders), " - ", True, "Or a circumstance"),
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
                conflict,
                character,
                f"{label}, with help or hindrance",
                f"{tag} {HELP}",
                blank=HELP,
                asks=_sources(menu, character, classes=False),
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
    yield menu.act(
        character, group, "With help or hindrance", f"roll {HELP}", blank=HELP, asks=_sources(menu, character)
    )
    if state.balance(character, EPIC):
        blank, asks = "+ WHAT HELPS", _sources(menu, character)[:1]
        yield menu.act(character, group, "With an Epic Point", f"roll {blank} + epic", blank=blank, asks=asks)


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
