"""One roll against another, with no stress track: an opposed check, or a power and the roll to resist it."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from types import MappingProxyType

from rules.component import Component
from rules.decision import Decision
from rules.fursona.conflict.stress import DECIDED
from rules.fursona.recipe import Recipe, read_whole_recipe, recipe_asks
from rules.fursona.traits import ABILITIES, POWER
from rules.fursona.transformations import begin_turn
from rules.moves import Command, Move, Plan
from rules.offer import Ask, Offer
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import acting
from rules.table.conflicts.acting import act, open_conflict, owed_in
from rules.table.conflicts.conflict import Conflict, Participant, Standing
from rules.table.conflicts.offers import turn_offer
from rules.table.conflicts.reading import read_turn
from rules.table.conflicts.state import actions_in, visible_conflicts
from rules.table.conflicts.terms import Terms
from rules.table.conflicts.waiting import ConflictWait
from rules.table.rolls.attempt import Attempt
from rules.table.sheets.traits import Trait
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.table.turns.wait import Wait
from rules.texts import NO_TEXT, Phrase, TextId

_OFF = Standing("off", decided=True)


class RecipeRoll(Command, frozen=True):
    character: int
    recipe: Recipe
    label: TextId = NO_TEXT

    def answers(self, called: Command) -> bool:
        """It has the skill or power and the ability that were called for. A player may add to them."""
        traits = attrgetter("recipe.skill", "recipe.power", "recipe.ability")
        return isinstance(called, RecipeRoll) and traits(called) == traits(self)


class Opposed(Terms, frozen=True, tag="opposed/1"):
    power: bool = False

    @property
    def kind(self) -> str:
        return POWER if self.power else "opposed roll"

    def judge(self, table: Table, conflict: Conflict) -> Standing:
        actor, target = (one.character for one in conflict.participants)
        scores = {action.character: action.score for action in actions_in(table, conflict)}
        # The first roll opened it, so without that roll there is nothing to answer.
        if len(conflict.present) < 2 or (conflict.turns and actor not in (*scores, *conflict.acted)):
            return _OFF
        if owed := tuple(one for one in (actor, target) if one not in scores):
            return Standing("rolling", owed)
        winner = 1 if scores[actor] > scores[target] else 2 * (self.power or scores[actor] < scores[target])
        return Standing(DECIDED, decided=True, winner=winner)

    def may_join(self, conflict: Conflict) -> bool:
        return False

    def wait(self, table: Table, conflict: Conflict) -> Wait:
        wait = _Answer.of(table, conflict, {}, "roll")
        return dataclasses.replace(wait, present=wait.owed, order_verbs={"resist": read_resist})

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        return "One roll each. The first needs more successes than the second."

    def status(self, table: Table, conflict: Conflict) -> Phrase:
        if conflict.standing.stage != DECIDED:
            return "It is called off." if conflict.standing.decided else ""
        actor, target = (table.name(one.character) for one in conflict.participants)
        outcomes = ("Neither has more successes", f"{actor} wins", f"{target} wins")
        if self.power:
            outcomes = ("", f"{actor}'s power takes effect", f"{target} resists")
        shown = sorted(each.score for each in actions_in(table, conflict) if conflict.shows(each.audience))
        return outcomes[conflict.standing.winner] + (f", {shown[1]} to {shown[0]}." if shown[1:] else ".")


class _Answer(ConflictWait):
    def order_offers(self, menu: Menu, character: int) -> Iterator[tuple[Phrase, tuple[str | Ask, ...]]]:
        yield "Standing order: resist", ("resist", *recipe_asks(menu, character))


class Oppose(RecipeRoll, frozen=True, tag="oppose/2"):
    opponent: int = 0
    conflict: int = 0

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        return self.challenge(decision, Opposed(), begin_turn(decision, self.character))

    def challenge(self, decision: Decision, terms: Opposed, form: Trait | None) -> Plan:
        sides: tuple[Participant, ...] = (Participant(self.character, 1), Participant(self.opponent, 2))
        conflict = open_conflict(decision, Conflict(terms, sides, id=self.conflict))
        pool, sources = self.recipe.gather(decision, self.character, form, action=terms.kind)
        return act(decision, conflict, Attempt(pool, self.character, label=self.label), sources)

    def says(self, table: Table, move: Move) -> Phrase:
        ours, theirs = table.name(self.character), table.name(self.opponent)
        return f"{ours} rolls {self.recipe.words(move)}, and needs more successes than {theirs}."


class Resist(RecipeRoll, frozen=True, tag="resist/2"):
    conflict: int = 0

    def plan(self, decision: Decision) -> Plan:
        conflict = owed_in(decision, self.conflict, self.character)
        if not isinstance(conflict.terms, Opposed):
            raise Refused(
                "This conflict has stress tracks: there is no single roll to resist.", "[attack]", "[parry]"
            )
        form = begin_turn(decision, self.character)
        pool, sources = self.recipe.gather(decision, self.character, form, action="resist")
        return act(decision, conflict, Attempt(pool, self.character, label=self.label), sources)

    def says(self, table: Table, move: Move) -> Phrase:
        return f"{table.name(self.character)} answers with {self.recipe.words(move)}."


def read_opposition(reader: TagReader) -> tuple[int, int]:
    """What follows `vs`: an opponent or, with none, a need."""
    opponent = reader.maybe(reader.cast())
    need = None if opponent else reader.maybe_number()
    if need is not None and need < 1:
        raise Refused("A roll needs 1 success or more.")
    return (0, need) if need else (opponent or reader.character(), 1)


def read_resist(reader: TagReader) -> Command:
    conflict, character = read_turn(reader, lambda each: isinstance(each.terms, Opposed))
    return Resist(character, read_whole_recipe(reader, character), reader.label(), conflict.id)


class OpposedRolls(Component):
    verbs = MappingProxyType({"resist": read_resist})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for conflict in (each for each in visible_conflicts(menu.scene) if isinstance(each.terms, Opposed)):
            for character in (each for each in conflict.awaited if each in menu.controlled):
                offer = partial(
                    turn_offer,
                    menu,
                    conflict,
                    character,
                    does="Answers their roll with yours. More successes win.",
                )
                yield offer("Roll to resist", "resist", *recipe_asks(menu, character), usual=True)
                yield from (offer(f"Resist with {each} alone", "resist", each) for each in ABILITIES)
