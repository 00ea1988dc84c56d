"""Whom their latest conflict left down. It is kept for NPCs once the conflict itself is forgotten."""

from collections.abc import Collection

from rules.state import Partition, Table
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.state import held_conflicts

Fates = dict[int, tuple[int, bool]]
"""By character: their latest conflict, and whether they fell in it."""

FATES: Partition[Fates] = Partition("fates", Fates, {})


def with_fates_of(table: Table, conflict: Conflict) -> Table:
    held = FATES.of(table, conflict.audience)
    npcs = {who: fate for who, fate in _fates(conflict).items() if not table.characters[who].player}
    return FATES.put(table, conflict.audience, _latest(held, npcs)) if npcs else table


def fallen_among(table: Table, npcs: Collection[int]) -> list[int]:
    fates = _latest(*FATES.held(table).values(), *map(_fates, held_conflicts(table)))
    return [who for who, (_, fell) in fates.items() if fell and who in npcs]


def _fates(conflict: Conflict) -> Fates:
    down = {track.character for track in conflict.standing.tracks if conflict.terms.fells(track)}
    return {
        one.character: (conflict.id, one.character in down and not one.left) for one in conflict.participants
    }


def _latest(*several: Fates) -> Fates:
    return dict(sorted(each for fates in several for each in fates.items()))
