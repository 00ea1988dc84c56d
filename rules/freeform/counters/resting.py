"""A rest refills counters."""

from itertools import product

from rules.decision import Decision
from rules.freeform.conditions.lasting import pass_hours
from rules.freeform.conditions.wounds import is_dead
from rules.freeform.counters.counter import Counter, counters_with, is_held
from rules.freeform.presets.preset import preset_of
from rules.freeform.presets.values import PresetValues
from rules.freeform.sheets.template import ANY_REST, NO_REST
from rules.moves import Command, Move, Plan, Step, Why
from rules.refusal import Refused
from rules.roll import Dice
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting, party
from rules.table.sheets.state import sheet_audience
from rules.table.sheets.traits import SECRECIES
from rules.table.tags.groups import read_names
from rules.table.tags.reader import TagReader
from rules.texts import Phrase
from rules.wording import listed


def is_refilled(counter: Counter, *, short: bool) -> bool:
    if counter.rule.tally:
        return counter.rule.refill == "any rest" if short else counter.rule.refill != "never"
    return bool(counter.most) and (
        counter.field.style == ANY_REST if short else counter.field.style != NO_REST
    )


class Refill(Step, frozen=True, tag="refill/1"):
    binding = True
    characters: tuple[int, ...]
    short: bool = False

    def resolve(self, decision: Decision, dice: Dice) -> None:
        table, why = decision.table, Why("short-rest" if self.short else "long-rest")
        # Everyone's open counters come first, so that a player's audit gets through them.
        for hidden, character in product(SECRECIES, self.characters):
            held = is_held(table, sheet_audience(character, hidden))
            for counter in counters_with(table, character, hidden) if held else ():
                if not is_refilled(counter, short=self.short):
                    continue
                if counter.rule.regains != "":
                    amount = max(0, PresetValues.of(table, character).work_out(counter.rule.regains))
                    counter.change(decision, counter.rises, amount, why)
                else:
                    # Even a full one, since harm that was declared earlier may yet fall.
                    counter.change(
                        decision, "set", 0 if counter.counts_up else counter.value, why, always=True
                    )
        preset = preset_of(table)
        pass_hours(
            decision, self.characters, preset.short_rest_hours if self.short else preset.long_rest_hours
        )


class Rest(Command, frozen=True, tag="rest/1"):
    characters: tuple[int, ...]
    short: bool = False

    def plan(self, decision: Decision) -> Plan:
        for character in self.characters:
            acting(decision, character)
        if not (living := self._living(decision.table)):
            raise Refused(f"{decision.table.name(self.characters[0])} is dead. Only a GM can heal them.")
        appear(decision, decision.sender.audience, *living)
        return Plan(Refill(living, self.short))

    def _living(self, table: Table) -> tuple[int, ...]:
        return tuple(one for one in self.characters if not is_dead(table, one))

    def says(self, table: Table, move: Move) -> Phrase:
        return (
            f"A {'short' if self.short else 'long'} rest for {listed(map(table.name, self._living(table)))}."
        )


def read_rest(reader: TagReader) -> Command:
    """`[rest]`, `[rest short]`, `[rest Mara, Tobin]` or `[rest party]`."""
    actor, length = reader.maybe_actor(), reader.take("short", "long")
    reader.take("for")
    characters = read_names(reader)
    if not characters and reader.take("all", "everyone"):
        characters = party(reader.table)
    length = length or reader.take("short", "long")
    if not (characters or actor) and reader.sender.gm and reader.done:
        raise Refused("Say who rests.", f"[rest {'short ' * (length == 'short')}party]")
    characters = characters or (actor or reader.actor(),)
    return Rest(characters, length == "short", comment=reader.label())
