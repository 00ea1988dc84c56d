import os
from contextlib import closing, nullcontext

import click

from events.workers.worker import run_worker
from forum.hosting.backups.staging import clear_leftovers
from forum.hosting.running.children import end_with, share_memory, supervised
from forum.hosting.running.loading import load_all, loaded_site
from forum.hosting.running.server import require_free, run_server
from forum.hosting.running.startup import all_chores
from forum.people.accounts.first_run import setup_code

port_option = click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@port_option
@click.option("--processes", type=click.IntRange(1), default=min(os.cpu_count() or 1, 2), show_default=True)
@click.option("--no-worker", is_flag=True, help="Leave replay to `rollbook worker`, run elsewhere.")
def command(host: str, port: int, processes: int, no_worker: bool) -> None:
    """Serve the forum, with a worker beside it."""
    require_free(host, port)
    site = loaded_site()
    address = site.settings.url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
    click.echo(f"Rollbook is at {address}, with its data in {site.settings.data}")
    if code := setup_code(site):
        click.echo(f"To make the admin's account, open {address}/setup/{code}")
    load_all()
    share_memory()
    with nullcontext() if no_worker else supervised(_work):
        run_server(host, port, processes)
    # A worker that is slow to stop is killed, which it may be in the middle of a large backup.
    clear_leftovers(site.settings)


def _work(parent: int) -> None:
    end_with(parent)
    os.nice(10)  # It shares its cores with the web server, for which people are waiting.
    with closing(loaded_site()) as site:
        run_worker(site, all_chores(site))
