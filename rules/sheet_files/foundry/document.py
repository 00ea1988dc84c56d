"""An actor's or an item's data after its effects. Each change is ticked off as a number takes it in."""

import re
from collections import defaultdict
from collections.abc import Callable
from math import floor
from operator import add, mul, sub

from rules.sheet_files.amount import DiceSum
from rules.sheet_files.foundry.effects import EffectChange, changes, system
from rules.sheet_files.foundry.formulas import LONGEST_FORMULA, UnknownFormula, evaluate
from rules.sheet_files.foundry.moved import both_paths
from rules.sheet_files.node import Node
from rules.sheet_files.omissions import Omissions

_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "add": add,
    "subtract": sub,
    "multiply": mul,
    "upgrade": max,
    "downgrade": min,
    "override": lambda _, new: new,
}
_LARGEST = 10**6
_TOTALLED = re.compile(r"abilities\.\w+\.(save|check)(?=\.)")
# Changes to these bear on no number that a sheet has.
_IDLE = re.compile(
    r"(name|img|description|price|rarity|weight|unidentified|uses|ATL|token|details\.(?!level|cr)|tools|resources"
    r"|attributes\.(senses|encumbrance|attunement|movement\.(speeds\.)?(fly|swim|climb|burrow|hover|ignored))"
    r"|traits\.(languages|size|armorProf|toolProf|weaponProf\.mastery)).*"
)


class Document:
    def __init__(
        self, file: Node, effects: list[Node], look_up: Callable[[str], DiceSum], omissions: Omissions
    ) -> None:
        self.file, self.data = file, system(file)
        self.type, self.name = file["type"].text(), file["name"].text()
        self._look_up, self._omissions = look_up, omissions
        self._changes: dict[str, list[EffectChange]] = defaultdict(list)
        for change in changes(effects):
            self._changes[change.key].append(change)
        self._counted: set[EffectChange] = set()
        self._amounts: dict[str, DiceSum] = {}
        self._sets: dict[str, list[str]] = {}
        for change in self._changes["name"]:
            self.name = Node(change.value.replace("{}", self.name)).text()

    def number(self, path: str, default: float = 0) -> float:
        return self.changed(path, self._stored(path).number(default))

    def whole(self, path: str, default: int = 0) -> int:
        return floor(self.number(path, default))

    def changed(self, path: str, number: float) -> float:
        """`number` with the changes to `path` made to it."""
        for change in self._changes[path]:
            amount = self._read(change)
            if amount is not None and not amount.dice and change.mode in _OPERATIONS:
                number = max(-_LARGEST, min(_LARGEST, _OPERATIONS[change.mode](number, amount.flat)))
                self._counted.add(change)
        return number

    def amount(self, path: str) -> DiceSum:
        """A field that holds a formula."""
        return sum(map(self._amount, both_paths(path)), DiceSum())

    def _amount(self, path: str) -> DiceSum:
        if path not in self._amounts:
            total = self.formula(self._stored(path), path)
            for change in self._changes[path]:
                amount, operation = self._read(change), _OPERATIONS.get(change.mode)
                if amount is None:
                    continue
                if change.mode in ("add", "custom", "override"):
                    total = amount if change.mode == "override" else total + amount
                elif operation and not (total.dice or amount.dice):
                    total = DiceSum(max(-_LARGEST, min(_LARGEST, operation(total.flat, amount.flat))))
                else:
                    continue
                self._counted.add(change)
            self._amounts[path] = total
        return self._amounts[path]

    def bonus(self, *paths: str) -> int:
        """The sum of fields that hold formulas. A sheet's totals have no dice."""
        for path in paths:
            if rolled := self.amount(path).dice:
                made = [change for moved in both_paths(path) for change in self._changes[moved]]
                names = [change.effect for change in made if "d" in change.value] or [self.name]
                self._omissions.add(f"{names[0]}: the {DiceSum(dice=rolled)} in {path} isn't counted.")
        return sum(floor(self.amount(path).flat) for path in paths)

    def formula(self, formula: Node, what: str) -> DiceSum:
        try:
            return evaluate(formula.text(LONGEST_FORMULA + 1), self._look_up)
        except UnknownFormula:
            self._omissions.add(
                f"{self.name}: the formula for {what} can't be worked out, and isn't counted."
            )
            return DiceSum()

    def text(self, path: str) -> str:
        text = self._stored(path).text(LONGEST_FORMULA + 1)
        for change in self._changes[path]:
            if change.mode in ("override", "custom") or not text:
                text = change.value
                self._counted.add(change)
        return text

    def flag(self, path: str) -> bool:
        flag = bool(self._stored(path))
        for change in self._changes[path]:
            flag = change.value.lower() not in ("false", "0", "")
            self._counted.add(change)
        return flag

    def words(self, path: str) -> list[str]:
        if path not in self._sets:
            self._sets[path] = self._words(path)
        return self._sets[path]

    def note_other_changes(self) -> None:
        for key, found in self._changes.items():
            for change in found:
                if change not in self._counted and key and not _IDLE.fullmatch(key):
                    self._omissions.add(f"{change.effect}: its change to {key} isn't counted.")

    def _words(self, path: str) -> list[str]:
        """A set, which an older version stores as an object of flags."""
        stored = self._stored(path)
        if isinstance(stored.value, dict):
            words = [word for word, held in stored.fields().items() if held]
        else:
            words = [word.text() for word in stored]
        for change in self._changes[path]:
            kept = [] if change.mode == "override" else words
            words = [word for word in kept if f"-{word}" != change.value] + [change.value]
            self._counted.add(change)
        return [word for word in dict.fromkeys(words) if not word.startswith("-")]

    def _stored(self, path: str) -> Node:
        if path.startswith("flags."):
            return self.file[path]
        # Version 1 stores a save's total where version 6 has an object.
        totalled = _TOTALLED.match(path)
        return Node(None) if totalled and not self.data[totalled[0]].has() else self.data[path]

    def _read(self, change: EffectChange) -> DiceSum | None:
        try:
            return evaluate(change.value, self._look_up)
        except UnknownFormula:
            return None
