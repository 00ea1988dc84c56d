from contextlib import closing
from pathlib import Path
from typing import Any

import click

from events.errors import Forbidden, Missing, Rebuilding
from events.imports.bundle import open_bundle
from events.imports.summary import ImportOptions, asked_privacy
from events.transcripts import Choices
from events.writing.writer import Actor
from forum.hosting.cli._links import link_to
from forum.hosting.cli._progress import progress_bar
from forum.hosting.cli._signals import tidying_up
from forum.hosting.cli.export import game_in
from forum.hosting.running.startup import open_site
from forum.people.accounts.accounts import account_named
from forum.play.imports.files import scratch_folder
from forum.play.imports.running import import_bundle
from rules.refusal import Refused
from rules.wording import counted

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("import-thread")
@click.argument("game")
@click.argument("file", type=_FILE)
@click.option("--gm", metavar="NAME", required=True, help="The GM on whose word it is imported.")
@click.option("--pictures", type=_FILE, help="A zip of its pictures.")
@click.option("--title", default="", help="Of a new thread. By default, the file's own.")
@click.option(
    "--private/--open", default=None, help="Whether a new thread is for the GMs alone. By default, as it was."
)
@click.option(
    "--thread", type=click.IntRange(0), help="The number of a thread to add to, or 0 for a new one."
)
@click.option("--join", is_flag=True, help="Make a run of lines by one voice into one post.")
@click.option("--chat", default="", help="The id or name of a chat, if the file has several.")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="Of a CSV file's dates.")
@click.option("--zone", default="", help="Such as Europe/Paris, for times that have none. By default, UTC.")
@click.option("--encoding", default="", help="Such as cp1252, if a CSV file isn't in Unicode.")
def command(game: str, file: Path, gm: str, pictures: Path | None, **given: Any) -> None:
    """Import a Discord, Telegram, Discourse or CSV export into GAME, given by its id or its address.

    A longer export of the same thread adds only what is new. If this is cut off, run it again.
    """
    choices = Choices(given["chat"], given["date_order"] or "", given["zone"], given["encoding"])
    readers = asked_privacy(given["private"])
    options = ImportOptions(choices, given["title"], file.name, readers, given["thread"], given["join"])
    with tidying_up(), closing(open_site()) as site:
        if (account := account_named(site, gm)) is None:
            raise Refused(f"There is no account named {gm}.")
        actor = Actor(site, game_in(game), account.id)
        try:
            with (
                scratch_folder(site, 0) as scratch,
                open_bundle(file, pictures, scratch) as bundle,
                progress_bar("Importing") as progress,
            ):
                outcome = import_bundle(actor, bundle, options, progress)
        except (Missing, Forbidden):
            raise Refused(f"There is no game {game} of which {gm} is a GM.") from None
        except Rebuilding:
            raise Refused("That game is being rebuilt. Try again once `rollbook replay` has run.") from None
    for warning in outcome.warnings:
        click.echo(warning, err=True)
    address = link_to(site, f"/threads/{actor.game}-{outcome.thread}")
    click.echo(f"Added {counted(outcome.posts, 'post')} to {address}")
