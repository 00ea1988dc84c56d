"""Logs members' keys, their answers about keys, and their signatures. Sending one again changes nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.errors import Forbidden
from events.game.keyring import is_confirmed, keys_of
from events.game.signing import KeyAdded, KeyJudged, Signed, key_problem, signature_problem
from events.projections.deeds import deeds
from events.projections.story import STORY
from events.store.log import read_event
from events.store.queries import Query
from events.writing.writer import Writer, command
from rules.audience import TABLE, Audience
from rules.refusal import Refused

MOST_KEYS = 100
"""Of one member in one game. They are part of its state, as are the answers about each."""
MOST_CONFIRMATIONS = 20
"""Of one key. Half are kept for keys that are confirmed themselves, so that no others can crowd them out."""

_DEED = Query(
    sa.select(*deeds.c["member", "audience", "signer", "genuine"]).where(
        deeds.c.build == given("build"), deeds.c.position == given("position")
    )
)


class Countersignature(NamedTuple):
    """That the deed at `event` is its signer's, or that it isn't."""

    event: int
    key: bytes
    genuine: bool
    signature: bytes


@command
def add_key(writer: Writer, key: bytes, signature: bytes) -> None:
    me = _signer(writer)
    mine = keys_of(writer.state.game, me)
    if key in mine:
        return
    if len(mine) >= MOST_KEYS:
        raise Refused(f"A member can have {MOST_KEYS} keys in a game at most, so this one can't sign.")
    step = KeyAdded(TABLE, writer.position, writer.time, me, key, signature)
    refuse_for(key_problem(writer.id, writer.state.game, step))
    writer.append("change", step)


@command
def judge_key(writer: Writer, key: bytes, subject: bytes, genuine: bool, signature: bytes) -> None:
    """A key that is disowned stays so, and may still disown: or a thief would only have to be first."""
    step = KeyJudged(TABLE, _signer(writer), key, subject, genuine, signature)
    refuse_for(key_problem(writer.id, writer.state.game, step))
    known = writer.state.game.member_keys[subject]
    if known.disowned or (genuine and key in known.confirmed_by):
        return
    most = MOST_CONFIRMATIONS if is_confirmed(writer.state.game, key) else MOST_CONFIRMATIONS // 2
    if genuine and len(known.confirmed_by) >= most:
        raise Refused(f"That key has {most} confirmations already, and can take no more from this one.")
    writer.append("change", step)


@command
def sign_deeds(writer: Writer, statements: Sequence[Countersignature]) -> None:
    log_signatures(writer, statements)


def log_signatures(writer: Writer, statements: Sequence[Countersignature]) -> None:
    """One event for each audience, or a signature that all may read would tell whose the others are."""
    me = _signer(writer)
    signed: dict[Audience, list[Signed]] = {}
    for position, key, genuine, signature in {each.event: each for each in statements}.values():
        row = _DEED.first(writer.con, {"build": writer.build(STORY), "position": position})
        if row is None or row[0] != me or not writer.reader.sees(row[1]):
            raise Refused(f"Entry {position} isn't something of yours that can be signed.")
        _, to, signer, was_genuine = row
        part = Signed(to, me, key, position, genuine, signature)
        leaf = read_event(writer.con, writer.head, position).leaf
        refuse_for(signature_problem(writer.state.game, me, key, signature, part.message(leaf)))
        if signer is None:
            signed.setdefault(to, []).append(part)
        elif bool(was_genuine) != genuine:
            raise Refused(f"The log already has the opposite answer for entry {position}, and that stands.")
    for parts in signed.values():
        writer.append("change", *parts)


def refuse_for(problem: str) -> None:
    if problem:
        raise Refused(problem)


def _signer(writer: Writer) -> int:
    writer.require_admitted()
    if not writer.reader.member:
        raise Forbidden("Only this game's members can sign in it.")
    return writer.reader.member
