"""The parts of a build that every number is made from."""

from rules.sheet_files.belongings import distinct
from rules.sheet_files.node import Node
from rules.sheet_files.omissions import Omissions
from rules.sheet_files.sheet import ABILITIES, key, modifier

# The file's own AC has the bonuses to these in it, and its attack totals have those to weapons.
_ALREADY_COUNTED = ("armor", "unarmored", "ac", "weapons", "unarmed", "attacks")


class PathfinderBuild:
    def __init__(self, file: Node) -> None:
        self.file = file
        self.omissions = Omissions()
        self.level = file["level"].within(1, 30)
        self.scores = {ability: file["abilities"][ability].within(0, 40) for ability in ABILITIES}
        self.modifiers = {ability: modifier(score) for ability, score in self.scores.items()}
        self.features = distinct(
            [feat.at(0).text() for feat in file["feats"]] + [special.text() for special in file["specials"]]
        )
        self._mods = {key(Node(name).text()): kinds for name, kinds in file["mods"].fields().items()}
        self._counted: set[str] = set()

    def training(self, proficiency: Node) -> int:
        bonus = proficiency.within(0, 8, 0)
        return bonus + self.level if bonus else 0

    def mods(self, name: str) -> dict[str, int]:
        """The bonuses to `name`, by their kind, such as `Item Bonus`."""
        self._counted.add(name)
        kinds = self._mods.get(name, Node(None)).fields()
        return {kind: bonus.within(-99, 99, 0) for kind, bonus in kinds.items()}

    def note_other_mods(self) -> None:
        self.omissions.name(
            "Bonuses to these aren't counted",
            (
                name.replace("_", " ")
                for name, kinds in self._mods.items()
                if kinds and name not in self._counted and name.split("_")[-1] not in _ALREADY_COUNTED
            ),
        )
