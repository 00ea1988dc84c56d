"""A worker's side of an import. A job whose worker falls silent is taken up by the next to look."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from msgspec import json

from events.disk import DiskFull
from events.errors import Forbidden, Missing, Rebuilding
from events.imports.bundle import Bundle
from events.imports.importing import Importing, ImportOutcome
from events.imports.summary import ImportOptions, summary_of
from events.projections.story import STORY, count_posts
from events.site import Site
from events.workers.tasks import Stopping, stop_if_asked
from events.writing.writer import Actor, Writer
from forum.play.images.encoding import encode
from forum.play.imports import files
from forum.play.imports.jobs import JOBS, OVER, ImportJob
from forum.play.imports.tables import import_jobs
from forum.play.unread.marks import mark_read
from rules.refusal import Refused

logger = logging.getLogger(__name__)

SILENCE = 10
"""Seconds after which a job's worker is taken for dead."""
MOST_ATTEMPTS = 8

_job = import_jobs.c
_NOT_A_GM = "Whoever started this import is no longer a GM of the game."
_KEEPS_FAILING = "This import was cut off again and again. The site's log may say why."


class _Lost(Exception):
    """The job was cancelled, or another worker has it."""


def import_bundle(
    actor: Actor,
    bundle: Bundle,
    options: ImportOptions,
    progress: Callable[[int, int], object],
    finishing: Callable[[Writer, ImportOutcome], None] = lambda *_: None,
) -> ImportOutcome:
    """The members have read the posts where they were written, so none is unread."""

    def finish(writer: Writer, outcome: ImportOutcome) -> None:
        before = count_posts(writer.con, writer.build(STORY), outcome.thread)
        seated = (m.account for m in writer.state.game.members.values() if m.account and m.role != "gone")
        for account in sorted(seated):
            with suppress(Missing):
                mark_read(
                    writer.con, account, writer.id, {outcome.thread: [range(before, before + outcome.posts)]}
                )
        finishing(writer, outcome)

    return Importing(actor, options, encode, progress, finish).run(bundle)


def run_jobs(site: Site, stage: str) -> None:
    """Those that are `reading` or `importing`, one at a time."""
    while (job := _claim(site, stage)) and _Attempt(site, job).make():
        pass


def _claim(site: Site, stage: str) -> ImportJob | None:
    """The oldest of a game in which no other worker has one."""
    now, other = int(time.time()), import_jobs.alias()
    busy = sa.exists().where(other.c.game == _job.game, other.c.stage == stage, other.c.alive > now - SILENCE)
    with site.database.read() as con:
        row = con.execute(JOBS.where(_job.stage == stage, ~busy).limit(1)).first()
    if row is None:
        return None
    job = ImportJob.of(row)
    with site.database.write() as con:
        taken = con.execute(_change(job).values(attempt=job.attempt + 1, alive=now)).rowcount
    return job._replace(attempt=job.attempt + 1) if taken else None


def _change(job: ImportJob) -> sa.Update:
    return import_jobs.update().where(_job.id == job.id, _job.stage == job.stage, _job.attempt == job.attempt)


class _Attempt:
    def __init__(self, site: Site, job: ImportJob) -> None:
        self._site, self._job = site, job
        self._actor = Actor(site, job.game, job.account, alongside=lambda writer: self._save(writer.con))
        self._progress = {"done": job.done, "total": job.total}
        self._over = threading.Event()

    def make(self) -> bool:
        """False if the job is left for a later attempt."""
        pulse = threading.Thread(target=self._keep_alive, name="import", daemon=True)
        pulse.start()
        try:
            self._work()
        except _Lost:
            pass
        except (Refused, Forbidden, Missing, DiskFull) as refusal:
            with suppress(_Lost), self._site.database.write() as con:
                self._end(con, "failed", problem=_problem(refusal))
            self._tidy()
        except (Stopping, Rebuilding):
            with suppress(_Lost), self._site.database.write() as con:
                self._save(con, attempt=self._job.attempt - 1)
            return False
        except Exception:
            logger.exception("Import %d into game %s was cut off.", self._job.id, self._job.game)
            return False
        finally:
            self._over.set()
            pulse.join()
        return True

    def _work(self) -> None:
        job = self._job
        if job.attempt > MOST_ATTEMPTS:
            raise Refused(_KEEPS_FAILING)
        with files.kept_bundle(self._site, job.id) as bundle:
            if job.stage == "reading":
                summary = json.encode(summary_of(self._actor, bundle, job.options))
                with self._site.database.write() as con:
                    self._save(con, stage="waiting", summary=summary)
                return
            import_bundle(self._actor, bundle, job.options, self._advance, self._finish)
        self._tidy()

    def _advance(self, done: int, total: int) -> None:
        stop_if_asked()
        self._progress = {"done": done, "total": total}

    def _finish(self, writer: Writer, outcome: ImportOutcome) -> None:
        self._end(writer.con, "done", outcome=json.encode(outcome), done=self._progress["total"])

    def _end(self, con: sa.Connection, stage: str, **values: object) -> None:
        """Nothing of the file's text or names is kept."""
        options = json.encode(ImportOptions(file_name=self._job.options.file_name))
        self._save(con, stage=stage, summary=None, options=options, **values)

    def _tidy(self) -> None:
        with self._site.database.read() as con:
            stage = con.scalar(sa.select(_job.stage).where(_job.id == self._job.id))
        if stage in OVER:
            files.drop_files(self._site, self._job.id)

    def _save(self, con: sa.Connection, **values: Any) -> None:
        now = int(time.time())
        values = {"alive": now, "changed": now, **self._progress, **values}
        if not con.execute(_change(self._job), values).rowcount:
            raise _Lost

    def _keep_alive(self) -> None:
        """Through a long read, in which nothing else is written."""
        while not self._over.wait(SILENCE / 4):
            with suppress(_Lost, sa.exc.OperationalError), self._site.database.write() as con:
                self._save(con)


def _problem(refusal: Exception) -> str:
    if isinstance(refusal, DiskFull):
        return f"{refusal.strerror}."
    return refusal.message if isinstance(refusal, Refused) else _NOT_A_GM
