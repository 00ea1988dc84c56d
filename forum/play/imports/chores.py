import time
from functools import partial

import sqlalchemy as sa

from events.site import Site
from events.workers.tasks import Chore
from forum.play.imports import files
from forum.play.imports.jobs import OVER, forget
from forum.play.imports.running import run_jobs
from forum.play.imports.tables import import_chunks, import_jobs

HOUR, DAY = 3600, 24 * 3600


def chores(site: Site) -> list[Chore]:
    return [
        # Apart, so that nobody's preview waits for somebody else's import.
        Chore("read_imports", 3, partial(run_jobs, site, "reading")),
        Chore("run_imports", 2, partial(run_jobs, site, "importing")),
        Chore("forget_imports", HOUR, partial(forget_abandoned, site)),
    ]


def forget_abandoned(site: Site) -> None:
    """One that a worker has yet to do is kept, however long that takes."""
    job, before = import_jobs.c, time.time() - DAY
    left = sa.select(job.id).where(job.changed < before, job.stage.not_in(("reading", "importing")))
    untidied = sa.select(job.id).where(job.stage.in_(OVER), sa.exists().where(import_chunks.c.job == job.id))
    with site.database.read() as con:
        abandoned, finished = con.scalars(left).all(), con.scalars(untidied).all()
    for each in abandoned:
        forget(site, each)
    for each in finished:
        files.drop_files(site, each)
    files.drop_old_copies(site, before)
