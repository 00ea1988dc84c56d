"""Checks the order of the dice protocol's public steps, and each nonce against its commitment."""

from events.audit.findings import Wrong
from events.game.protocol import (
    Declaration,
    NonceLogged,
    Result,
    Void,
    WitnessCommitted,
    WitnessWaived,
    awaited,
    may_be_known,
)
from events.game.state import Game, Pending
from events.log.event import Event
from events.log.hashing import commit_nonce
from events.log.parts import Posted
from rules.dice.limits import MOST_ROLLS


def check_declaration(game: Game, event: Event, declaration: Declaration) -> None:
    position, posted, author = event.position, event.parts[2], game.members.get(declaration.member)
    if declaration.position != position or not declaration.stakes:
        raise Wrong(position, "its declaration is empty, or is another event's.")
    if author is None or (type(posted) is Posted and posted.member != author.id):
        raise Wrong(position, "its declaration isn't its author's.")
    if author.role == "gm" and game.options.witness_gms and not declaration.witnessed:
        raise Wrong(position, "a GM rolled without the witness that the game required.")
    number, tag = game.rolls + 1, -1
    for stake in declaration.stakes:
        if stake.number != number or stake.tag <= tag or not 1 <= stake.numbers <= MOST_ROLLS:
            raise Wrong(position, f"its rolls should be numbered on from {number}.")
        number, tag = number + stake.numbers, stake.tag


def check_witness(position: int, game: Game, declared: Event, step: WitnessCommitted | WitnessWaived) -> None:
    pending = game.pending.get(step.declaration)
    if pending is None or awaited(pending) != "anyone":
        raise Wrong(position, "no such roll was waiting for a witness.")
    if step.member == pending.member or step.member not in game.members:
        raise Wrong(position, "its witness isn't another member.")
    if isinstance(step, WitnessCommitted) and step.leaf != declared.leaf:
        raise Wrong(position, "its witness committed to another declaration.")


def check_nonce(position: int, pending: Pending | None, step: NonceLogged) -> None:
    if pending is None or awaited(pending) != "witness" or not pending.commitment:
        raise Wrong(position, "no roll was waiting for this nonce.")
    if not step.nonce or commit_nonce(step.nonce) != pending.witness_commitment:
        raise Wrong(position, "its nonce isn't the one that the witness committed to.")


def check_result(position: int, pending: Pending | None, result: Result) -> None:
    """`pending` is None for a server roll."""
    if (result.nonce and commit_nonce(result.nonce)) != (pending.commitment if pending else b""):
        raise Wrong(position, "its nonce isn't the one that the author committed to.")
    if pending and pending.witnessed:
        if not pending.witness or result.witness != pending.witness:
            raise Wrong(position, "it wasn't opened by its witness.")
        if pending.commitment and not pending.nonce:
            raise Wrong(position, "its author opened it before the witness had.")
        if not result.witness_nonce or commit_nonce(result.witness_nonce) != pending.witness_commitment:
            raise Wrong(position, "its witness's nonce isn't the one that they committed to.")
    elif result.witness or result.witness_nonce:
        raise Wrong(position, "it has a witness that its declaration didn't ask for.")


def check_void(position: int, game: Game, void: Void) -> None:
    pending, by = game.pending[void.declaration], game.members.get(void.by)
    if not (void.by == pending.member or (by.role == "gm" if by else pending.restored)):
        raise Wrong(position, "its roll was voided by neither its author, a GM nor an import.")
    if may_be_known(pending) and not void.suspect:
        raise Wrong(position, "the host could have known this void roll's dice, and it isn't flagged.")
