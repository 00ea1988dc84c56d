"""`[roll]`: a bare pool, or a skill plus an ability against a need, an obstruction or another character."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from types import MappingProxyType

from rules.component import Component
from rules.decision import Decision
from rules.dice import Request
from rules.fursona.forms import joins
from rules.fursona.obstructing import read_obstruction
from rules.fursona.obstructions import face, in_the_way, need_to_beat, standing_against
from rules.fursona.opposed import Oppose, Opposed, RecipeRoll, Resist, read_opposition
from rules.fursona.pool import Sixes, dice_worded, planned_pool, pool_of, successes
from rules.fursona.recipe import read_whole_recipe, recipe_asks
from rules.fursona.traits import abilities, skills
from rules.fursona.transformations import begin_turn, form_to_name, lasting_form
from rules.moves import Command, Move, Plan, TypedRoll
from rules.offer import Ask, Cell, Offer
from rules.scene import Scene, Tag
from rules.state import Table
from rules.table.calls.component import Addition, Calls
from rules.table.characters.authority import acting
from rules.table.conflicts.state import visible_conflicts
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.plain import is_dice, read_dice, typed_pool
from rules.table.rolls.throwing import declare_attempt
from rules.table.sheets.state import sheet_of
from rules.table.tags.cursor import VERSUS
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.table.turns.wait import next_card
from rules.texts import Phrase

_NEED = Ask("NUMBER", "Successes needed", optional=True, hint="One, if you leave it empty.", form="vs {}")


class RollPool(Command, frozen=True, tag="roll-pool/2"):
    attempt: Attempt[Sixes]

    def plan(self, decision: Decision) -> Plan:
        if self.attempt.character:
            acting(decision, self.attempt.character)
            begin_turn(decision, self.attempt.character)
        return declare_attempt(decision, self.attempt)

    def says(self, table: Table, move: Move) -> Phrase:
        pool = self.attempt.pool
        need = "" if pool.need is None else f" It needs {successes(pool.need)}."
        return f"Roll a pool of {dice_worded(pool.size)}. Each 5 or 6 is a success.{need}"

    def typed_rolls(self) -> tuple[TypedRoll | None, ...]:
        return (typed_pool(self.attempt.pool, self.attempt.label),)


class Check(RecipeRoll, frozen=True, tag="check/2"):
    need: int = 1
    obstruction: int = 0

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        blocking = in_the_way(decision.table, self.character, self.obstruction)
        form, need = begin_turn(decision, self.character), need_to_beat(blocking) or self.need
        pool, sources = self.recipe.gather(decision, self.character, form, need)
        attempt = Attempt(pool, self.character, label=self.label, kept=bool(blocking))
        return face(decision, blocking, declare_attempt(decision, attempt, sources))

    def says(self, table: Table, move: Move) -> Phrase:
        need = successes(planned_pool(move).need or 1) + (
            " to beat the obstruction" if self.obstruction else ""
        )
        return f"{table.name(self.character)} rolls {self.recipe.words(move)}. It needs {need}."

    def answers(self, called: Command) -> bool:
        """An easier need than the GM's would show a pass that it didn't earn."""
        easier = isinstance(called, Check) and not self.obstruction and self.need < called.need
        return super().answers(called) and not easier


def read_roll(reader: TagReader) -> Command:
    def bare(asked: Request) -> Sixes:
        return pool_of(reader.table, asked.pool or 0, need=asked.target)

    if is_dice(reader) or not reader.next:
        return read_dice(reader, reader.maybe_actor(), bare, RollPool)
    character = reader.actor()
    recipe = read_whole_recipe(reader, character)
    if not reader.take(*VERSUS, "dc"):
        return Check(character, recipe, reader.label())
    if obstruction := read_obstruction(reader, character):
        return Check(character, recipe, reader.label(), obstruction=obstruction)
    opponent, need = read_opposition(reader)
    if not opponent:
        return Check(character, recipe, reader.label(), need)
    for conflict in visible_conflicts(reader.scene):
        if isinstance(conflict.terms, Opposed) and character in conflict.awaited and conflict.has(opponent):
            return Resist(character, recipe, reader.label(), conflict.id)
    return Oppose(character, recipe, reader.label(), opponent, next_card(reader.table))


class Checks(Component):
    verbs = MappingProxyType({"roll": read_roll})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.controlled:
            group, asks = f"{menu.table.name(character)} rolls", recipe_asks(menu, character)
            offer = partial(menu.act, character, group)
            for found in standing_against(menu.table, character, menu.scene.sees):
                yield offer(
                    f"Beat {found.words}",
                    "roll",
                    *asks,
                    f"vs obstruction {found.number}",
                    does="Rolls to get past it, which takes more successes than it has.",
                )
            if menu.voices(character):
                yield from _grids(menu, character, group)
            yield offer(
                "Any skill and ability",
                "roll",
                *asks,
                _NEED,
                does="Rolls a pair that you pick, trained or not.",
            )
            if len(menu.table.active()) > 1 and (other := menu.other_than("Against", character)).options:
                yield offer(
                    "Against another character",
                    "roll",
                    *asks,
                    "vs",
                    other,
                    does="They roll to resist, and more successes win.",
                )


def _grids(menu: Menu, character: int, group: Phrase) -> Iterator[Offer]:
    """Trained skills by abilities. A transformation that has to be named has a second grid."""
    sheet, form = sheet_of(menu.table, character), lasting_form(menu, character)
    trained = [skill for skill in skills(menu.table, sheet) if skill.value]
    for added, skill, ability in product((None, *form_to_name(menu, character)), trained, abilities(sheet)):
        joined = form.value if form and (added or joins(form, ability.id)) else 0
        dice = f"{skill.value + ability.value + joined}d6"
        traits = [trait.name for trait in (skill, ability, added) if trait]
        yield menu.act(
            character,
            f"{group} with {added.name}" if added else group,
            f"{' + '.join(traits)}, {dice}",
            "roll",
            " + ".join(map(menu.typed, traits)),
            cell=Cell(menu.scene.phrase(skill.name), ability.name, dice),
            does="Rolls that many dice, and counts each 5 and 6.",
        )


class FursonaCalls(Calls):
    def called_roll(self, menu: Menu) -> Offer:
        purpose = Ask("PURPOSE", "What it is for", optional=True)
        return menu.offer(
            "",
            "A skill and an ability",
            "roll",
            *recipe_asks(menu),
            _NEED,
            note=purpose,
            does="Each rolls that pool, and counts 5s and 6s.",
        )

    def additions(self, scene: Scene, called: Tag, character: int) -> Iterator[Addition]:
        if called.verb == "roll" and not is_dice(TagReader(scene, called)):
            yield from (Addition(scene.phrase(form.name)) for form in form_to_name(Menu(scene), character))
