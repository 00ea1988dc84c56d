from contextlib import closing

import click

from events.workers.worker import run_worker
from forum.hosting.running.logs import start_logging
from forum.hosting.running.startup import all_chores, open_site


@click.command("worker")
@click.option("--no-timer", is_flag=True, help="Leave keeping time to `rollbook scheduler`.")
def command(no_timer: bool) -> None:
    """Run a Celery worker, which replays logs and does the timed work."""
    start_logging()
    with closing(open_site()) as site:
        run_worker(site, all_chores(site), timer=not no_timer)
