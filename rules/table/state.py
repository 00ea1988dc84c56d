"""The state that every system has. A system's own state is a subclass."""

from typing import Literal

from msgspec import Struct

from rules.words import Word


class Character(Struct, frozen=True):
    """What the whole table knows of a character. Its numbers are in the system's own state."""

    id: int
    name: Word
    player: int
    """The member who plays it; 0 for an NPC, which any GM plays."""
    status: Literal["waiting", "active", "retired"]
    shown: bool
    """Whether the table may read its sheet."""


class Table(Struct, frozen=True, kw_only=True):
    """Never changed in place, its dictionaries included: `evolve` builds the next one."""

    characters: dict[int, Character] = {}
    seals_made: int = 0
    seals: frozenset[int] = frozenset()
    """Those of the seals 1 to `seals_made` that are not lifted yet."""
    revealed: frozenset[int] = frozenset()

    def opens(self, kind: str, number: int, member: int) -> bool:
        """Whether `member`, who is 0 for a guest, holds one of the audience keys that play decides."""
        if kind == "seal":
            return number <= self.seals_made and number not in self.seals
        if kind == "roll":
            return number in self.revealed
        character = self.characters.get(number)
        if character is None or kind not in ("character", "sheet"):
            return False
        return 0 < member == character.player or (kind == "sheet" and character.shown)
