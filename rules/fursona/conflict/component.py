"""The component of stress conflicts: their verbs, and what can be done in one now."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from types import MappingProxyType

from msgspec.structs import replace

from rules.component import Component
from rules.fursona.conflict.exchange import read_action, read_count
from rules.fursona.conflict.opening import DICE_ASK, opening_offer, read_conflict_opened, read_modify
from rules.fursona.conflict.stress import ATTACK, CONFLICT, FIGHTING, MANOEUVRE, PARRY, TIE, TIEBREAK, Counted
from rules.fursona.obstructions import standing_against
from rules.fursona.recipe import recipe_asks
from rules.fursona.tokens import TOKENS
from rules.fursona.traits import BACKSTORY
from rules.fursona.transformations import form_to_name
from rules.offer import WHY, Ask, Offer
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.offers import conflict_offer, turn_offer
from rules.table.conflicts.state import actions_in, visible_conflicts
from rules.table.resources.balance import balance_of
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.mob_offers import with_mobs
from rules.texts import Phrase

_DOES = {
    ATTACK: "Each success comes off their stress track.",
    PARRY: "Each success cancels one that is aimed at you.",
    MANOEUVRE: "Rolls another skill, and the GM says what it counts for.",
    TIEBREAK: "The side with the best roll wins.",
}


def _turns(menu: Menu, conflict: Conflict, character: int) -> Iterator[Offer]:
    table, stage, offer = menu.table, conflict.standing.stage, partial(turn_offer, menu, conflict, character)
    rolls = partial(_rolls, menu, conflict, character)
    if stage == FIGHTING:
        foes = conflict.standing_opponents(character)
        seen = menu.in_sight(conflict.thread, character, foes)
        for foe in foes:
            yield from rolls(f"Attack {table.name(foe)}", ATTACK, menu.name(foe), usual=foe in seen)
        yield from rolls("Parry", PARRY)
        yield from rolls("Try a manoeuvre", MANOEUVRE, *recipe_asks(menu, character)[:2])
    elif stage == TIEBREAK:
        yield from rolls("Roll the tiebreak", TIEBREAK, usual=True)
    else:
        for story in (
            of_kind(sheet_of(table, character), BACKSTORY) if balance_of(table, character, TOKENS) else ()
        ):
            yield offer(
                f"Last chance: {story.name}",
                "last",
                "chance",
                menu.typed(story.name),
                does="Spends a token to stay in. Its successes are your new stress track.",
            )
        yield offer("Concede", "concede", does="Accepts that your side has lost.")


def _rolls(
    menu: Menu,
    conflict: Conflict,
    character: int,
    label: Phrase,
    action: str,
    *words: str | Ask,
    usual: bool = False,
) -> Iterator[Offer]:
    """An action that is obstructed is offered only so. An obstruction in its raiser's words may be on any."""
    standing = standing_against(menu.table, character, menu.scene.sees)
    blocking = [each for each in standing if each.blocks == action]
    maybe = [each for each in standing if not each.blocks and action != TIEBREAK]
    ways = [max(blocking, key=lambda each: each.successes or 0)] if blocking else [None, *maybe]
    for form, way in product((*form_to_name(menu, character, conflict), None), ways):
        told = label + (f" with {form.name}" if form else "") + (f" through {way.words}" if way else "")
        added = f"+ {menu.typed(form.name)}" if form else "", f"vs obstruction {way.number}" if way else ""
        yield turn_offer(
            menu,
            conflict,
            character,
            told,
            action,
            *words,
            *added,
            usual=usual,
            does=_DOES[action],
        )


def _rulings(menu: Menu, conflict: Conflict) -> Iterator[Offer]:
    stage, offer = conflict.standing.stage, partial(conflict_offer, menu, conflict)
    if stage == TIE:
        yield offer(
            "Call a tiebreak roll",
            "tie",
            "roll",
            owed=True,
            does="Everyone rolls once more, and the best roll wins.",
        )
    if stage in (TIE, TIEBREAK):
        yield offer(
            "Rule that both sides fail",
            "tie",
            "fail",
            owed=stage == TIE,
            does="Ends the conflict with no winner.",
        )
    if stage == FIGHTING:
        whose = Ask(
            "NAME", "Whose", lambda: ("everyone", *(menu.name(p.character) for p in conflict.present))
        )
        dice = DICE_ASK.but(label="Dice", optional=False, form="{} dice")
        yield offer(
            "Modify a pool",
            "modify",
            whose,
            dice,
            note=WHY.but(optional=True),
            does="Adds or removes dice for the rest of the conflict.",
        )
    ruled = {each.number for each in conflict.choices if isinstance(each, Counted)}
    for attempt, action in product(actions_in(menu.table, conflict), ("an attack", "a parry")):
        if (attempt.pool.action, attempt.exchange + 1) == (
            MANOEUVRE,
            conflict.exchange,
        ) and attempt.number not in ruled:
            label = f"Count {menu.table.name(attempt.character)}'s manoeuvre as {action}"
            yield replace(
                offer(
                    label,
                    "count",
                    f"#{attempt.number} as {action}",
                    does="Counts its successes towards stress.",
                ),
                card=0,
            )


class StressConflicts(Component):
    verbs = MappingProxyType(
        {
            "conflict": read_conflict_opened,
            "modify": read_modify,
            "count": read_count,
            **dict.fromkeys((ATTACK, PARRY, MANOEUVRE, "maneuver", TIEBREAK), read_action),
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for conflict in (each for each in visible_conflicts(menu.scene) if each.terms.kind == CONFLICT):
            awaited = (each for each in conflict.awaited if each in menu.controlled)
            yield from with_mobs(menu, awaited, partial(_turns, menu, conflict), but=["last"])
            yield from _rulings(menu, conflict) if menu.gm else ()
        if menu.gm and not menu.owed_only and menu.controlled[1:]:
            yield opening_offer(menu)
