"""`[save]` rolls every save that a character owes, or those that it names."""

from collections.abc import Mapping, Sequence
from typing import Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.freeform.conditions.deciding import decide_save
from rules.freeform.conditions.effects import forced_by, sways_on
from rules.freeform.conditions.placing import require_open
from rules.freeform.conditions.saves import SAVES, Save, death_band, dying_of, keep_save, saves_of
from rules.freeform.conditions.wounds import is_dying
from rules.freeform.initiative.order import running_orders
from rules.freeform.presets.preset import preset_of
from rules.freeform.presets.values import PresetValues
from rules.freeform.rolls.actors import read_actors
from rules.freeform.rolls.bands import Fallen, Test
from rules.freeform.rolls.checks import Extras, SheetCheck, as_formula, check_for, read_extras
from rules.freeform.rolls.odds import banded_prospect, judged_prospect
from rules.freeform.rolls.roller import Roller
from rules.moves import Command, Move, Plan
from rules.names import fold
from rules.odds.prospect import Prospect
from rules.refusal import Refused
from rules.roll import Dice
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting
from rules.table.rolls.attempt import P
from rules.table.rolls.plain import Formula, RollDice, ThrowDice
from rules.table.rolls.voiding import is_void
from rules.table.sheets.state import sheet_audience
from rules.table.tags.reader import TagReader, read
from rules.texts import Name, Phrase

_NO_EXTRAS = Extras()


def save_roll(
    table: Table,
    character: int,
    save: Save,
    at: int,
    extras: Extras = _NO_EXTRAS,
    values: Mapping[str, int] = {},
) -> tuple[SheetCheck, Test]:
    """A hidden sheet's number stays out of the formula, and is counted once the dice have fallen."""
    preset, death, shown = preset_of(table), save.kind == "death", table.characters[character].shown
    sways = [s for s in sways_on(table, character, save.check, "saves") if not (death and s.forced)]
    rating = PresetValues.of(table, character)[save.check] if shown and not death else 0
    check, target = check_for(preset.check, rating, extras, sways, values), save.test.target
    if preset.check.rating == "under" and not death:
        target = check.need or 0
    secret = "" if shown or death else save.check
    test = Test(Fallen(at), target, rating=secret, forced=forced_by(sways))
    return check.unread(), test


class SaveThrow(Struct, frozen=True, array_like=True):
    character: int
    id: int


class ThrowSaves(ThrowDice[P], frozen=True, tag="throw-saves/1"):
    ruled_apart = binding = True
    saves: tuple[SaveThrow, ...]
    """One for each formula."""
    readers: Audience = TABLE
    one_number: bool = False

    def sealed(self) -> Self:
        return replace(self, one_number=len(self.saves) > 1)

    def resolve(self, decision: Decision, dice: Dice) -> None:
        ThrowDice.resolve(self, decision, dice)
        self._decide(decision)

    def prospect(self, index: int, table: Table | None) -> Prospect | None:
        character, formula = self.saves[index].character, self.formulas[index].text
        save = table and SAVES.of(table, sheet_audience(character)).get(self.saves[index].id)
        if not (table and save):
            return ThrowDice.prospect(self, index, table)
        if save.kind != "death" or not (rule := preset_of(table).dying):
            return judged_prospect(table, character, save.test, formula, "save")
        failures = dying_of(table, character, save.id).failures
        return banded_prospect(
            formula,
            rule.bands,
            lambda dice: death_band(table, character, rule, replace(save.test, dice=dice), failures),
            "save",
        )

    def forfeit(self, decision: Decision) -> None:
        """Dice that never fall fail, so that losing them is no second try."""
        self._decide(decision)

    def _decide(self, decision: Decision) -> None:
        first = decision.sender.number
        for at, thrown in enumerate(self.saves):
            save = SAVES.of(decision.table, sheet_audience(thrown.character)).get(thrown.id)
            if save is None or save.test.dice != Fallen(at, first):
                continue
            number = first + at * (not self.one_number)
            if is_void(decision.table, number):
                test = Test(target=save.test.target)
            elif decision.rolls:
                test = replace(save.test, dice=Fallen(at).filled(decision.rolls[at], number))
            else:
                test = replace(save.test, dice=Fallen(at, number, 0), forced="fails")
            decide_save(decision, thrown.character, replace(save, test=test), self.readers)


class RollSaves(Command, Generic[P], frozen=True, tag="roll-saves/1"):
    saves: tuple[tuple[int, Save], ...]
    """Each as it will be kept while its dice fall. One with no id wasn't owed."""
    formulas: tuple[Formula[P], ...]

    def plan(self, decision: Decision) -> Plan:
        sender, throws = decision.sender, []
        require_open(sender, "A save")
        for at, (character, save) in enumerate(self.saves):
            acting(decision, character)
            if save.id not in (0, *(each.id for each in saves_of(decision.table, character) if each.owed)):
                raise Refused(f"{decision.table.name(character)} doesn't have that save to roll.")
            test = replace(save.test, dice=Fallen(at, sender.number))
            save = keep_save(decision, character, replace(save, test=test))
            throws.append(SaveThrow(character, save.id))
        rollers = tuple(dict.fromkeys(character for character, _ in self.saves))
        appear(decision, sender.audience, *rollers)
        return Plan(
            ThrowSaves(self.formulas, tuple(throws), sender.audience),
            len(throws),
            sources_to=both(*map(sheet_audience, rollers)),
            actor=0 if rollers[1:] else rollers[0],
            formulas=tuple(formula.text for formula in self.formulas),
        )

    def says(self, table: Table, move: Move) -> Phrase:
        return " ".join(f"{table.name(character)}: {save.words}." for character, save in self.saves)

    def answers(self, called: Command) -> bool:
        checks = {fold(save.check) for _, save in self.saves}
        if isinstance(called, RollSaves):
            return any(fold(save.check) in checks for _, save in called.saves)
        return isinstance(called, RollDice) and any(fold(each.name) in checks for each in called.values)


def saves_due(table: Table, character: int) -> list[Save]:
    """Outside a fight, someone who is dying rolls at their own pace."""
    owed, rule = [save for save in saves_of(table, character) if save.owed], preset_of(table).dying
    if owed or not rule or not is_dying(table, character):
        return owed
    waiting = any(save.check and not save.test.fallen for save in saves_of(table, character))
    fighting = any(character in fight.everyone for fight in running_orders(table))
    return [] if waiting or fighting else [Save("death", rule.name)]


def read_save(reader: TagReader) -> Command:
    if several := read_actors(reader):
        return read(reader.scene, several.tag, lambda rest: _read_saves(rest, several.actors))
    owing = reader.actor(lambda character: bool(saves_due(reader.table, character.id)))
    return _read_saves(reader, (owing,))


def _read_check(reader: TagReader) -> Name:
    """The save that comes next, if one does. Three letters are enough, as in `[save con]`."""
    preset, word = preset_of(reader.table), reader.next
    checks = [rule.name for rule in preset.number_rules.values() if rule.group.rolled == "save"]
    checks += [preset.dying.name] if preset.dying else []
    if whole := reader.maybe({each: each for each in checks}):
        reader.take("save")
        return whole
    begun = [each for each in checks if len(word) > 2 and fold(each).startswith(word)]
    if len(begun) != 1 or word in ("adv", "dis"):
        return ""
    reader.take(f"{word} save", word)
    return begun[0]


def _read_saves(reader: TagReader, actors: tuple[int, ...]) -> Command:
    table, named, text = reader.table, _read_check(reader), reader.rest()
    for actor in actors:
        acting(Decision(table, reader.sender), actor)
    due = [(one, save) for one in actors for save in saves_due(table, one) if named in ("", save.check)]
    if not due:
        fix = f"[roll {named or 'NAME save'} {text}".strip() + "]"
        owes_none = f"{table.name(actors[0])} has no {'such ' * bool(named)}save to roll."
        if (dying := preset_of(table).dying) and named == dying.name:
            raise Refused(owes_none)
        raise Refused(f"{owes_none} Any other is a plain roll.", fix)
    extras, label = read_extras(text), reader.label_text()
    if extras.target is not None:
        raise Refused("A save that is due has its target already.")
    return roll_saves(reader, due, extras, label, several=bool(actors[1:]))


def roll_saves(
    reader: TagReader, due: Sequence[tuple[int, Save]], extras: Extras, label: str, *, several: bool
) -> Command:
    table, saves, formulas = reader.table, [], []
    for at, (actor, save) in enumerate(due):
        check, test = save_roll(table, actor, save, at, extras, Roller.of(reader.scene, actor).open_values)
        title = ": ".join(filter(None, (reader.cast()[actor] * several, save.check, label)))
        saves.append((actor, replace(save, test=test)))
        formulas.append(as_formula(check, reader.scene.store_text(title)))
    return RollSaves(tuple(saves), tuple(formulas))
