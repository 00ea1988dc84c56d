"""The `rollbook` command. Each subcommand is a module here, imported only when it is used."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from events.errors import CannotStart
from rules.refusal import Refused


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in iter_modules(__path__))
        return [name.replace("_", "-") for name in names if not name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # What an import makes stays, and nearly all that a request makes is freed with no collection.
        gc.set_threshold(10_000)
        with _told_plainly():
            return super().invoke(ctx)


@contextmanager
def _told_plainly() -> Iterator[None]:
    """What is no fault of the program's gets a sentence and the status 2, and no traceback."""
    try:
        yield
    except (Refused, CannotStart) as error:
        click.echo(str(error), err=True)
        raise click.exceptions.Exit(2) from None
    except (click.ClickException, click.Abort, click.exceptions.Exit):
        raise
    except Exception as error:
        # SQLAlchemy is slow to import, and some commands never need it.
        from sqlalchemy.exc import OperationalError

        if not isinstance(error, OperationalError):
            raise
        cause = str(error.orig).partition("\n")[0]
        click.echo(f"The database failed before this was done: {cause}", err=True)
        raise click.exceptions.Exit(2) from None


@click.group("rollbook", cls=_Commands)
@click.version_option(package_name="rollbook")
def main() -> None:
    """A play-by-post forum whose dice anyone can audit."""
