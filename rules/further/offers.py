"""What a character can do now, in a combat or out of one."""

from collections.abc import Iterator

from rules.further.bout import CHOOSING
from rules.further.dice import showing
from rules.further.epic import Reroll
from rules.further.sources import EPIC_POINT, usable
from rules.further.state import CLASS, DESCRIPTOR, EPIC, FLAW, GEAR, LEVELS, Further
from rules.table.menu import Menu
from rules.table.rolls.amending import open_roll
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer

HELP = "+ WHAT HELPS - WHAT HINDERS"


def offers(menu: Menu[Further]) -> Iterator[Offer]:
    for character in menu.controlled:
        if not menu.scene.owed_only:
            yield from _actions(menu, character)
            if not _choosing_loss(menu, character):
                yield from rerolls(menu, character)
            yield from _gear(menu, character)
        yield from _levels(menu, character)


def help_asks(menu: Menu[Further], character: int, *, classes: bool = True) -> tuple[Ask, ...]:
    """For `HELP`. In a combat the relevant classes count without being named."""
    if not menu.scene.asking:
        return ()
    traits = [trait for trait in usable(menu.state.sheet(character)) if classes or trait.kind != CLASS]
    helps = [menu.typed(trait.name) for trait in traits if trait.kind != FLAW]
    helps += [EPIC_POINT.name] if menu.state.balance(character, EPIC) else []
    hinders = [menu.typed(trait.name) for trait in traits if trait.kind in (FLAW, DESCRIPTOR)]
    return (
        Ask("WHAT HELPS", "What helps", tuple(helps), " + ", True, "Or a circumstance"),
        Ask("WHAT HINDERS", "What hinders", tuple(hinders), " - ", True, "Or a circumstance"),
    )


def _actions(menu: Menu[Further], character: int) -> Iterator[Offer]:
    """Each is a whole roll, and is labelled so that nobody takes two for the parts of one."""
    state, group = menu.state, f"{menu.state.name(character)} acts"
    label, asks = "Roll with what helps or hinders", help_asks(menu, character)
    yield menu.act(character, group, label, f"roll {HELP}", blank=HELP, asks=asks)
    # A GM gets the classes of the character that they are writing as, and not of every NPC at once.
    if character == menu.scene.call.speaker or state.characters[character].player == menu.scene.call.member:
        for trait in of_kind(state.sheet(character), CLASS):
            yield menu.act(character, group, f"Roll {trait.name} alone", f"roll {menu.typed(trait.name)}")
    yield menu.act(character, group, "Roll unaided", "roll 1d6")


def _choosing_loss(menu: Menu[Further], character: int) -> bool:
    """If so, the combat offers the re-rolls."""
    attempt = open_roll(menu.state, character, menu.scene.sees)
    fights = (conflict for conflict in menu.conflicts if attempt and attempt.conflict == conflict.id)
    return any(each.standing.stage == CHOOSING and character in each.awaited for each in fights)


def rerolls(menu: Menu[Further], character: int) -> Iterator[Offer]:
    attempt = open_roll(menu.state, character, menu.scene.sees)
    if not attempt or attempt.waiting:
        return
    # A 6 can't be bettered, and in a combat nothing gains more than the lowest die.
    faces = sorted(set(showing(attempt)) - {6})
    for face in faces[:1] if attempt.conflict else faces:
        if menu.allows(Reroll(character, attempt.number, face)):
            group = f"{menu.state.name(character)}'s roll {attempt.number}"
            yield menu.act(character, group, f"Re-roll a {face}, for an Epic Point", f"reroll {face}")


def _levels(menu: Menu[Further], character: int) -> Iterator[Offer]:
    state, sheet = menu.state, menu.state.sheet(character)
    if state.balance(character, LEVELS):
        group, owed = f"{state.name(character)} has a level to spend", character in menu.own
        for trait in of_kind(sheet, CLASS):
            label = f"Raise {trait.name} to {trait.value + 1}"
            yield menu.act(character, group, label, f"level {menu.typed(trait.name)}", button=True, owed=owed)
        for kind in ("class", "Edge"):
            tag = f"level new {kind.lower()} TITLE"
            yield menu.act(character, group, f"A new {kind}", tag, blank="TITLE", button=True, owed=owed)


def _gear(menu: Menu[Further], character: int) -> Iterator[Offer]:
    state, sheet = menu.state, menu.state.sheet(character)
    group, draft = f"{state.name(character)}'s Gear", state.drafts.get(character)
    if menu.gm or not draft or draft.rejected:
        blank, effect = (
            "TITLE: PURPOSE",
            Ask("PURPOSE", "Its effect", optional=True, hint="Such as climbing."),
        )
        tag = f"gear as {menu.name(character)} {blank}"
        yield menu.offer(
            group, "Gain Gear", tag, character=character, blank=blank, asks=(effect,), button=True
        )
    for gear in of_kind(sheet, GEAR):
        yield menu.act(
            character, group, f"Part with {gear.name}", f"drop {menu.typed(gear.name)}", button=True
        )
