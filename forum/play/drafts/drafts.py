"""Keeps one draft for each account and thread.

All of an account's devices post their next reply with the draft's idempotency key, so only one of them can.
The commit that posts it gives the draft a new key, and clears the text if the poster had seen it.
"""

import secrets
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.store.database import insert_new, upsert
from events.store.queries import Query
from events.writing.writer import Writer
from forum.play.drafts.merging import unposted
from forum.play.drafts.tables import drafts
from forum.play.drafts.versions import has_seen

LONGEST_VOICE = 200


class DraftSlot(NamedTuple):
    account: str
    game: str
    thread: int


class SavedDraft(NamedTuple):
    text: str = ""
    voice: str = ""
    key: str = ""
    version: str = ""
    overtaken_by: int = 0
    """A post of the same author's, made without sight of this text."""


_THEIRS = sa.select(*drafts.c[SavedDraft._fields]).where(
    *(drafts.c[name] == given(name) for name in DraftSlot._fields)
)
_READ, _LOCK = Query(_THEIRS), Query(_THEIRS.with_for_update())


def new_key() -> str:
    return secrets.token_urlsafe(12)


def read_draft(con: sa.Connection, slot: DraftSlot) -> SavedDraft:
    row = _READ.first(con, slot._asdict())
    return SavedDraft(*row) if row else SavedDraft(key=f"reply-{slot.account}-{slot.thread}")


def lock_draft(con: sa.Connection, slot: DraftSlot) -> SavedDraft:
    """Holds it until the transaction ends."""
    while not (row := _LOCK.first(con, slot._asdict())):
        insert_new(con, drafts, slot._asdict() | read_draft(con, slot)._asdict())
    return SavedDraft(*row)


def store_draft(con: sa.Connection, slot: DraftSlot, draft: SavedDraft) -> SavedDraft:
    upsert(con, drafts, [slot._asdict() | draft._asdict()])
    return draft


def end_draft(writer: Writer, thread: int, key: str, text: str, replaces: str | None) -> None:
    """`text` is being posted with `key`. Without `replaces`, the draft's own key stands for its text."""
    slot = DraftSlot(writer.account, writer.id, thread)
    if replaces is None and read_draft(writer.con, slot).key != key:
        return
    kept = lock_draft(writer.con, slot)
    left = "" if replaces is None or has_seen(replaces, kept.version) else unposted(kept.text, text)
    next_key = new_key() if key == kept.key else kept.key
    rest = SavedDraft(left, kept.voice, overtaken_by=writer.position) if left else SavedDraft()
    store_draft(writer.con, slot, rest._replace(key=next_key, version=kept.version))
