"""The second half of a roll: opening it, witnessing it or voiding it."""

from collections.abc import Sequence
from typing import NamedTuple

from events.errors import Forbidden, Missing
from events.game.protocol import NonceLogged, Result, Void, WitnessCommitted
from events.game.state import Pending
from events.log.event import Event
from events.log.hashing import commit_nonce
from events.store.log import find_closing, read_event
from events.store.tables import pending_secrets
from events.writing.results import result_parts, void_parts
from events.writing.writer import Writer, command
from rules.audience import TABLE
from rules.refusal import Refused


class Pledge(NamedTuple):
    """What an author brings to a roll. With nothing, it is a server roll."""

    commitment: bytes = b""
    witnessed: bool = False


def settle(
    writer: Writer, declared: Event, secrets: Sequence[bytes], nonce: bytes = b"", witness: bytes = b""
) -> None:
    result = Result(
        TABLE,
        declared.position,
        writer.system.revision,
        nonce,
        writer.reader.member if witness else 0,
        witness,
    )
    writer.append(
        "result",
        result,
        *result_parts(writer.head.codec, writer.state.table, declared, secrets, nonce, witness),
    )


@command
def open_roll(writer: Writer, declaration: int, nonce: bytes) -> None:
    """Takes the author's nonce, or the witness's. Sending one again changes nothing."""
    pending = _pending(writer, declaration)
    if pending is None or (nonce and nonce == pending.nonce):
        return
    me, commitment = writer.reader.member, commit_nonce(nonce)
    if len(nonce) != 32 or (me, commitment) not in (
        (pending.member, pending.commitment),
        (pending.witness, pending.witness_commitment),
    ):
        raise Refused("That isn't the nonce that you committed to for this roll.")
    if me == pending.member and pending.witnessed:
        writer.append("change", NonceLogged(TABLE, declaration, nonce))
        return
    nonces = (nonce, b"") if me == pending.member else (pending.nonce, nonce)
    joined = _take_secrets(writer, declaration)
    secrets = [joined[at : at + 32] for at in range(0, len(joined), 32)]
    settle(writer, read_event(writer.con, writer.head, declaration), secrets, *nonces)


@command
def witness_roll(writer: Writer, declaration: int, commitment: bytes) -> None:
    """Commits to a second nonce. A roll has one witness: a second would let the host choose between them."""
    pending = _pending(writer, declaration)
    if pending and (pending.witness, pending.witness_commitment) == (writer.reader.member, commitment):
        return
    if pending is None or not pending.witnessed or pending.witness:
        raise Refused("This roll isn't waiting for a witness.")
    if pending.member == writer.reader.member:
        raise Refused("You can't witness your own roll.")
    if pending.commitment and not pending.nonce:
        raise Refused("This roll's author has to finish it before it can be witnessed.")
    if len(commitment) != 32:
        raise Refused("A nonce's commitment is 32 bytes.")
    leaf = read_event(writer.con, writer.head, declaration).leaf
    writer.append("change", WitnessCommitted(TABLE, declaration, leaf, writer.reader.member, commitment))


@command
def void_roll(writer: Writer, declaration: int) -> None:
    """For a lost nonce. The void shows for good, and the cost and the turn stay spent."""
    pending = _pending(writer, declaration)
    if pending is None:
        raise Refused("This roll is no longer pending, so it can't be voided this way.")
    if not writer.reader.gm and pending.restored:
        raise Forbidden("This roll came back from a backup, so only a GM can void it.")
    if not writer.reader.gm and pending.member != writer.reader.member:
        raise Forbidden("Only its author or a GM can void a pending roll.")
    log_void(writer, declaration, writer.reader.member)


def log_void(writer: Writer, declaration: int, by: int) -> None:
    pending = writer.state.game.pending[declaration]
    suspect = pending.restored or (pending.witnessed and bool(pending.nonce or not pending.commitment))
    _take_secrets(writer, declaration)
    parts = void_parts(writer.state.table, read_event(writer.con, writer.head, declaration))
    writer.append("void", Void(TABLE, declaration, by, suspect), *parts)


def _pending(writer: Writer, declaration: int) -> Pending | None:
    """None if the declaration is closed."""
    writer.require_admitted()
    if not writer.reader.member:
        raise Forbidden("Only this game's members can do that.")
    pending = writer.state.game.pending.get(declaration)
    if pending is None and find_closing(writer.con, writer.id, declaration) is None:
        raise Missing
    return pending


def _take_secrets(writer: Writer, declaration: int) -> bytes:
    table = pending_secrets.c
    taken = pending_secrets.delete().where(table.game == writer.id, table.position == declaration)
    return writer.con.scalar(taken.returning(table.secrets)) or b""
