"""Which parts each type of event may have, and in what order. The writer and the auditor both hold to it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from events.log.event import EventType

# Each part has a `letter`, and `_` is one that isn't held.
STEP_LETTERS = "GODNRVEK"
"""Of the parts that every reader of a log must hold."""

_POST = "[t_][P_][s_]++[h_]*+[pqwf_]*"
_SHAPES: dict[EventType, str] = {
    "change": "O|N|K|S+|[ci_][ciw_]*|c[s_][h_]*|[p_][qwf_]*",
    "post": _POST,
    "declaration": "D" + _POST,
    "result": "R[df_]+",
    "void": "V[f_]*",
    "erasure": "E",
    "import": "[m_][w_][s_]++[o_]?+[h_]*+",
}


class EventShape(NamedTuple):
    gaps: tuple[int, ...]
    """The indexes of the parts that aren't held."""
    ruled: tuple[int, ...]
    """Of the plans, dice and facts."""
    changes: tuple[int, ...]
    """Of whatever else may change the state."""
    prose: range
    """Where prose may be, and so an erasure."""
    posted: int
    """The index of the part that says whose post it is; 0 in any other event."""


@lru_cache(maxsize=256)
def shape_of(kind: EventType, first: bool, parts: Sequence[type]) -> EventShape | None:
    """None if no event is like this."""
    letters = "".join(getattr(part, "letter", "_") for part in parts)
    if not re.fullmatch("G[cw_]*" if first else _SHAPES[kind], letters) or (first and kind != "change"):
        return None

    def where(among: str) -> tuple[int, ...]:
        return tuple(index for index, letter in enumerate(letters) if letter in among)

    # A picture opens its event, but texts follow the change that names them.
    start = {"change": 0 if re.fullmatch("_c*", letters) else 1, "post": 0, "declaration": 1, "import": 1}
    prose, posted = range(start.get(kind, len(parts)), len(parts)), {"post": 1, "declaration": 2}.get(kind, 0)
    return EventShape(where("_"), where("pqdf"), where("GODNRVKc"), prose, posted)
