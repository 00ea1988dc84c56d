"""The workers' round of audits: requested games first, then whichever has waited longest."""

import logging
import time
from collections.abc import Callable
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import json

from events.audit.database import audit_game
from events.audit.findings import Report, Wrong
from events.audit.origins import KeptCheckpoint
from events.audit.tables import audits
from events.log.hashing import enc
from events.site import Site
from events.store.database import insert_new
from events.store.states import code_stamp
from events.store.tables import games

logger = logging.getLogger(__name__)

EVERY = 24 * 3600
RETRY = 3600
"""Seconds until a game is tried again if its audit never finished, so that it can't hold up the others."""
LEASE = 300
SOONEST_AGAIN = 60
"""A request waits this long after the game's last audit."""

Alarm = Callable[[sa.Connection, str], object]
"""Given the game, in the transaction that records a new problem."""


class Audit(NamedTuple):
    game: str
    waiting: bool
    """One is requested or running."""
    finished: int
    problem: str
    report: Report | None


def latest_audit(con: sa.Connection, game: str) -> Audit:
    found = _read(con, audits.c.game == game)
    return found[0] if found else Audit(game, False, 0, "", None)


def failed_audits(con: sa.Connection) -> list[Audit]:
    return _read(con, audits.c.problem.is_not(None))


def request_audit(con: sa.Connection, game: str) -> None:
    now = int(time.time())
    _enrol(con, game, now)
    due = sa.case((audits.c.finished > now - SOONEST_AGAIN, audits.c.finished + SOONEST_AGAIN), else_=now)
    con.execute(
        audits.update().where(audits.c.game == game, ~audits.c.requested).values(requested=True, due=due)
    )


def audit_next(site: Site, alarm: Alarm) -> bool:
    """Audits one game. False if none is due."""
    now = int(time.time())
    free = sa.and_(audits.c.due <= now, audits.c.claimed < now)
    with site.database.read() as con:
        unknown = sa.select(games.c.id).where(
            games.c.size > 0, ~sa.exists().where(audits.c.game == games.c.id)
        )
        new = con.scalars(unknown.limit(500)).all()
        # A request jumps only a day of the queue, so that no stream of them can starve the round.
        turn = audits.c.due - sa.case((audits.c.requested, EVERY), else_=0)
        game = con.scalar(sa.select(audits.c.game).where(free).order_by(turn).limit(1))
    if not new and game is None:
        return False
    with site.database.write() as con:
        for each in new:
            _enrol(con, each, now)
        claim = audits.update().values(claimed=now + LEASE, due=now + RETRY, requested=False)
        row = con.execute(claim.where(audits.c.game == game, free).returning(audits)).first()
    if row:
        _run(site, row, alarm)
    return True


def _run(site: Site, row: sa.Row[tuple[object, ...]], alarm: Alarm) -> None:
    lease = row.claimed

    def change(con: sa.Connection, **values: object) -> bool:
        mine = audits.update().where(audits.c.game == row.game, audits.c.claimed == lease)
        return bool(con.execute(mine.values(values)).rowcount)

    def alive() -> None:
        nonlocal lease
        if lease - (now := int(time.time())) < LEASE // 2:
            with site.database.write() as con:
                lease = now + LEASE if change(con, claimed=now + LEASE) else lease

    kept = [KeptCheckpoint("the last sound audit", row.size, row.root)] if row.size else []
    found: dict[str, object]
    try:
        report, tree = audit_game(site, row.game, kept, alive, _vouched_report(site, row))
        encoded = json.encode(report)
        found = {"problem": None, "report": encoded, "size": tree.size, "root": tree.root()}
        found["voucher"] = _voucher(site, tree.root(), encoded)
    except Wrong as wrong:
        found = {"problem": str(wrong), "report": None}
    except (sa.exc.OperationalError, sa.exc.TimeoutError, OSError, MemoryError):
        raise
    except Exception:
        logger.exception("The audit of game %s failed.", row.game)
        found = {"problem": "The audit itself failed. The cause is in the server's output.", "report": None}
    now = int(time.time())
    due = sa.case((audits.c.requested, now + SOONEST_AGAIN), else_=now + EVERY)
    with site.database.write() as con:
        if change(con, claimed=0, finished=now, due=due, **found) and found["problem"] not in (
            None,
            row.problem,
        ):
            logger.error("Game %s fails its audit. %s", row.game, found["problem"])
            alarm(con, row.game)


def _voucher(site: Site, root: bytes, report: bytes) -> bytes:
    """Signed, so that whoever can write to the database can't excuse a log from the rules."""
    return site.signer.sign_message(enc(b"pbp1/audited", code_stamp().encode(), root, report))


def _vouched_report(site: Site, row: sa.Row[tuple[object, ...]]) -> Report | None:
    """The last audit's, if that was sound and this very code made it."""
    if not (row.report and row.root and row.voucher == _voucher(site, row.root, row.report)):
        return None
    report = json.decode(row.report, type=Report)
    return report if report.events == row.size else None


def _enrol(con: sa.Connection, game: str, due: int) -> None:
    row = dict.fromkeys(audits.c.keys()) | {"game": game, "due": due, "requested": False, "claimed": 0}
    insert_new(con, audits, row)


def _read(con: sa.Connection, chosen: sa.ColumnElement[bool]) -> list[Audit]:
    return [
        Audit(
            row.game,
            row.requested or row.claimed > time.time(),
            row.finished or 0,
            row.problem or "",
            row.report and json.decode(row.report, type=Report),
        )
        for row in con.execute(sa.select(audits).where(chosen).order_by(audits.c.game))
    ]
