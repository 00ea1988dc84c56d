import re
import tempfile
from contextlib import closing
from pathlib import Path

import click

from events.archive.export import write_archive
from events.disk import require_room
from events.errors import Missing, Rebuilding, Unreadable
from events.game.reader import Reader
from events.projections.story import STORY
from events.site import Site
from events.store.log import read_head
from events.view import GameView, open_view
from forum.hosting.cli._progress import progress_bar
from forum.hosting.cli._signals import tidying_up
from forum.hosting.running.startup import open_site
from forum.people.accounts.accounts import account_named
from rules.refusal import Refused


@click.command("export")
@click.argument("game")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--as", "name", metavar="NAME", help="Hold only what this account may see.")
def command(game: str, file: Path, name: str | None) -> None:
    """Write the archive of GAME, given by its id or its address, to FILE.

    Without --as it is whole, secrets and all, and can be imported on another site.
    """
    with tidying_up(), closing(open_site()) as site:
        try:
            size = _export(site, game_in(game), file, name)
        except Missing:
            whose = f" that {name} may read" if name else ""
            raise Refused(
                f"There is no game {game}{whose}. A game's id ends the address of its page."
            ) from None
        except Rebuilding:
            raise Refused("That game is being rebuilt. Try again once `rollbook replay` has run.") from None
        except Unreadable as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            raise Refused(f"{file} can't be written: {error.strerror}.") from None
    click.echo(f"Wrote {size:,} events to {file}.", err=True)


def game_in(typed: str) -> str:
    """The id in a game's id or address, or nothing."""
    found = re.fullmatch(r"(?:.*/games/)?([a-z2-7]{10})(?:[/?#].*)?", typed.strip().lower())
    return found[1] if found else ""


def _export(site: Site, game: str, file: Path, name: str | None) -> int:
    if name is not None:
        if (account := account_named(site, name)) is None:
            raise Refused(f"There is no account named {name}.")
        with open_view(site, game, account.id, STORY) as view:
            return _write(view, file)
    with site.database.read() as con:
        view = GameView(site, con, read_head(con, game), {}, "")
        if not view.state.size:
            raise Missing
        host = Reader.onlooker(view.state)
        host.gm = True
        return _write(view.seen_by(host), file)


def _write(view: GameView, file: Path) -> int:
    with progress_bar("Exporting") as progress:
        if file.exists() and not file.is_file():
            with file.open("wb") as pipe:
                write_archive(view, pipe, progress)
            return view.state.size
        # An earlier archive of that name stays until this one is complete.
        with tempfile.TemporaryDirectory(dir=file.resolve().parent) as folder:
            shares_disk = Path(folder).stat().st_dev == view.site.settings.data.stat().st_dev

            def advance(done: int, total: int) -> None:
                if shares_disk:
                    require_room(Path(folder), 0)
                progress(done, total)

            with (draft := Path(folder, "archive")).open("wb") as written:
                write_archive(view, written, advance)
            draft.replace(file.resolve())
    return view.state.size
