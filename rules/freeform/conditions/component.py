"""The component of conditions, wounds and owed saves."""

from collections.abc import Collection, Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.audience import Audience
from rules.component import Component
from rules.decision import Decision
from rules.freeform.conditions.changing import ConditionsChanged, bearers, end_conditions
from rules.freeform.conditions.deciding import decide_again, owe_again
from rules.freeform.conditions.owed_rolls import read_roll_or_save
from rules.freeform.conditions.placing import read_change_of_condition
from rules.freeform.conditions.rolling import read_save, saves_due
from rules.freeform.conditions.saves import SAVES
from rules.freeform.conditions.showing import state_of
from rules.freeform.conditions.state import CONDITIONS, WOUNDS, conditions_of
from rules.freeform.conditions.turns import (
    fight_ended,
    state_changed,
    tending_changed,
    turn_began,
    turn_ended,
)
from rules.freeform.conditions.wounds import WoundChanged, follow_health, is_dying
from rules.freeform.initiative.facts import InitiativeEnded, TendedChanged, TurnBegan, TurnEnded
from rules.freeform.initiative.order import initiative_here, running_orders
from rules.freeform.presets.preset import has_preset, preset_of
from rules.offer import Ask, Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.resources.ledger import BalanceChanged, BalanceRestated
from rules.table.rolls.facts import AttemptScored
from rules.table.rolls.voiding import RollVoided
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.texts import Name, say
from rules.views import Block, Line, Sheet

_ROUNDS = Ask(
    "NUMBER", "For how many rounds", optional=True, hint="Leave it empty for no end.", form="for {} rounds"
)


def _end_with_roll(decision: Decision, fact: RollVoided, to: Audience, before: Table) -> None:
    for bearer in bearers(decision.table) if has_preset(decision.table) else ():
        end_conditions(decision, bearer, lambda each: each.roll == fact.number)


class Conditions(Component):
    partitions = (CONDITIONS, WOUNDS, SAVES)
    verbs = MappingProxyType(
        {
            "condition": read_change_of_condition,
            "cure": read_change_of_condition,
            "save": read_save,
            "roll": read_roll_or_save,
        }
    )
    reasons = MappingProxyType(
        {
            "ends-save": "{who}'s save: {name}",
            "keeps-save": "{who}'s save to concentrate: {name}",
            "death-save": "{who}'s roll to stay alive: {name}",
        }
    )
    reactions = (
        (BalanceChanged, follow_health),
        (BalanceRestated, follow_health),
        (TurnBegan, turn_began),
        (TurnEnded, turn_ended),
        (TendedChanged, tending_changed),
        (InitiativeEnded, fight_ended),
        (ConditionsChanged, state_changed),
        (WoundChanged, state_changed),
        (RollVoided, owe_again),
        (RollVoided, _end_with_roll),
        (AttemptScored, decide_again),
    )

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        lines = tuple(Line(words) for words in state_of(scene, character, in_full=True))
        return replace(sheet, blocks=(Block("Conditions", lines), *sheet.blocks))

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in menu.controlled if SAVES.held(menu.table) else ():
            if due := saves_due(menu.table, character):
                fights = (fight for fight in running_orders(menu.table) if character in fight.everyone)
                thread = next((fight.thread for fight in fights if menu.scene.sees(fight.audience)), 0)
                label = "Roll: " + "; ".join(dict.fromkeys(save.words for save in due))
                group = f"{menu.table.name(character)}'s save"
                yield menu.act(
                    character,
                    group,
                    label,
                    "save",
                    usual=True,
                    owed=character in menu.own,
                    thread=thread,
                    does="Rolls every save that is due, and applies what comes of it.",
                )
        if not menu.owed_only and (menu.own or menu.gm):
            yield from self._changes(menu)

    def _changes(self, menu: Menu) -> Iterator[Offer]:
        fight, rules = initiative_here(menu.scene), preset_of(menu.table).conditions
        if not (among := (fight and fight.everyone) or menu.known()):
            return
        which = Ask(
            "CONDITION", "Condition", tuple(map(typed, rules)), hint="" if rules else "Such as prone."
        )
        value = [Ask("VALUE", "Its value, if it has one", optional=True)] * any(
            r.valued for r in rules.values()
        )
        yield menu.offer(
            "Conditions",
            "Give a condition",
            "condition",
            menu.who("Who", among, ", "),
            which,
            *value,
            _ROUNDS,
            does="Puts a condition on someone, for some rounds or until it is ended.",
        )
        for character in (one for one in among if is_dying(menu.table, one)):
            label = f"Make {menu.table.name(character)} stable"
            yield menu.offer(
                "Conditions",
                label,
                "condition",
                menu.name(character),
                "stable",
                does="Stops their dying, with no roll.",
            )
        for character in (one for one in among if menu.gm or one in menu.own):
            for name in dict.fromkeys(each.name for each in conditions_of(menu.table, character)):
                label = f"End {menu.table.name(character)}'s {name}"
                yield menu.offer(
                    "Conditions",
                    label,
                    "cure",
                    menu.name(character),
                    menu.typed(name),
                    does="Ends the condition.",
                )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        for bearer in (one for one in bearers(table) if one not in gone):
            yield from (
                name for each in conditions_of(table, bearer) for name in (each.name, say(each.label))
            )
