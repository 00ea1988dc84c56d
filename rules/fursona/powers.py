"""Powers: a token rolls one with an ability, against a need or someone's resistance."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType

from msgspec.structs import replace

from rules.component import Component
from rules.decision import Decision
from rules.fursona.house_rules import POWERS
from rules.fursona.opposed import Oppose, Opposed, read_opposition
from rules.fursona.pool import successes
from rules.fursona.recipe import ABILITY_ASK, Recipe, read_recipe
from rules.fursona.tokens import ledger_name, spend_token
from rules.fursona.traits import ABILITIES, BACKSTORY, POWER
from rules.fursona.transformations import begin_turn, form_asks
from rules.moves import Command, Move, Plan, Why
from rules.offer import Offer
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import acting
from rules.table.house.switches import in_force, require
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.throwing import declare_attempt
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.cursor import VERSUS
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.table.turns.wait import next_card
from rules.texts import NO_TEXT, Phrase, TextId, say


class UsePower(Oppose, frozen=True, tag="use-power/2"):
    need: int = 1
    spent_on: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        form = begin_turn(decision, self.character)
        spend_token(decision, self.character, Why("spent-on", say(self.spent_on)))
        if self.opponent:
            return self.challenge(decision, Opposed(power=True), form)
        pool, sources = self.recipe.gather(decision, self.character, form, self.need)
        return declare_attempt(decision, Attempt(pool, self.character, label=self.label), sources)

    def says(self, table: Table, move: Move) -> Phrase:
        if self.opponent:
            return super().says(table, move)
        spends = f"{table.name(self.character)} spends a token on {self.recipe.words(move)}"
        return f"{spends}. It needs {successes(self.need)}."


def read_use(reader: TagReader) -> Command:
    require(reader.table, POWERS)
    character = reader.actor()
    names = reader.traits(of_kind(reader.sheet(character), POWER, BACKSTORY))
    power = reader.maybe(names) or reader.one_of(reader.traits(of_kind(tuple(names), POWER)), POWER)
    name = typed(names[power])
    if power.kind == BACKSTORY:
        raise Refused(f"{name} is a backstory, and not a power.", f"[spend {name} power]")
    recipe = read_recipe(reader, character, needed=False)
    if recipe.skill or not recipe.ability:
        fixes = (f"[use {name} + {ability}]" for ability in ABILITIES)
        raise Refused("A power is rolled with an ability, and with no skill.", *fixes)
    target, need = read_opposition(reader) if reader.take(*VERSUS, "on") else (0, 1)
    spent_on, card = ledger_name(reader, character, power), next_card(reader.table) if target else 0
    return UsePower(character, replace(recipe, power=power.id), reader.label(), target, card, need, spent_on)


class Powers(Component):
    verbs = MappingProxyType({"use": read_use})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in menu.controlled if in_force(menu.table, POWERS) and not menu.owed_only else ():
            offer = partial(menu.act, character, f"{menu.table.name(character)}'s powers")
            for power in of_kind(sheet_of(menu.table, character), POWER):
                if menu.allows(UsePower(character, Recipe(power=power.id))):
                    name, forms = menu.typed(power.name), form_asks(menu, character)
                    for ability in ABILITIES:
                        yield offer(
                            f"{power.name} + {ability}",
                            "use",
                            name,
                            "+",
                            ability,
                            *forms,
                            does="Spends a token to roll the power.",
                        )
                    if (other := menu.other_than("On", character)).options:
                        yield offer(
                            f"{power.name}, on someone",
                            "use",
                            name,
                            ABILITY_ASK,
                            *forms,
                            "vs",
                            other,
                            does="Spends a token to roll the power, and they roll to resist.",
                        )
