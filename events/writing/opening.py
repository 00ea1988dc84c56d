"""The second half of a roll: opening it, witnessing it, passing it on or voiding it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam as given

from events.errors import Forbidden, Missing
from events.game.protocol import (
    NonceLogged,
    Result,
    Void,
    WitnessCommitted,
    WitnessSought,
    WitnessWaived,
    awaited,
    holder,
    may_be_known,
    may_pass_on,
    may_waive,
    may_witness,
)
from events.game.signing import signature_problem, witness_message
from events.game.state import Pending
from events.log.event import Event
from events.log.hashing import commit_nonce
from events.store.log import find_closing, read_event
from events.store.queries import Query
from events.store.tables import pending_secrets
from events.writing.results import result_parts, void_parts
from events.writing.signatures import Countersignature, log_signatures, refuse_for
from events.writing.writer import Writer, command
from rules.audience import TABLE
from rules.refusal import Refused

MOST_PENDING = 100

_TAKE_SECRETS = Query(
    pending_secrets.delete()
    .where(pending_secrets.c.game == given("game"), pending_secrets.c.position == given("position"))
    .returning(pending_secrets.c.secrets)
)


class Pledge(NamedTuple):
    """What an author brings to a roll. With nothing, it is a server roll."""

    commitment: bytes = b""
    witnessed: bool = False


def require_room(writer: Writer) -> None:
    """Pending rolls are part of the game's state, which one member mustn't be able to grow without end."""
    if (
        sum(roll.member == writer.reader.member for roll in writer.state.game.pending.values())
        >= MOST_PENDING
    ):
        raise Refused(f"You have {MOST_PENDING} posts whose rolls are pending. Finish some first.")


def settle(
    writer: Writer,
    declared: Event,
    secrets: Sequence[bytes],
    nonce: bytes = b"",
    witness: int = 0,
    witness_nonce: bytes = b"",
) -> None:
    result = Result(TABLE, declared.position, writer.system.revision, nonce, witness, witness_nonce)
    parts = result_parts(
        writer.head.codec, writer.state.table, declared, writer.time, secrets, nonce, witness_nonce
    )
    writer.append("result", result, *parts)


@command
def open_roll(
    writer: Writer, declaration: int, nonce: bytes, signed: Sequence[Countersignature] = ()
) -> None:
    """Takes the witness's nonce, or the author's, and any signatures. Sending it again changes nothing."""
    pending = _pending(writer, declaration)
    log_signatures(writer, signed)
    if pending is None:
        return
    me = writer.reader.member
    if len(nonce) != 32 or (me, commit_nonce(nonce)) not in (
        (pending.member, pending.commitment),
        (pending.witness, pending.witness_commitment),
    ):
        raise Refused("That isn't the nonce that you committed to for this roll.")
    if (me, commit_nonce(nonce)) == (pending.member, pending.commitment):
        if awaited(pending) != "author":
            raise Refused("This roll's witness goes first. Keep your nonce to yourself until they have.")
        _settle_pending(writer, declaration, nonce, pending.witness, pending.nonce)
    elif not pending.commitment:
        _settle_pending(writer, declaration, b"", me, nonce)
    elif not pending.nonce:
        writer.append("change", NonceLogged(TABLE, declaration, nonce))


@command
def witness_roll(
    writer: Writer, declaration: int, commitment: bytes, key: bytes = b"", signature: bytes = b""
) -> None:
    """Commits to a second nonce. With two witnesses at once, the host could choose between them."""
    pending = _pending(writer, declaration)
    if pending and (pending.witness, pending.witness_commitment) == (writer.reader.member, commitment):
        return
    if not may_witness(_unwitnessed(writer, pending), writer.reader.member):
        raise Refused("This roll has waited for you before, so it now needs another member as its witness.")
    if len(commitment) != 32:
        raise Refused("A nonce's commitment is 32 bytes.")
    leaf = read_event(writer.con, writer.head, declaration).leaf
    me = writer.reader.member
    if key or signature:
        refuse_for(
            signature_problem(writer.state.game, me, key, signature, witness_message(leaf, commitment))
        )
    writer.append("change", WitnessCommitted(TABLE, declaration, leaf, me, commitment, key, signature))


@command
def waive_witness(writer: Writer, declaration: int) -> None:
    """For a table at which no browser can witness. The roll goes on as a declared roll or a server roll."""
    pending = _unwitnessed(writer, _pending(writer, declaration))
    writer.append("change", WitnessWaived(TABLE, declaration, writer.reader.member))
    if not pending.commitment:
        _settle_pending(writer, declaration, b"", 0, b"")


@command
def pass_on(writer: Writer, declaration: int, member: int = 0) -> None:
    """Gives up the nonce that the roll waits for. `member` is whose the caller takes that to be."""
    pending = _pending(writer, declaration)
    if pending is None or not (owing := holder(pending)) or member not in (0, owing):
        raise Refused("This roll no longer waits for that member, so there is nothing to pass on.")
    if pending.restored:
        raise Refused("This roll came back from a backup, and may have fallen before. A GM can void it.")
    if not may_pass_on(writer.state.game, pending, owing, writer.reader.member):
        raise Forbidden("Only a GM can pass this roll on now.")
    writer.append("change", WitnessSought(TABLE, declaration, owing, writer.reader.member))


def release_rolls(writer: Writer, member: int) -> None:
    """For a member who has just left. No roll waits for them, and leaving undoes none."""
    for declaration, pending in writer.state.game.pending.items():
        if may_pass_on(writer.state.game, pending, member, 0):
            writer.append("change", WitnessSought(TABLE, declaration, member, 0))
        elif pending.restored and member in (pending.member, holder(pending)):
            log_void(writer, declaration, 0)


@command
def void_roll(writer: Writer, declaration: int) -> None:
    """A GM's last resort. The void shows for good, and the cost and the turn stay spent."""
    pending = _pending(writer, declaration)
    if pending is None:
        raise Refused("This roll is no longer pending, so it can't be voided this way.")
    if not writer.reader.gm:
        raise Forbidden(
            "Only a GM can void a roll. If the browser that posted it is gone, pass it on instead."
        )
    log_void(writer, declaration, writer.reader.member)


def log_void(writer: Writer, declaration: int, by: int) -> None:
    suspect = may_be_known(writer.state.game.pending[declaration])
    _take_secrets(writer, declaration)
    parts = void_parts(writer.state.table, read_event(writer.con, writer.head, declaration), writer.time)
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


def _unwitnessed(writer: Writer, pending: Pending | None) -> Pending:
    if pending is None or awaited(pending) != "anyone":
        raise Refused("This roll isn't waiting for a witness.")
    if not may_waive(pending, writer.reader.member):
        raise Refused("This roll waits for another member. You can't stand in for its witness.")
    return pending


def _settle_pending(
    writer: Writer, declaration: int, nonce: bytes, witness: int, witness_nonce: bytes
) -> None:
    joined = _take_secrets(writer, declaration)
    secrets = [joined[at : at + 32] for at in range(0, len(joined), 32)]
    settle(writer, read_event(writer.con, writer.head, declaration), secrets, nonce, witness, witness_nonce)


def _take_secrets(writer: Writer, declaration: int) -> bytes:
    return _TAKE_SECRETS.scalar(writer.con, {"game": writer.id, "position": declaration}) or b""
