"""Whether a contest's stakes are agreed, which its notes tell."""

from typing import NamedTuple

from rules.firan.state import PLAIN, Firan
from rules.table.conflicts.conflict import Conflict, Note

# Kinds of note
PROPOSED, WITHDRAWN, APPROVED, IMPOSED = "proposed", "withdrawn", "approved", "imposed"
ROLLED = "rolled"
"""Says who took which roll number, so that a void roll is told from a forfeited one."""

# What a player proposed, which is the name of its note
OPENING, OWN_STAKES, JOINING = "opening", "own stakes", "joining"


class _Talks(NamedTuple):
    ruling: str
    open: list[Note]


def _talks(contest: Conflict) -> _Talks:
    ruling, proposed = PROPOSED, list[Note]()
    for note in contest.notes:
        # A proposal that names nobody, as in a log of the first revision, can't be taken back.
        if note.kind in (APPROVED, IMPOSED) or (note.kind == PROPOSED and not note.character):
            ruling, proposed = note.kind, []
        elif note.kind == PROPOSED:
            proposed.append(note)
        elif note.kind == WITHDRAWN:
            proposed = [other for other in proposed if other.character != note.character]
        elif note.kind == ROLLED and proposed:
            # A roll was made under them, so they can't be taken back, and yet the GM never approved them.
            ruling, proposed = PROPOSED, []
    return _Talks(ruling, proposed)


def agreement(contest: Conflict) -> str:
    ruling, proposed = _talks(contest)
    return PROPOSED if proposed else ruling


def proposals(contest: Conflict) -> dict[int, set[str]]:
    """What each character has proposed that can still be taken back."""
    found: dict[int, set[str]] = {}
    for note in _talks(contest).open:
        found.setdefault(note.character, set()).add(note.name)
    return found


def awaits_approval(state: Firan, contest: Conflict) -> bool:
    """Stakes that could harm another player's character go to the GM first."""
    players = {(one.side, state.characters[one.character].player) for one in contest.present}
    players = {(side, player) for side, player in players if player}
    opposed = len({side for side, _ in players}) > 1 and len({player for _, player in players}) > 1
    return opposed and contest.kind != PLAIN and agreement(contest) == PROPOSED
