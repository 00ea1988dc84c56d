import sys

import click

from forum.accounts import credentials
from forum.accounts.accounts import account_named, add_account
from forum.hosting.startup import open_site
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
def token(name: str) -> None:
    """Print a new API token for an account."""
    site = open_site()
    account = account_named(site, name)
    if account is None:
        raise Refused(f"There is no account named {name}.")
    click.echo(credentials.issue(site, account, "token"))
