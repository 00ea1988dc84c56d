"""The parts of a character that every other number is made from."""

import re

from rules.sheet_files.dndbeyond.adjustments import Adjusted, Adjustments
from rules.sheet_files.dndbeyond.classes import read_classes
from rules.sheet_files.dndbeyond.modifiers import STATS, BeyondModifier, BeyondModifiers
from rules.sheet_files.dndbeyond.sources import granted
from rules.sheet_files.fifth_edition import proficiency_bonus
from rules.sheet_files.node import Node
from rules.sheet_files.omissions import Omissions
from rules.sheet_files.sheet import ABILITIES, modifier

_ADDS_PROFICIENCY, _ADDS_ATTUNED_ITEMS = 1, 2
_USUAL_MAXIMUM = 20
_NEW_MAXIMUM = re.compile(r"maximum\D{0,20}([23]\d)", re.IGNORECASE)
_RAISED_MAXIMUM = re.compile(r"\+(\d) to score maximum", re.IGNORECASE)


class BeyondCharacter:
    def __init__(self, file: Node) -> None:
        self.file = file
        self.omissions = Omissions()
        self.classes = read_classes(file)
        self.level = sum(each.level for each in self.classes)
        self.modifiers = BeyondModifiers(granted(file, self.classes))
        self.adjustments = Adjustments(file["characterValues"])
        self.proficiency = proficiency_bonus(self.level)
        self.proficiency += sum(found.value for found in self.modifiers.take("bonus", "proficiency-bonus"))
        self.scores = {ability: self._score(stat_id, ability) for stat_id, ability in STATS.items()}
        self.equipped = [item for item in file["inventory"] if item["equipped"].flag()]
        self._attuned = sum(item["isAttuned"].flag() for item in file["inventory"])
        self._bonuses: dict[str, int] = {}

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def worth(self, found: BeyondModifier) -> int:
        """An ability that a modifier adds never lowers the number, and a paladin's aura is at least 1."""
        least = int(found.subtype == "saving-throws")
        adds = [kind.whole() for kind in found.file["bonusTypes"]]
        return (
            found.value
            + (max(least, self.modifier(found.stat)) if found.stat else 0)
            + self.proficiency * (_ADDS_PROFICIENCY in adds)
            + self._attuned * (_ADDS_ATTUNED_ITEMS in adds)
        )

    def bonus(self, *subtypes: str) -> int:
        for subtype in subtypes:
            if subtype not in self._bonuses:
                self._bonuses[subtype] = sum(map(self.worth, self.modifiers.take("bonus", subtype)))
        return sum(self._bonuses[subtype] for subtype in subtypes)

    def standing_bonuses(self, *subtypes: str) -> list[BeyondModifier]:
        """D&D Beyond counts a bonus to AC or speed whatever its condition, so the same is done here."""
        bonuses = self.modifiers.take("bonus", *subtypes, restricted=True)
        for found in bonuses:
            if found.restriction:
                what = found.subtype.replace("-", " ")
                self.omissions.add(
                    f"{found.source.name}: bonus ({what}) is counted, but applies only sometimes."
                )
        return bonuses

    def name_of(self, entry: Node) -> str:
        """An item's or a spell's, which its owner may have changed."""
        return (
            self.adjustments.get(Adjusted.NAME, entry["id"].text()).text() or entry["definition.name"].text()
        )

    def _score(self, stat_id: int, ability: str) -> int:
        def stat(group: str) -> Node:
            values = (entry["value"] for entry in self.file[group] if entry["id"].whole(0) == stat_id)
            return next(values, Node(None, f"{group}: {ABILITIES[ability]}"))

        def take(type: str) -> list[BeyondModifier]:
            return self.modifiers.take(type, f"{ABILITIES[ability].lower()}-score", restricted=True)

        increases, stacking, floors = take("bonus"), take("stacking-bonus"), take("set")
        maximum = self._maximum(ability, increases)
        if stat("overrideStats"):
            return stat("overrideStats").within(1, 99)
        base = stat("stats").within(1, 99)
        raised = base + sum(found.value for found in increases)
        if raised > (score := min(raised, max(base, maximum))):
            self.omissions.add(
                f"{ABILITIES[ability]} would be {raised}, and is held to its maximum of {score}."
            )
        score = max([score + stat("bonusStats").whole(0), *(found.value for found in floors)])
        return score + sum(found.value for found in stacking)

    def _maximum(self, ability: str, increases: list[BeyondModifier]) -> int:
        """Some features raise it with a modifier, and some only say so beside their increase."""
        raises = self.modifiers.take("bonus", "ability-score-maximum", restricted=True)
        said = " ".join(found.restriction for found in increases)
        return max(
            _USUAL_MAXIMUM + sum(found.value for found in raises if found.stat in (ability, None)),
            _USUAL_MAXIMUM + sum(map(int, _RAISED_MAXIMUM.findall(said))),
            *map(int, _NEW_MAXIMUM.findall(said)),
        )
