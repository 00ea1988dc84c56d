"""The modifiers in force. Each is ticked off as a number takes it in, and the rest are listed."""

import re
from collections import defaultdict
from itertools import islice

from rules.refusal import Refused
from rules.sheet_files.amount import DiceSum, dice
from rules.sheet_files.dndbeyond.sources import Granted, Grantor
from rules.sheet_files.node import Node
from rules.sheet_files.omissions import Omissions
from rules.sheet_files.sheet import ABILITIES

STATS = dict(enumerate(ABILITIES, 1))

# These bear on no number that a sheet has.
_IDLE_TYPES = {
    "language", "sense", "set-base", "size", "carrying-capacity", "weapon-mastery", "protection",
    "enable-feature", "monk-weapon", "stealth-disadvantage", "feat",
}  # fmt: skip
_IDLE_SUBTYPES = re.compile(
    r"subclass|extra-attacks|attunement-slots|choose-.*|.*(flying|swimming|climbing|burrowing|vision|sight|range)"
)
_MOST_MODIFIERS = 2_000
_TRAININGS = ("proficiency", "expertise")


class BeyondModifier:
    def __init__(self, file: Node, source: Grantor) -> None:
        self.file, self.source = file, source
        self.type, self.subtype = file["type"].text(), file["subType"].text()
        self.restriction = file["restriction"].text(200)
        self.stat = STATS.get(file["statId"].whole(0))
        self.dice = rolled(file["dice"])
        self.value = file["value"].whole(0 if self.dice else file["fixedValue"].whole(0))
        self.counted = False


class BeyondModifiers:
    def __init__(self, granted: Granted) -> None:
        self._all = [BeyondModifier(*found) for found in islice(granted, _MOST_MODIFIERS + 1)]
        if len(self._all) > _MOST_MODIFIERS:
            raise Refused(f"A character can have at most {_MOST_MODIFIERS:,} modifiers.")
        self._by_kind = defaultdict(list)
        for modifier in self._all:
            if not modifier.source.doubtful:
                self._by_kind[modifier.type, modifier.subtype].append(modifier)

    def find(self, type: str, *subtypes: str) -> list[BeyondModifier]:
        return [modifier for subtype in subtypes for modifier in self._by_kind.get((type, subtype), ())]

    def take(self, type: str, *subtypes: str, restricted: bool = False) -> list[BeyondModifier]:
        """Those that are plain numbers and always apply, or with `restricted`, sometimes apply."""
        found = [
            modifier
            for modifier in self.find(type, *subtypes)
            if not modifier.dice.dice and (restricted or not modifier.restriction)
        ]
        for modifier in found:
            modifier.counted = True
        return found

    def note_the_rest(self, omissions: Omissions) -> None:
        for modifier in self._all:
            if not modifier.counted and not _is_idle(modifier):
                what = f"{modifier.type} ({modifier.subtype})".replace("-", " ")
                why = "applies only sometimes, and isn't counted" if modifier.restriction else "isn't counted"
                omissions.add(f"{modifier.source.name}: {what} {why}.")


def _is_idle(modifier: BeyondModifier) -> bool:
    if modifier.type in _TRAININGS:
        # What is left is training in tools, armour, and weapons that aren't carried.
        return not (modifier.restriction or modifier.source.doubtful or modifier.subtype.endswith("checks"))
    return modifier.type in _IDLE_TYPES or bool(_IDLE_SUBTYPES.fullmatch(modifier.subtype))


def rolled(die: Node) -> DiceSum:
    count, sides = die["diceCount"].within(0, 999, 0), die["diceValue"].within(0, 999, 0)
    return dice(count, sides) + DiceSum(die["fixedValue"].whole(0))
