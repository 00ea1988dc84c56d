"""FURSONA's own actions that are legal now."""

from collections.abc import Iterator

from rules.fursona.backstories import Power, Special, hindered_roll
from rules.fursona.character import ABILITIES, abilities, game_skills, skills
from rules.fursona.exchange import targets
from rules.fursona.experience import NEW_BACKSTORY, Improve, improvable, price
from rules.fursona.obstructions import standing_against
from rules.fursona.opposed import UsePower
from rules.fursona.sources import Sources
from rules.fursona.state import (
    BACKSTORY,
    CONFLICT,
    EXP,
    EXPERIENCE,
    NEGATIVE,
    POWER,
    POWERS,
    TOKENS,
    TRANSFORMATION,
    Fursona,
)
from rules.fursona.stress import COUNTS, FIGHTING, LAST_CHANCE, MANOEUVRE, TIE, TIEBREAK
from rules.fursona.tokens import Regain
from rules.fursona.transformations import Transform
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.sides import sides
from rules.table.menu import WHY, Menu
from rules.table.rolls.amending import open_roll
from rules.table.sheets.house import in_force
from rules.table.sheets.traits import of_kind
from rules.table.state import GM
from rules.views import Ask, Cell, Offer
from rules.words import say

POOL = "SKILL + ABILITY"
_ABILITY = Ask("ABILITY", "Ability", ABILITIES)


def offers(menu: Menu[Fursona]) -> Iterator[Offer]:
    for conflict in menu.conflicts:
        for character in conflict.awaited:
            if character in menu.controlled:
                yield from _turn(menu, conflict, character)
        if menu.gm and conflict.kind == CONFLICT:
            yield from _rulings(menu, conflict)
    if menu.scene.owed_only:
        return
    for character in menu.controlled:
        yield from _checks(menu, character)
        yield from _backstories(menu, character)
        yield from _powers(menu, character)
        yield from _experience(menu, character)
        if menu.gm:
            yield from _vetoes(menu, character)
    if menu.gm:
        blank = f"{POOL}: NAME vs NAME: TITLE"
        asks = (*_pool(menu), *sides(menu))
        yield menu.offer("New conflict", "Open a conflict", f"conflict {blank}", blank=blank, asks=asks)
        yield menu.offer("Rulings", "Give the GM a token", "award GM 1 token", button=True)


def called_roll(menu: Menu[Fursona]) -> Offer:
    blank = f"{POOL} vs NUMBER"
    need = Ask("NUMBER", "Successes needed", optional=True, hint="One, if you leave it empty.")
    return menu.offer("", "A skill and an ability", f"roll {blank}", blank=blank, asks=(*_pool(menu), need))


def _pool(menu: Menu[Fursona], character: int = 0) -> tuple[Ask, ...]:
    if not menu.scene.asking:
        return ()
    if character:
        names = [skill.name for skill in skills(menu.state, menu.state.sheet(character))]
    else:
        names = list(game_skills(menu.state))
    return Ask("SKILL", "Skill", tuple(map(menu.typed, names))), _ABILITY


def _turn(menu: Menu[Fursona], conflict: Conflict, character: int) -> Iterator[Offer]:
    state, stage = menu.state, conflict.standing.stage
    if conflict.kind != CONFLICT:
        yield menu.turn(
            conflict, character, "Roll to resist", f"resist {POOL}", blank=POOL, asks=_pool(menu, character)
        )
        for ability in abilities(()):
            yield menu.turn(
                conflict, character, f"Resist with {ability.name} alone", f"resist {ability.name}"
            )
    elif stage == FIGHTING:
        for target in targets(conflict, character):
            attack, tag = f"Attack {state.name(target)}", f"attack {menu.name(target)}"
            yield menu.turn(conflict, character, attack, tag)
            for found in standing_against(state, character, menu.scene.sees):
                label = f"{attack} through the obstruction of roll {found.number}"
                yield menu.turn(conflict, character, label, f"{tag} vs obstruction {found.number}")
        yield menu.turn(conflict, character, "Parry", "parry")
        yield menu.turn(
            conflict,
            character,
            "Try a manoeuvre",
            f"manoeuvre {POOL}",
            blank=POOL,
            asks=_pool(menu, character),
        )
    elif stage == TIEBREAK:
        yield menu.turn(conflict, character, "Roll the tiebreak", "tiebreak")
    elif stage == LAST_CHANCE:
        for story in of_kind(state.sheet(character), BACKSTORY) if state.balance(character, TOKENS) else ():
            yield menu.turn(
                conflict, character, f"Last chance: {story.name}", f"last chance {menu.typed(story.name)}"
            )
        yield menu.turn(conflict, character, "Concede", "concede")


def _rulings(menu: Menu[Fursona], conflict: Conflict) -> Iterator[Offer]:
    stage = conflict.standing.stage
    if stage == TIE:
        yield menu.within(conflict, "Call a tiebreak roll", "tie roll", owed=True)
    if stage in (TIE, TIEBREAK):
        yield menu.within(conflict, "Rule that both sides fail", "tie fail", owed=stage == TIE)
    if stage == FIGHTING:
        yield menu.within(conflict, "Modify a pool", "modify NAME NUMBER dice", blank="NAME NUMBER")
    ruled = {note.value for note in conflict.notes if note.kind == COUNTS}
    for attempt in menu.state.actions(conflict.id):
        if (
            attempt.kind == MANOEUVRE
            and attempt.exchange == conflict.exchange - 1
            and attempt.number not in ruled
        ):
            for kind in ("an attack", "a parry"):
                label = f"Count {menu.state.name(attempt.character)}'s manoeuvre as {kind}"
                yield menu.offer(
                    f"Conflict #{conflict.id}",
                    label,
                    f"count #{attempt.number} as {kind}",
                    thread=conflict.thread,
                )


def _checks(menu: Menu[Fursona], character: int) -> Iterator[Offer]:
    state, sheet = menu.state, menu.state.sheet(character)
    group, asks = f"{state.name(character)} rolls", _pool(menu, character)
    for found in standing_against(state, character, menu.scene.sees):
        label = f"Beat the obstruction of roll {found.number} {say(found.action)}".strip()
        yield menu.act(
            character, group, label, f"roll {POOL} vs obstruction {found.number}", blank=POOL, asks=asks
        )
    # A GM gets the whole list for the character that they are writing as, and not for every NPC at once.
    if character == menu.scene.call.speaker or state.characters[character].player == menu.scene.call.member:
        for skill in (skill for skill in skills(state, sheet) if skill.value):
            for ability in abilities(sheet):
                dice = f"{skill.value + ability.value}d6"
                label, tag = (
                    f"{skill.name} + {ability.name}, {dice}",
                    f"roll {menu.typed(skill.name)} + {ability.name}",
                )
                yield menu.act(
                    character, group, label, tag, cell=Cell(menu.spell(skill.name), ability.name, dice)
                )
    blank = f"{POOL} vs NUMBER"
    need = Ask("NUMBER", "Successes needed", optional=True, hint="One, unless the GM has said.")
    yield menu.act(
        character, group, "Any skill and ability", f"roll {blank}", blank=blank, asks=(*asks, need)
    )
    yield menu.act(
        character,
        group,
        "Against another character",
        f"roll {POOL} vs NAME",
        blank=f"{POOL} vs NAME",
        asks=asks,
    )


def _backstories(menu: Menu[Fursona], character: int) -> Iterator[Offer]:
    state = menu.state
    for story in of_kind(state.sheet(character), BACKSTORY, *([NEGATIVE] if menu.gm else [])):
        negative = story.kind == NEGATIVE
        if not state.balance(GM if negative else character, TOKENS):
            continue
        group, tag = f"{state.name(character)}'s {story.name}", f"spend {menu.typed(story.name)}"
        roll = hindered_roll(state, character) if negative else open_roll(state, character, menu.scene.sees)
        if roll and menu.allows(Power(character, story, 0, 0, roll.number)):
            yield menu.act(
                character,
                group,
                f"Power: {'change' if negative else 'add to'} roll {roll.number}",
                f"{tag} power",
            )
        if menu.allows(Special(character, story, 0, 0)):
            blank = "" if negative else "NAME"
            yield menu.act(
                character, group, "Obstruct: block an action", f"{tag} obstruct {blank}".strip(), blank=blank
            )
            yield menu.act(character, group, "Special: a twist in the story", f"{tag} special")


def _powers(menu: Menu[Fursona], character: int) -> Iterator[Offer]:
    state, group = menu.state, f"{menu.state.name(character)}'s powers"
    for trait in state.backstories(state.sheet(character)):
        name = menu.typed(trait.name)
        if trait.kind == POWER and menu.allows(UsePower(character, Sources((trait,)))):
            for ability in abilities(()):
                yield menu.act(
                    character, group, f"{trait.name} + {ability.name}", f"use {name} + {ability.name}"
                )
            blank = "ABILITY vs NAME"
            yield menu.act(
                character,
                group,
                f"{trait.name}, on someone",
                f"use {name} + {blank}",
                blank=blank,
                asks=(_ABILITY,),
            )
        if trait.kind == TRANSFORMATION and menu.allows(Transform(character, trait.name)):
            yield menu.act(character, group, f"Become {trait.name}", f"transform {name}")
    if menu.allows(Regain(character)):
        yield menu.act(character, group, "Regain a token", "regain")


def _experience(menu: Menu[Fursona], character: int) -> Iterator[Offer]:
    state, sheet, group = menu.state, menu.state.sheet(character), f"{menu.state.name(character)} improves"
    if not in_force(state, EXPERIENCE):
        return
    held, draft = state.balance(character, EXP), state.drafts.get(character)
    for trait in improvable(state, sheet) if held else ():
        if price(trait) <= held and menu.allows(Improve(character, trait.kind, trait.name)):
            label = f"{trait.name} {trait.value + 1}, for {price(trait)} EXP"
            yield menu.act(character, group, label, f"improve {menu.typed(trait.name)}", button=True)
    for kind in dict.fromkeys((BACKSTORY, POWER if in_force(state, POWERS) else BACKSTORY)):
        if held >= NEW_BACKSTORY and menu.allows(Improve(character, kind, "A new one")):
            label = f"A new {kind}, for {NEW_BACKSTORY} EXP"
            yield menu.act(character, group, label, f"improve new {kind} TITLE", blank="TITLE", button=True)
    for story in of_kind(sheet, BACKSTORY, NEGATIVE) if not draft or draft.rejected else ():
        tag = f"swap {menu.typed(story.name)} for TITLE"
        yield menu.act(
            character,
            group,
            f"Swap {story.name}",
            tag,
            blank="TITLE",
            button=True,
            asks=(Ask("TITLE", "For what"),),
        )


def _vetoes(menu: Menu[Fursona], character: int) -> Iterator[Offer]:
    name, typed = menu.state.name(character), menu.name(character)
    if character in menu.state.claims:
        yield menu.offer(
            "Rulings", f"Veto {name}'s regained token", f"veto {typed}: {WHY}", blank=WHY, button=True
        )
    if character in menu.state.transformed:
        yield menu.offer(
            "Rulings", f"End {name}'s transformation", f"revert {typed}: {WHY}", blank=WHY, button=True
        )
