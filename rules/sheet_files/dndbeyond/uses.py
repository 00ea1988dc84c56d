"""Features that can be used only so often, such as rage and ki."""

from collections.abc import Iterator

from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.modifiers import STATS
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import RestKind, Uses

_MULTIPLIES, _UNLIMITED = 2, -1
_REFILLS: dict[int, RestKind] = {1: "any rest", 2: "long rest", 3: "long rest"}
"""The third is at dawn."""


def limited_uses(character: BeyondCharacter, actions: list[Node]) -> Iterator[Uses]:
    others = []
    for action in actions:
        # As in “Font of Magic: Sorcery Points”.
        name, limit = action["name"].text().rpartition(": ")[2], action["limitedUse"]
        if not limit or limit["maxUses"].whole(0) == _UNLIMITED:
            continue
        if refill := _REFILLS.get(limit["resetType"].whole(0)):
            most = _most(character, limit)
            yield Uses(name, most, refill, min(most, limit["numberUsed"].within(0, 9_999, 0)))
        else:
            others.append(name)
    character.omissions.name("No rest gives these back, and their uses aren't counted", others)


def _most(character: BeyondCharacter, limit: Node) -> int:
    most = limit["maxUses"].within(0, 9_999, 0)
    if ability := STATS.get(limit["statModifierUsesId"].whole(0)):
        most = _with(most, limit["operator"], character.modifier(ability))
    if limit["useProficiencyBonus"].flag():
        most = _with(most, limit["proficiencyBonusOperator"], character.proficiency)
    return max(1, most)


def _with(uses: int, operator: Node, number: int) -> int:
    return uses * max(1, number) if operator.whole(0) == _MULTIPLIES else uses + number
