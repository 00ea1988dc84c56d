import math
import sys

import click

from events.site import Site
from forum.hosting.admin import people
from forum.hosting.cli._links import link_to
from forum.hosting.running.startup import open_site
from forum.people.accounts.accounts import account_named, add_account
from forum.people.profile.tokens import add_token
from forum.web.account import Account
from rules.refusal import Refused


@click.group("user")
def command() -> None:
    """Manage accounts."""


@command.command()
@click.argument("name")
@click.option("--admin", is_flag=True)
@click.option(
    "--password-stdin", is_flag=True, help="Read the password from the first line of standard input."
)
def add(name: str, admin: bool, password_stdin: bool) -> None:
    """Make an account."""
    if password_stdin:
        password = sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
    else:
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True)
    click.echo(f"Added {add_account(open_site(), name, password, admin=admin).name}.")


@command.command()
@click.argument("name")
@click.option("--label", default="Command line", show_default=True, help="Its name on the account's page.")
def token(name: str, label: str) -> None:
    """Print a new API token for an account."""
    click.echo(add_token(*_opened(name), label))


@command.command()
@click.argument("name")
def reset(name: str) -> None:
    """Print a link that sets a new password, once, within a day."""
    site, account = _opened(name)
    click.echo(link_to(site, people.reset_path(site, None, account)))


@command.command("remove-passkeys")
@click.argument("name")
def remove_passkeys(name: str) -> None:
    """Remove an account's passkeys and second factor, and end its sign-ins and API tokens."""
    site, account = _opened(name)
    people.remove_passkeys(site, None, account)
    click.echo(f"{account.name} can now sign in with their password alone.")


@command.command()
@click.argument("name")
@click.option("--remove", is_flag=True, help="Take it away instead.")
def admin(name: str, remove: bool) -> None:
    """Make an account an admin."""
    site, account = _opened(name)
    people.set_admin(site, None, account, on=not remove)
    click.echo(f"{account.name} is {'not' if remove else 'now'} an admin.")


@command.command()
@click.argument("name")
@click.option("--reason", required=True, help="Shown to them when they try to sign in.")
@click.option("--days", type=int, help="Without this, the ban has no end.")
def ban(name: str, reason: str, days: int | None) -> None:
    """Stop an account from signing in or using the API."""
    site, account = _opened(name)
    people.ban(site, None, account, reason, days)
    click.echo(f"Banned {account.name}.")


@command.command()
@click.argument("name")
def unban(name: str) -> None:
    """Lift a ban."""
    site, account = _opened(name)
    people.unban(site, None, account)
    click.echo(f"{account.name} can sign in again.")


@command.command()
@click.argument("name")
@click.confirmation_option(prompt="Erase this account's text in every game, for good?")
def delete(name: str) -> None:
    """Delete an account, and erase its text and pictures."""
    site, account = _opened(name)
    done = people.delete(site, None, account, math.inf)
    click.echo(f"Deleted {account.name}." + ("" if done else " The workers will finish the erasing."))


def _opened(name: str) -> tuple[Site, Account]:
    site = open_site()
    if (account := account_named(site, name)) is None:
        raise Refused(f"There is no account named {name}.")
    return site, account
