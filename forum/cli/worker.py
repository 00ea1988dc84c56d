import click

from events.workers.worker import run_worker
from forum.features import feature_modules
from forum.hosting.children import end_with
from forum.hosting.logs import start_logging
from forum.hosting.startup import open_site


@click.command("worker")
@click.option("--parent", type=int, hidden=True)
def command(parent: int | None) -> None:
    """Run a Celery worker, which replays logs and does the timed work."""
    if parent:
        end_with(parent)
    start_logging()
    site = open_site()
    run_worker(site, [chore for feature in feature_modules("chores") for chore in feature.chores(site)])
