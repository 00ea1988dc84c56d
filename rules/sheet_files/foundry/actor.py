"""The parts of an actor that every other number is made from, and the names that formulas use for them."""

import re
from itertools import filterfalse
from math import floor

from rules.refusal import Refused
from rules.sheet_files.amount import DiceSum, dice
from rules.sheet_files.fifth_edition import proficiency_bonus
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.foundry.effects import actor_effects, enchantments, lacks_attunement, will_end
from rules.sheet_files.foundry.formulas import UnknownFormula
from rules.sheet_files.node import Node
from rules.sheet_files.omissions import Omissions
from rules.sheet_files.sheet import ABILITIES, modifier

_MOST_ITEMS = 2_000
_MOST_CLASSES = 40


class FoundryActor(Document):
    def __init__(self, file: Node) -> None:
        self.omissions = Omissions()
        self.names: dict[str, DiceSum] = {}
        self.effects = list(actor_effects(file))
        super().__init__(file, self.effects, self._named, self.omissions)
        if len(items := list(file["items"])) > _MOST_ITEMS:
            file["items"].refuse(f"a list of at most {_MOST_ITEMS:,} things")
        self.items = [
            Document(item, list(filterfalse(will_end, enchantments(item))), self._named, self.omissions)
            for item in items
        ]
        self.classes, self.subclasses = self.of_type("class"), self.of_type("subclass")
        if len(self.classes) + len(self.subclasses) > _MOST_CLASSES:
            file["items"].refuse(f"a list with at most {_MOST_CLASSES} classes and subclasses")
        self.is_npc = self.type == "npc"
        self.is_2024 = any(
            each.data["source"].has("rules") and each.text("source.rules") == "2024" for each in self.classes
        )
        self.level = sum(map(levels, self.classes)) or self.data["details.level"].within(0, 30, 0)
        if not (self.level or self.is_npc):
            raise Refused("This character has no class yet. Add one in Foundry, and export it again.")
        self.challenge = self.data["details.cr"].number(0) if self.is_npc else None
        self._name_levels()
        self.proficiency = floor(
            self.changed("attributes.prof", proficiency_bonus(max(self.level, self.challenge or 0)))
        )
        self.name_number("prof", self.proficiency)
        self.name_number("attributes.prof", self.proficiency)
        # An effect on one score may name another, and gets it as it is stored.
        self.scores = {
            ability: self.data[f"abilities.{ability}.value"].within(0, 99) for ability in ABILITIES
        }
        self._name_scores()
        self.scores = {ability: self.whole(f"abilities.{ability}.value") for ability in ABILITIES}
        self._name_scores()

    def of_type(self, *types: str) -> list[Document]:
        return [item for item in self.items if item.type in types]

    def modifier(self, ability: str) -> int:
        return modifier(self.scores.get(ability, 10))

    def name_number(self, name: str, number: float) -> None:
        self.names[name] = DiceSum(number)

    def _named(self, name: str) -> DiceSum:
        if name not in self.names:
            raise UnknownFormula
        return self.names[name]

    def _name_scores(self) -> None:
        for ability, score in self.scores.items():
            self.name_number(f"abilities.{ability}.value", score)
            self.name_number(f"abilities.{ability}.mod", modifier(score))

    def _name_levels(self) -> None:
        self.name_number("details.level", self.level)
        self.name_number("details.cr", self.challenge or 0)
        class_levels = {identifier(each): levels(each) for each in self.classes}
        for name, level in class_levels.items():
            self.name_number(f"classes.{name}.levels", level)
        for item in self.of_type("class", "subclass", "race"):
            level = class_levels.get(item.text("classIdentifier") or identifier(item), self.level)
            for scale in advancements(item, "ScaleValue"):
                name = scale["configuration.identifier"].text() or _slug(scale["title"].text())
                self._name_scale(f"scale.{identifier(item)}.{name}", scale["configuration.scale"], level)

    def _name_scale(self, name: str, steps: Node, level: int) -> None:
        step = next((steps[str(at)] for at in range(min(level, 30), -1, -1) if steps[str(at)]), Node(None))
        if faces := step["faces"].whole(0) or step["die"].whole(0):
            self.names[name] = dice(step["number"].whole(0) or step["n"].whole(0) or 1, faces)
            self.names[f"{name}.die"] = dice(1, faces)
        elif isinstance(number := step["value"].value or 0, int | float):
            self.name_number(name, number)


def levels(of: Document) -> int:
    return of.data["levels"].within(0, 30, 1)


def identifier(item: Document) -> str:
    return item.text("identifier") or _slug(item.name)


def advancements(item: Document, type: str) -> list[Node]:
    """They are a list until version 5.3, and then an object."""
    stored = item.data["advancement"]
    entries = stored.fields().values() if isinstance(stored.value, dict) else stored
    return [entry for entry in entries if entry["type"].text() == type]


def magic_bonus(item: Document, path: str) -> int:
    bonus = item.bonus(path)
    return 0 if lacks_attunement(item.file) else bonus


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))
