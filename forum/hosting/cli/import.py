from contextlib import closing
from typing import IO

import click

from events.archive.importing import import_archive
from forum.audit.archives.seats import store_link
from forum.hosting.cli._links import link_to
from forum.hosting.cli._progress import progress_bar
from forum.hosting.running.startup import open_site
from forum.people.accounts.accounts import account_named
from rules.refusal import Refused


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--gm", metavar="NAME", help="The account that takes the GM's place.")
def command(file: IO[bytes], gm: str | None) -> None:
    """Audit the whole archive in FILE, and bring its game to this site.

    Without --gm every seat is left empty, and the link that claims the GM's is printed.
    """
    with closing(open_site()) as site:
        account = None if gm is None else account_named(site, gm)
        if gm is not None and account is None:
            raise Refused(f"There is no account named {gm}. Make it with `rollbook user add`.")
        with progress_bar("Importing") as progress:
            seated = (account.id, account.name) if account else ("", "")
            imported = import_archive(site, file, *seated, progress, bounded=False)
        click.echo(
            f"Imported game {imported.game}: {imported.tree.size:,} events, {imported.report.rolls:,} rolls."
        )
        if account:
            address = link_to(site, f"/games/{imported.game}/archive")
            click.echo(f"{account.name} can hand out the other seats at {address}")
        else:
            with site.database.write() as con:
                code = store_link(con, imported.game, imported.taker)
            address = link_to(site, f"/seats/{code}")
            click.echo(f"Its GM takes their seat, and hands out the others, at {address}")
