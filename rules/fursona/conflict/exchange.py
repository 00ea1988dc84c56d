"""A turn in a conflict: attack, parry, manoeuvre or tiebreak."""

from msgspec.structs import replace

from rules.decision import Decision
from rules.fursona.conflict.stress import ATTACK, CONFLICT, FIGHTING, MANOEUVRE, PARRY, TIEBREAK, Counted
from rules.fursona.obstructing import read_obstruction
from rules.fursona.obstructions import face, in_the_way, need_to_beat
from rules.fursona.pool import planned_pool
from rules.fursona.recipe import Recipe, read_recipe, rollable
from rules.fursona.transformations import begin_turn
from rules.moves import Command, Move, Plan
from rules.names import fold
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import gm_only
from rules.table.conflicts.acting import act, aim, owed_in
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.reading import read_turn
from rules.table.conflicts.settling import choose
from rules.table.conflicts.state import live_conflict
from rules.table.rolls.attempt import Attempt, attempt_numbered
from rules.table.tags.cursor import VERSUS
from rules.table.tags.reader import TagReader, typed
from rules.texts import NO_TEXT, Phrase, TextId


def turn_in(decision: Decision, number: int, character: int, stage: str) -> Conflict:
    conflict = owed_in(decision, number, character)
    if conflict.terms.kind != CONFLICT:
        raise Refused("This is one roll against another, with no stress track.", "[resist Dodge + Physical]")
    if conflict.standing.stage != stage:
        status = conflict.terms.status(decision.table, conflict)
        raise Refused(status or "The conflict is still being fought: attack, parry or flee.")
    return conflict


class TakeAction(Command, frozen=True, tag="take-action/2"):
    conflict: int
    character: int
    action: str
    recipe: Recipe
    target: int = 0
    obstruction: int = 0
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        who = self.character
        conflict = turn_in(decision, self.conflict, who, TIEBREAK if self.action == TIEBREAK else FIGHTING)
        target = self._target(decision, conflict)
        blocking = in_the_way(decision.table, who, self.obstruction, self.action, conflict.audience)
        modifiers = conflict.terms.modifiers(conflict, who) + self.recipe.modifiers
        recipe, form = replace(self.recipe, modifiers=modifiers), begin_turn(decision, who, conflict)
        pool, sources = recipe.gather(decision, who, form, need_to_beat(blocking), self.action)
        attempt = Attempt(pool, who, target, self.label, kept=bool(blocking))
        return face(decision, blocking, act(decision, conflict, attempt, sources))

    def _target(self, decision: Decision, conflict: Conflict) -> int:
        standing = conflict.standing_opponents(self.character)
        target = 0 if decision.sender.overdue and self.target not in standing else self.target
        if self.action == ATTACK or target:
            return aim(decision, conflict, self.character, target, standing)
        if self.action != MANOEUVRE:
            return 0
        # Whom it would hit, should the GM count it as an attack.
        kept = next(one.target for one in conflict.present if one.character == self.character)
        return kept if kept in standing else standing[0]

    def says(self, table: Table, move: Move) -> Phrase:
        target = self._target(Decision(table, move.sender), live_conflict(table, self.conflict))
        whom, need = f" {table.name(target)}" if target else "", planned_pool(move).need
        deed = {ATTACK: f"attacks{whom}", PARRY: f"parries{whom}", MANOEUVRE: "tries a manoeuvre"}
        does = f"{table.name(self.character)} {deed.get(self.action, 'rolls the tiebreak')}"
        only = f" It counts only if it beats the obstruction, with {need} or more." if need else ""
        return f"{does} with {self.recipe.words(move)}.{only}"

    def answers(self, called: Command) -> bool:
        return isinstance(called, TakeAction) and called.action == self.action


def read_action(reader: TagReader) -> Command:
    action = MANOEUVRE if reader.tag.verb == "maneuver" else reader.tag.verb
    conflict, character = read_turn(reader, lambda each: each.terms.kind == CONFLICT)
    target, obstruction = reader.maybe(reader.cast()) or 0, 0
    reader.take("with")
    recipe = read_recipe(reader, character, action == MANOEUVRE and not reader.done and not reader.signed)
    while reader.take(*VERSUS) or not (reader.done or target or reader.next == "as"):
        if found := read_obstruction(reader, character):
            obstruction = found
        else:
            target = reader.character()
    if conflict.terms.kind == CONFLICT:
        recipe = _with_terms(reader, conflict, character, action, recipe)
    return TakeAction(conflict.id, character, action, recipe, target, obstruction, reader.label())


def _with_terms(reader: TagReader, conflict: Conflict, character: int, action: str, asked: Recipe) -> Recipe:
    """The conflict's skill and ability, which only a manoeuvre may replace. A class skill matches by name."""
    terms, names = conflict.terms, {trait.id: name for trait, name in rollable(reader, character).items()}
    skill, wanted = terms.skill, fold(reader.spell(terms.class_skill))
    if terms.class_skill and skill not in names:
        skill = next((each for each, name in names.items() if fold(name) == wanted), terms.class_skill)
    if action != MANOEUVRE and (asked.skill not in ("", skill) or asked.ability not in ("", terms.ability)):
        others = " + ".join(typed(names[each]) for each in (asked.skill, asked.ability) if each)
        raise Refused(
            "Another skill or ability makes it a manoeuvre, which the GM rules on.", f"[manoeuvre {others}]"
        )
    return replace(asked, skill=asked.skill or skill, ability=asked.ability or terms.ability)


class RuleOnManoeuvre(Command, frozen=True, tag="rule-on-manoeuvre/1"):
    number: int
    kind: str

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "rule on a manoeuvre")
        attempt = attempt_numbered(decision.table, self.number)
        if not attempt or not attempt.conflict or attempt.dropped or attempt.pool.action != MANOEUVRE:
            raise Refused(f"Roll {self.number} isn't a manoeuvre in a conflict that is going on.")
        conflict = live_conflict(decision.table, attempt.conflict)
        if attempt.exchange == conflict.exchange:
            raise Refused("The manoeuvre is hidden until its exchange settles. Rule on it then.")
        choose(decision, conflict, Counted(character=attempt.character, number=self.number, action=self.kind))
        return Plan(audience=conflict.audience)


def read_count(reader: TagReader) -> Command:
    reader.take("roll")
    reader.take("#")
    number = reader.number("the number of a roll", "[count #12 as attack]")
    reader.take("as an", "as a", "as")
    action = reader.expect(ATTACK, PARRY, MANOEUVRE)
    return RuleOnManoeuvre(number, action, comment=reader.label())
