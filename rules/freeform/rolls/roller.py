"""Reads dice against one character's sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from rules.dice import NO_EXTRA, Request, are_extras, read_rolls, read_saved, with_extras
from rules.freeform.conditions.effects import sways_on
from rules.freeform.counters.counter import Counter, counters_seen
from rules.freeform.names import spellings
from rules.freeform.presets.preset import has_preset, preset_of
from rules.freeform.presets.values import PresetValues
from rules.freeform.rolls.checks import as_formula, check_for, read_extras
from rules.freeform.rolls.references import dice_of
from rules.freeform.sheets.template import CHECK, CHECK_DICE, DICE, NUMBER, ROLL, TemplateField, fields_of
from rules.moves import Source
from rules.names import fold, plain, quoted
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.rolls.plain import SUM, Formula, RollDice, is_dice
from rules.table.sheets.comparing import SheetRoll
from rules.table.sheets.state import confidants, house, sheet_audience, sheet_seen
from rules.table.sheets.traits import Traits, of_kind, trait_of, value_of
from rules.table.tags.reader import TagReader, typed
from rules.texts import Name

_DIE = r"(?<![^\W\d])\d*d(?:\d|%|f\b)"


class Roller:
    def __init__(
        self, scene: Scene, character: int, traits: Traits, numbers: Sequence[TemplateField]
    ) -> None:
        self._scene, self._character, self._traits, self._numbers = scene, character, traits, numbers
        self._named = {text: f for f in reversed(numbers) for text in spellings(scene, f.id, f.name)}
        self._named |= {scene.phrase(field.name): field for field in reversed(numbers)}
        self.values = {text: value_of(traits, *field.key) for text, field in self._named.items()}
        if rules := preset_of(scene.table).number_rules:
            worked = PresetValues.on(scene.table, traits)
            self.values |= {
                text: worked[f.name]
                for text, f in self._named.items()
                if f.kind == NUMBER and fold(f.name) in rules
            }

    @property
    def open_values(self) -> dict[str, int]:
        """For a roll that can't be sealed."""
        return {text: value for text, value in self.values.items() if self._named[text].kind == NUMBER}

    @classmethod
    def of(cls, scene: Scene, character: int) -> Self:
        """With as much of the sheet as the scene's reader may see."""
        traits = sheet_seen(scene, character) if character else ()
        numbers = fields_of(scene.table, traits, NUMBER) if character else ()
        return cls(
            scene, character, traits, [f for f in numbers if scene.sees(sheet_audience(character, f.kind))]
        )

    def house_dice(self, id: Name) -> str:
        return dice_of(self._scene, trait_of(house(self._scene.table), DICE, id), self._numbers) or "1d20"

    def saved_rolls(self) -> list[tuple[str, str]]:
        """Names and dice. A character's own take the place of the template's."""
        scene, rolls = self._scene, of_kind((*house(self._scene.table), *self._traits), ROLL)
        named = {fold(name): (name, roll) for roll in rolls for name in spellings(scene, roll.id, roll.name)}
        return [(name, dice_of(scene, roll, self._numbers)) for name, roll in named.values()]

    def can_roll(self, dice: str) -> bool:
        """A saved roll may name a number that this sheet lacks."""
        return _reads(dice, tuple(self.values.items()))

    def named(self) -> dict[tuple[str, str], str]:
        """For `TagReader.maybe`: each check and saved roll, keyed by its name and its dice."""
        check = self.house_dice(CHECK_DICE)
        rolls = [(text, f'{check}+@"{text}"') for text, field in self._named.items() if field.style == CHECK]
        rolls += [(name, check) for name in self._rolled_counters()]
        return {
            roll: roll[0] for roll in {fold(roll[0]): roll for roll in rolls + self.saved_rolls()}.values()
        }

    def _rolled_counters(self) -> dict[str, Counter]:
        scene, who = self._scene, self._character
        some = who and any(rule.rolled for rule in preset_of(scene.table).counters.values())
        seen = counters_seen(scene, who) if some else ()
        return {scene.phrase(each.field.name): each for each in seen if each.rule.rolled}

    def abbreviated(self, letters: int) -> dict[tuple[str, str], str]:
        """As `named`, for a preset's saves and the abilities behind them: `Con`, `Con save` and `Fort`."""
        rules = preset_of(self._scene.table).number_rules.values()
        saves = [rule.name for rule in rules if rule.group.rolled == "save"]
        names = {*saves, *(name.split()[0] for name in saves)}
        return {
            roll: " ".join((name.split()[0][:letters], *name.split()[1:]))
            for roll, name in self.named().items()
            if name in names
        }

    def rolls_named(self, named: Callable[[Name], bool]) -> Iterator[SheetRoll]:
        """The checks and saved rolls that a label names."""
        scene, saved = self._scene, of_kind((*house(self._scene.table), *self._traits), ROLL)
        names = [*(field.name for field in self._numbers), *(roll.name for roll in saved)]
        spelled = {scene.phrase(name): name for name in names if named(name)}
        for title, dice in self.named() if spelled else ():
            with suppress(Refused):
                if title in spelled:
                    made = self.saved(title, dice, "", "")
                    check = all(roll.name != spelled[title] for roll in saved)
                    for each in made.formulas:
                        yield SheetRoll(spelled[title], each.text, made.readers, check=check)

    def notation(self, text: str, label: str = "") -> RollDice:
        return self._command(read_rolls(text, label=label, values=self.values, modes=(SUM,)))

    def requests(self, name: str, dice: str) -> tuple[Request, ...]:
        try:
            return read_saved(dice, self.values)
        except Refused as refusal:
            raise Refused(f"{quoted(name)} is {dice}. {refusal.message}", *refusal.fixes) from None

    def saved(self, name: str, dice: str, extras: str, label: str) -> RollDice:
        """`extras` are modifiers, advantage and a target, in any order. They go to the first roll."""
        if has_preset(self._scene.table) and name not in dict(self.saved_rolls()):
            if counter := self._rolled_counters().get(name):
                return self._check(name, counter.field, counter.now(self._scene.table), extras, label)
            if name in self._named:
                return self._check(name, self._named[name], self.values[name], extras, label)
        first, *others = self.requests(name, dice)
        rolls = (with_extras(first, extras, self.values) if extras else first, *others)
        labelled = [replace(each, label=": ".join(filter(None, (name, each.label, label)))) for each in rolls]
        return self._command(labelled, from_sheet=True)

    def _check(self, name: str, field: TemplateField, rating: int, extras: str, label: str) -> RollDice:
        table, who, preset = self._scene.table, self._character, preset_of(self._scene.table)
        rule = preset.number_rules.get(fold(field.name))
        sways = sways_on(
            table, who, field.name, "saves" if rule and rule.group.rolled == "save" else "checks"
        )
        check = check_for(preset.check, rating, read_extras(extras), sways, self.open_values)
        formula = as_formula(check, self._scene.store_text(": ".join(filter(None, (name, label)))))
        return RollDice((formula,), (Source(field.name, rating),), who, confidants(who, field.kind))

    def _command(self, asked: Sequence[Request], from_sheet: bool = False) -> RollDice:
        formulas: tuple[Formula, ...] = tuple(
            Formula(r.formula, self._scene.store_text(r.label)) for r in asked
        )
        used = {self._named[name]: value for request in asked for name, value in request.values}
        # The site's post has no speaker, so only the roll can say whose it is.
        whose = self._character if used or from_sheet or self._scene.sender.overdue else 0
        values = tuple(Source(field.name, value) for field, value in used.items())
        return RollDice(formulas, values, whose, confidants(whose, *(field.kind for field in used)))


@lru_cache(maxsize=1024)
def _reads(dice: str, values: tuple[tuple[str, int], ...]) -> bool:
    """Cached, because every view of a thread asks it of every saved roll."""
    try:
        return bool(read_saved(dice, dict(values)))
    except Refused:
        return False


def sheet_roll_named(reader: TagReader, roller: Roller) -> tuple[str, str] | None:
    return (
        reader.maybe(roller.named())
        or reader.maybe(roller.abbreviated(3))
        or reader.maybe(roller.abbreviated(4))
    )


def _read_name(reader: TagReader, roller: Roller) -> tuple[str, str]:
    found, dying = sheet_roll_named(reader, roller), preset_of(reader.table).dying
    if not found and dying and reader.take(dying.name):
        raise Refused(
            f"{quoted(dying.name)} is rolled by someone who is dying, and has its own tag.", "[save]"
        )
    return found or reader.one_of(roller.named(), "check or saved roll")


def read_roll(reader: TagReader) -> RollDice:
    """`[roll 1d20+@Stealth]`, `[roll Stealth]` or `[roll Longsword adv +2 vs 15: from above]`."""
    actor = reader.maybe_actor()
    roller, text = Roller.of(reader.scene, actor), reader.without_actor()
    named = roller.named() if re.match(rf'\s*(?!{_DIE})["\w]', plain(text), re.IGNORECASE) else {}
    if named and (found := reader.maybe(named) if is_dice(reader) else _read_name(reader, roller)):
        reader.take("check", "roll")
        extras = reader.rest()
        label = reader.label_text()
        if re.match(rf"- +{_DIE}", plain(extras), re.IGNORECASE):
            less = extras[1:].strip()
            message = f"{quoted(found[0])} could be the sheet's roll, less {less}, or only a label."
            raise Refused(message, f"[roll {found[0]} -{less}]", f"[roll {less}: {found[0]}]")
        # `Attack: 1d20+5` and `Stealth + 1d20` spell their dice out, so the name is no roll of its own.
        spelled_out = not extras and re.match(rf"[\d#( ]*{_DIE}", plain(label), re.IGNORECASE)
        doubled = "d20" in fold(extras) and "d20" in fold(found[1])
        if are_extras(extras) and not spelled_out and not doubled:
            return roller.saved(*found, extras, label)
        if not is_dice(reader):
            fix = f"[roll {typed(found[0])}: {': '.join(filter(None, (extras, label)))}]"
            raise Refused(f"{quoted(extras)} {NO_EXTRA}", fix)
    dice = roller.notation(text, reader.tag.label)
    return replace(dice, roller=actor) if text != reader.tag.text and not dice.character else dice
