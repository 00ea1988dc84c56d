"""Signed checkpoints, and receipts that prove events to be under one."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from events.game.protocol import Declaration
from events.log.checkpoint import Checkpoint
from events.log.merkle import Fetch, consistency_proof, inclusion_proofs, span_hashes
from events.store.log import find_closing, read_hashes, read_stored
from events.store.steps import find_witnessing
from events.visit import Visit
from rules.refusal import Refused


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


def signed_checkpoint(visit: Visit) -> str:
    """The note for the log as `visit` found it. A writer's own appends, not yet committed, are left out."""
    tree = visit.head.tree
    return visit.site.signer.sign(Checkpoint(visit.state.game.origin, tree.size, tree.root()))


def receipt(visit: Visit, positions: Sequence[int] = (), since: int = 0) -> Receipt:
    size = visit.head.tree.size
    proofs = inclusion_proofs(positions, size, _hashes(visit)) if positions else []
    return Receipt(
        signed_checkpoint(visit),
        visit.site.signer.public,
        [_opened(visit, position, proof) for position, proof in zip(positions, proofs, strict=True)],
        consistency_proof(since, size, _hashes(visit)) if 0 < since < size else [],
    )


def post_receipt(visit: Visit, position: int, since: int = 0) -> Receipt:
    """The post or revision at `position` and, if it declared rolls, all that has come of them, in order."""
    closing = find_closing(visit.con, visit.id, position)
    stored = next(read_stored(visit.con, visit.id, position, position + 1))
    declaration = visit.head.codec.event(position, stored).one(Declaration)
    steps = []
    if declaration and declaration.witnessed:
        steps = find_witnessing(visit.con, visit.head, position, closing or visit.head.tree.size)
    return receipt(visit, [position, *steps, *([closing] if closing else [])], since)


def origins_receipt(visit: Visit) -> Receipt:
    """Every restore and import that the log records."""
    return receipt(visit, visit.state.game.moved)


def consistency(visit: Visit, old: int, new: int) -> Consistency:
    size = visit.head.tree.size
    if not 1 <= old <= new <= size:
        raise Refused(f"This log has {size:,} events, so the sizes must keep to 1 ≤ old ≤ new ≤ {size}.")
    fetch = _hashes(visit)
    return Consistency(span_hashes([(0, old)], fetch)[0], consistency_proof(old, new, fetch))


def _opened(visit: Visit, position: int, proof: list[bytes]) -> Proven:
    stored = next(read_stored(visit.con, visit.id, position, position + 1))
    parts = [
        OpenPart(*sealed) if sealed and part and visit.reader.sees(part.to) else None
        for sealed, part in zip(stored.parts, visit.head.codec.event(position, stored).parts, strict=True)
    ]
    return Proven(position, stored.header, parts, proof)


def _hashes(visit: Visit) -> Fetch:
    return partial(read_hashes, visit.con, visit.id)
