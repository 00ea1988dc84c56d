"""Signed checkpoints, and receipts that prove events to be under one."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Literal

from msgspec import Struct

from events.game.protocol import Declaration
from events.log.checkpoint import Checkpoint
from events.log.event import Event, Stored
from events.log.merkle import Fetch, consistency_proof, inclusion_proofs, span_hashes
from events.log.parts import Part
from events.site import BULKY
from events.store.log import find_closing, read_event, read_hashes, read_stored_at
from events.store.steps import find_witnessing
from events.view import GameView
from rules.refusal import Refused

PartFilter = Callable[[Part], bool]


class OpenPart(Struct, frozen=True):
    salt: bytes
    data: bytes


class Proven(Struct, frozen=True):
    """An event's exact bytes, and the proof that it is in the log."""

    position: int
    header: bytes
    parts: list[OpenPart | None]
    """Null where a part is erased, or isn't for the holder."""
    proof: list[bytes]


class Receipt(Struct, frozen=True):
    """A signed checkpoint, and any number of events that are under it."""

    note: str
    key: bytes
    events: list[Proven] = []
    consistency: list[bytes] = []
    """Shows that the checkpoint extends the log at the size that the caller gave as `since`."""


class ReceiptFile(Struct, frozen=True):
    """What a player downloads."""

    format: Literal["rollbook-receipts/1"]
    game: str
    receipts: list[Receipt]


class Consistency(Struct, frozen=True):
    root: bytes
    """Of the log at the older size."""
    proof: list[bytes]


def signed_checkpoint(view: GameView) -> str:
    """The note for the log as `view` found it. A writer's own appends, not yet committed, are left out."""
    tree = view.head.tree
    return view.site.signer.sign(Checkpoint(view.state.game.origin, tree.size, tree.root()))


def receipt(
    view: GameView,
    positions: Sequence[int] = (),
    since: int = 0,
    wanted: PartFilter = lambda _: True,
    most_bytes: float = inf,
) -> Receipt:
    size = view.head.tree.size
    proofs = inclusion_proofs(positions, size, _hashes(view)) if positions else []
    events, weight = [], 0
    found = read_stored_at(view.con, view.id, positions)
    for position, stored, proof in zip(positions, found, proofs, strict=True):
        events.append(_opened(view, position, stored, proof, wanted))
        if (weight := weight + sum(len(part.data) for part in events[-1].parts if part)) > most_bytes:
            raise Refused(
                f"One receipt can hold {most_bytes:,} bytes at most. Ask for fewer rolls at a time."
            )
        if weight > BULKY:
            view.site.before_bulky_read()
    return Receipt(
        signed_checkpoint(view),
        view.site.signer.public,
        events,
        consistency_proof(since, size, _hashes(view)) if 0 < since < size else [],
    )


def post_receipt(view: GameView, position: int, since: int = 0) -> Receipt:
    """The post or revision at `position` and, if it declared rolls, all that has come of them, in order."""
    return receipt(view, course_of(view, read_event(view.con, view.head, position)), since)


def course_of(view: GameView, posted: Event) -> list[int]:
    """The positions of a post, of each commitment, waiver or passing on, and of any result or void."""
    closing = find_closing(view.con, view.id, posted.position)
    return [posted.position, *steps_of(view, posted, closing), *([closing] if closing else [])]


def steps_of(view: GameView, posted: Event, closing: int | None) -> list[int]:
    declaration = posted.one(Declaration)
    if declaration and (declaration.witnessed or posted.position in view.state.game.passed_on):
        return find_witnessing(view.con, view.head, posted.position, closing or view.head.tree.size)
    return []


def origins_receipt(view: GameView) -> Receipt:
    """Every restore and import that the log records."""
    return receipt(view, view.state.game.moved)


def consistency(view: GameView, old: int, new: int) -> Consistency:
    size = view.head.tree.size
    if not 1 <= old <= new <= size:
        raise Refused(f"This log has {size:,} events, so the sizes must keep to 1 ≤ old ≤ new ≤ {size}.")
    fetch = _hashes(view)
    return Consistency(span_hashes([(0, old)], fetch)[0], consistency_proof(old, new, fetch))


def _opened(view: GameView, position: int, stored: Stored, proof: list[bytes], wanted: PartFilter) -> Proven:
    parts = [
        OpenPart(*sealed) if sealed and part and wanted(part) and view.reader.opens(part, position) else None
        for sealed, part in zip(stored.parts, view.head.codec.event(position, stored).parts, strict=True)
    ]
    return Proven(position, stored.header, parts, proof)


def _hashes(view: GameView) -> Fetch:
    return partial(read_hashes, view.con, view.id)
