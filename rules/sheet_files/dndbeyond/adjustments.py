"""What a player changed by hand: the file's `characterValues`."""

from enum import IntEnum

from rules.sheet_files.node import Node
from rules.sheet_files.omissions import Omissions


class Adjusted(IntEnum):
    AC = 1
    AC_MAGIC_BONUS = 2
    AC_BONUS = 3
    BASE_AC = 4
    PASSIVE_PERCEPTION = 5
    NAME = 8
    DAMAGE_BONUS = 10
    DAMAGE = 11
    TO_HIT_BONUS = 12
    TO_HIT = 13
    DC_BONUS = 14
    DC = 15
    PROFICIENT = 17
    OFF_HAND = 18
    SKILL = 23
    SKILL_BONUS = 24
    SKILL_MAGIC_BONUS = 25
    SKILL_RANK = 26
    SKILL_ABILITY = 27
    HEX_WEAPON = 29
    DAMAGE_DIE = 30
    DAMAGE_DICE_COUNT = 31
    WEAPON_PROFICIENCY = 33
    SPEED = 37
    SAVE = 38
    SAVE_BONUS = 39
    SAVE_MAGIC_BONUS = 40
    SAVE_RANK = 41


# Names, notes, prices, weights, materials, senses, languages, tools, armour training and pets.
_IDLE = {6, 7, 8, 9, 16, 19, 20, 21, 22, 28, 32, 34, 35, 36, *range(42, 51)}


class Adjustments:
    def __init__(self, values: Node) -> None:
        self._values = {
            (value["typeId"].whole(), value["valueId"].text()): value["value"]
            for value in values
            if not value["value"].unset
        }
        self._counted: set[tuple[int, str]] = set()

    def get(self, kind: Adjusted, of: object = "") -> Node:
        """`of` is the id of the skill, ability, item or spell."""
        self._counted.add((kind, str(of)))
        return self._values.get((kind, str(of)), Node(None))

    def total(self, *kinds: Adjusted, of: object = "") -> int:
        return sum(self.get(kind, of).whole(0) for kind in kinds)

    def note_the_rest(self, omissions: Omissions) -> None:
        names = {kind.value: kind.name.replace("_", " ").lower() for kind in Adjusted}
        omissions.name(
            "These changes by hand aren't counted",
            (
                names.get(kind, f"one of type {kind}")
                for (kind, of), value in self._values.items()
                if value and kind not in _IDLE and (kind, of) not in self._counted
            ),
        )
