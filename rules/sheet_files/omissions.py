"""The list of what a sheet leaves out, so that no number is wrong in silence."""

from collections.abc import Iterable

from rules.wording import listed

_MOST_NOTES = 100
_MOST_NAMES = 20


class Omissions:
    def __init__(self) -> None:
        self._notes: dict[str, None] = {}

    def add(self, sentence: str) -> None:
        self._notes[sentence] = None

    def name(self, heading: str, names: Iterable[str]) -> None:
        """One sentence for all of `names`, if there are any."""
        if found := [name for name in dict.fromkeys(names) if name]:
            more = [f"{len(found) - _MOST_NAMES:,} more"] if len(found) > _MOST_NAMES else []
            self.add(f"{heading}: {listed(found[:_MOST_NAMES] + more)}.")

    def sentences(self) -> tuple[str, ...]:
        notes = tuple(self._notes)
        if len(notes) <= _MOST_NOTES:
            return notes
        return (*notes[:_MOST_NOTES], f"And {len(notes) - _MOST_NOTES:,} more.")
