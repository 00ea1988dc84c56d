"""Characters to start from."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.fursona.house_rules import MAGIC
from rules.fursona.traits import ABILITIES, ABILITY, BACKSTORY, FURRY, SKILL, SPECIES
from rules.state import Table
from rules.table.characters.ready_made import row_answers, slot_answers
from rules.table.house.switches import in_force
from rules.views import ReadyMade


class _Furry(NamedTuple):
    name: str
    species: str
    pitch: str
    abilities: tuple[int, int, int]
    skills: dict[str, int]
    backstories: dict[str, int]


_CAST = (
    _Furry(
        "Bruna", "Badger", "A badger bodyguard who stands in the doorway so that others can run.", (4, 1, 2),
        {"Armed Combat": 4, "Unarmed Combat": 3, "Athletics": 3, "Dodge": 2, "Observe": 2, "Instinct": 2},
        {"Old Bodyguard": 3, "Too Stubborn": 2},
    ),
    _Furry(
        "Fennick", "Fox", "A fox who can talk his way into anywhere, and out of most places.", (1, 4, 2),
        {"Deceive": 4, "Persuade": 4, "Dodge": 3, "Observe": 2, "Stealth": 2, "Instinct": 1},
        {"Showman": 3, "Friends in Port": 2},
    ),
    _Furry(
        "Sable", "Marten", "A marten burglar who never met a lock that she disliked.", (3, 1, 3),
        {"Stealth": 4, "Security": 4, "Acrobatics": 3, "Dodge": 2, "Ranged Combat": 2, "Instinct": 1},
        {"Rooftop Child": 3, "Knows a Fence": 2},
    ),
    _Furry(
        "Tolliver", "Otter", "An otter field doctor who reads everything and forgets nothing.", (1, 2, 4),
        {"Medicine": 4, "Knowledge": 4, "Observe": 3, "Wilderness Lore": 2, "Persuade": 2, "Instinct": 1},
        {"River Doctor": 3, "Bookworm": 2},
    ),
)  # fmt: skip


def characters(table: Table) -> Iterator[ReadyMade]:
    """A magical world's extra skill die goes to Insight."""
    magic = {"Insight": 1} if in_force(table, MAGIC) else {}
    for made in _CAST:
        answers = (
            slot_answers(SPECIES.kind, {SPECIES.id: made.species})
            | slot_answers(FURRY.kind, {FURRY.id: "on"})
            | slot_answers(ABILITY, dict(zip(ABILITIES, made.abilities, strict=True)))
            | slot_answers(SKILL, made.skills | magic)
            | row_answers(BACKSTORY, made.backstories)
        )
        yield ReadyMade(made.name, made.pitch, answers)
