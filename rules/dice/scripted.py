"""Dice whose faces are given, for checking a result by hand."""

from collections.abc import Iterable

from rules.refusal import Refused


class Scripted:
    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._drawn = 0

    @property
    def left(self) -> tuple[int, ...]:
        """The faces not yet drawn."""
        return self._faces[self._drawn :]

    def draw(self, sides: int) -> int:
        number = self._drawn + 1
        if number > len(self._faces):
            raise Refused(f"Too few faces: {len(self._faces)} given, and die {number}, a d{sides}, has none.")
        face = self._faces[self._drawn]
        if not 1 <= face <= sides:
            raise Refused(f"Die {number} is a d{sides}, which can't show {face}.")
        self._drawn = number
        return face
