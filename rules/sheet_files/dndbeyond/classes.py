"""A character's classes, and the features that their levels have reached."""

from msgspec import Struct

from rules.refusal import Refused
from rules.sheet_files.node import Node

_MOST_CLASSES = 20


class Class(Struct, frozen=True):
    """`features` are definitions by id, and include those of levels to come."""

    file: Node
    name: str
    level: int
    first: bool
    features: dict[int, Node]

    def has(self, feature: Node) -> bool:
        return feature["requiredLevel"].whole(0) <= self.level

    @property
    def title(self) -> str:
        subclass = self.file["subclassDefinition.name"].text()
        return f"{self.name} {self.level}" + (f" ({subclass})" if subclass else "")


def read_classes(file: Node) -> list[Class]:
    entries = list(file["classes"])
    if not entries:
        raise Refused("This character has no class yet. Finish it in D&D Beyond, and save the file again.")
    if len(entries) > _MOST_CLASSES:
        file["classes"].refuse(f"a list of at most {_MOST_CLASSES} classes")
    first = next((entry for entry in entries if entry["isStartingClass"].flag()), entries[0])
    return [
        Class(
            entry,
            entry["definition.name"].text(),
            entry["level"].within(1, 30),
            entry is first,
            _features(entry),
        )
        for entry in entries
    ]


def _features(entry: Node) -> dict[int, Node]:
    definitions = (
        *entry["definition.classFeatures"],
        *entry["subclassDefinition.classFeatures"],
        *(feature["definition"] for feature in entry["classFeatures"]),
    )
    return {definition["id"].whole(0): definition for definition in definitions}
