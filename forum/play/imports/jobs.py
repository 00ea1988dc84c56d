"""An import, from its upload to its outcome. The pages and the API both call this."""

import time
from typing import IO, Any, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import json

from events.errors import Missing
from events.imports.casting import casting_of
from events.imports.importing import ImportOutcome
from events.imports.recording import require_importer
from events.imports.summary import FileSummary, ImportOptions, read_answered, require_thread, summary_of
from events.site import Site
from events.view import GameView, open_view
from events.writing.threads import checked_title, new_readers
from events.writing.writer import Actor
from forum.play.imports import files
from forum.play.imports.tables import import_chunks, import_jobs
from rules.refusal import Refused

ImportStage = Literal["uploading", "reading", "waiting", "importing", "done", "failed"]
OVER: tuple[ImportStage, ...] = ("done", "failed")

READ_AT_ONCE = 1_000_000
"""Bytes of an export that the request reads itself, sparing its sender the wait for a worker."""
MOST_OPEN, MOST_CHUNKS = 30, 500
"""An account that has either, in imports that aren't finished, can upload no more."""
_job = import_jobs.c


class ImportJob(NamedTuple):
    id: int
    game: str
    account: str
    stage: ImportStage
    options: ImportOptions
    outcome: ImportOutcome | None
    problem: str
    done: int
    total: int
    attempt: int

    @classmethod
    def of(cls, row: Any) -> "ImportJob":
        job = cls(*row)
        outcome = row.outcome and json.decode(row.outcome, type=ImportOutcome)
        return job._replace(options=json.decode(row.options, type=ImportOptions), outcome=outcome)


JOBS = sa.select(*(_job[name] for name in ImportJob._fields)).order_by(_job.id)


def upload(
    actor: Actor, export: IO[bytes], pictures: IO[bytes] | None, options: ImportOptions, *, preview: bool
) -> int:
    """Gives the job's id. Without `preview` it is imported as `options` say, and the rest is guessed."""
    site = actor.site
    _check(actor, options)
    with site.database.write() as con:
        mine = sa.select(sa.func.count()).where(_job.account == actor.account, _job.stage.not_in(OVER))
        chunks = con.execute(mine.where(import_chunks.c.job == _job.id)).scalar_one()
        if con.execute(mine).scalar_one() >= MOST_OPEN or chunks >= MOST_CHUNKS:
            raise Refused("You have too many imports that aren't finished. Finish or cancel one first.")
        row = {"game": actor.game, "account": actor.account, "options": json.encode(options)}
        job = int(con.execute(import_jobs.insert().returning(_job.id), row | _at("uploading")).scalar_one())
    try:
        if not (size := files.keep_file(site, job, "export", export)):
            raise Refused("No file was chosen, or it is empty.")
        size += files.keep_file(site, job, "pictures", pictures) if pictures else 0
        summary = _read_at_once(actor, job, options, preview=preview) if size <= READ_AT_ONCE else None
        stage: ImportStage = "waiting" if summary else "reading" if preview else "importing"
        _move(site, job, "uploading", stage, summary=summary and json.encode(summary))
    except BaseException:
        forget(site, job)
        raise
    return job


def set_options(actor: Actor, job: int, options: ImportOptions, stage: ImportStage) -> None:
    """To have the file read again, to keep the choices so far, or to import it."""
    _check(actor, options)
    _move(actor.site, job, "waiting", stage, options=json.encode(options), account=actor.account)


def cancel(actor: Actor, job: int) -> None:
    """Whatever it has logged stays hidden. A worker that has it stops at its next transaction."""
    with open_view(actor.site, actor.game, actor.account) as view:
        if find_job(view, job).stage == "done":
            raise Refused("This import is done, so it can't be cancelled.")
    forget(actor.site, job)


def forget(site: Site, job: int) -> None:
    with site.database.write() as con:
        con.execute(import_jobs.update().where(_job.id == job).values(_at("failed")))
    files.drop_files(site, job)
    with site.database.write() as con:
        con.execute(import_jobs.delete().where(_job.id == job))


def jobs_in(view: GameView) -> list[ImportJob]:
    view.require_gm()
    return [ImportJob.of(row) for row in view.con.execute(JOBS.where(_job.game == view.id))]


def find_job(view: GameView, job: int) -> ImportJob:
    view.require_gm()
    if (row := view.con.execute(JOBS.where(_job.game == view.id, _job.id == job)).first()) is None:
        raise Missing
    return ImportJob.of(row)


def summary_for(view: GameView, job: ImportJob) -> FileSummary:
    """Of one that is waiting."""
    return json.decode(
        view.con.execute(sa.select(_job.summary).where(_job.id == job.id)).scalar_one(), type=FileSummary
    )


def _read_at_once(actor: Actor, job: int, options: ImportOptions, *, preview: bool) -> FileSummary | None:
    """Refuses a bad file. One that was small only because it was zipped is left for the worker."""
    with files.kept_bundle(actor.site, job) as bundle:
        if bundle.export.stat().st_size > READ_AT_ONCE:
            return None
        if preview:
            return summary_of(actor, bundle, options)
        read_answered(bundle.export, options.choices)
        return None


def _check(actor: Actor, options: ImportOptions) -> None:
    with open_view(actor.site, actor.game, actor.account) as view:
        require_importer(view)
        require_thread(view, options)
        if options.readers:
            new_readers(view, options.readers)
        for part in set(options.parts.values()):
            casting_of(view, part)
    if options.title:
        checked_title(options.title)


def _at(stage: ImportStage) -> dict[str, Any]:
    return {"stage": stage, "changed": int(time.time()), "problem": ""} | dict.fromkeys(
        ("done", "total", "attempt", "alive"), 0
    )


def _move(site: Site, job: int, before: ImportStage, stage: ImportStage, **values: object) -> None:
    """A form that is sent twice finds it moved already."""
    with site.database.write() as con:
        con.execute(
            import_jobs.update().where(_job.id == job, _job.stage == before).values(_at(stage) | values)
        )
