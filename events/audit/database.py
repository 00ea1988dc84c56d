"""Audits a game as the database holds it: its log, and every column that repeats what the log says."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import sqlalchemy as sa

from events.audit.auditor import Auditor
from events.audit.findings import Report, Wrong
from events.audit.origins import KeptCheckpoint
from events.audit.replaying import compare_with_replay
from events.errors import Unreadable
from events.game.changes import Erased
from events.log.checkpoint import Checkpoint
from events.log.hashing import commit_secret
from events.log.merkle import Tree
from events.site import Site
from events.store.database import Database
from events.store.log import Head, event_batches, indexed, kind_of, read_head, read_stored
from events.store.tables import events, parts, pending_secrets

_PROSE = ("words", "prose", "picture")


def audit_game(
    site: Site,
    game: str,
    kept: Sequence[KeptCheckpoint] = (),
    alive: Callable[[], object] = lambda: None,
    earlier: Report | None = None,
) -> tuple[Report, Tree]:
    """Raises `Wrong`. Calls `alive` after every batch of events.

    `earlier` is this code's report on a log that is among `kept`. The rules aren't run on its events again.
    """
    # A connection of its own: one that had prepared statements would aim them past the replay's tables.
    database = Database(site.settings.database)
    try:
        with database.read() as con:
            head = read_head(con, game)
            report, last_erasure = _audit_what_is_new(site, con, head, kept, alive, earlier)
            compare_with_replay(con, head, last_erasure, alive)
            return report, head.tree
    except Unreadable as error:
        raise Wrong(error.position, "it is missing, or can't be replayed.") from None
    finally:
        database.engine.dispose()


def _audit_what_is_new(
    site: Site,
    con: sa.Connection,
    head: Head,
    kept: Sequence[KeptCheckpoint],
    alive: Callable[[], object],
    earlier: Report | None,
) -> tuple[Report, int]:
    """Starts over at any fault, to name the first. So too after an erasure, since only the rules can tell
    that a blank part was prose.
    """
    if earlier:
        with suppress(Wrong, Unreadable):
            report, last_erasure = _audit_log(site, con, head, kept, alive, judged=earlier.events)
            if last_erasure < earlier.events:
                report.add_rulings(earlier)
                return report, last_erasure
    return _audit_log(site, con, head, kept, alive)


def _audit_log(
    site: Site,
    con: sa.Connection,
    head: Head,
    kept: Sequence[KeptCheckpoint],
    alive: Callable[[], object],
    judged: int = 0,
) -> tuple[Report, int]:
    """Gives the position of the last erasure too."""
    auditor, last_erasure = Auditor(next(read_stored(con, head.id, 0, 1)), kept=kept, judged=judged), 0
    if (auditor.id, auditor.codec.system.key) != (head.id, head.codec.system.key):
        raise Wrong(0, "it opens another game, or a game of another system.")
    for batch in event_batches(con, head.id, 0, head.tree.size):
        start, stop = batch.start, batch.stop
        columns = iter(_span(con, events, head, start, stop, "hashes", "roll", "closes"))
        kinds = iter(_span(con, parts, head, start, stop, "number", "kind"))
        for stored in read_stored(con, head.id, start, stop):
            event = auditor.feed(stored)
            same = next(columns) == (auditor.hashes, *indexed(event))
            for index, (part, (number, kind)) in enumerate(zip(event.parts, kinds, strict=False)):
                same = same and number == index and (kind == kind_of(part) if part else kind in _PROSE)
            if not same:
                raise Wrong(event.position, "the database's index of it isn't what the log says.")
            if type(event.parts[0]) is Erased:
                last_erasure = event.position
        alive()
    signed = Checkpoint(auditor.game.origin, head.tree.size, head.tree.root())
    report = auditor.finish(site.signer.sign(signed))
    _check_head(con, head, auditor)
    return report, last_erasure


def _span(
    con: sa.Connection, table: sa.Table, head: Head, start: int, stop: int, *names: str
) -> list[tuple[object, ...]]:
    query = sa.select(*table.c[names]).where(
        table.c.game == head.id, table.c.position.between(start, stop - 1)
    )
    return [tuple(row) for row in con.execute(query.order_by(*table.primary_key)).all()]


def _check_head(con: sa.Connection, head: Head, auditor: Auditor) -> None:
    size = head.tree.size
    if con.scalar(sa.select(sa.exists().where(events.c.game == head.id, events.c.position >= size))):
        raise Wrong(size, "it lies past what the site gives as the log's end.")
    if head.tree != auditor.tree:
        raise Wrong(size - 1, "the game's head isn't that of this log.")
    query = sa.select(*pending_secrets.c["position", "secrets"]).where(pending_secrets.c.game == head.id)
    held = {position: joined for position, joined in con.execute(query)}  # noqa: C416
    for position, declared in auditor.open.items():
        joined = held.get(position, b"")
        commitments = [commit_secret(joined[at : at + 32]) for at in range(0, len(joined), 32)]
        if commitments != [stake.commitment for stake in declared.declaration.stakes]:
            raise Wrong(position, "the secrets kept for its pending roll aren't those that it commits to.")
