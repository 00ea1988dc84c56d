"""Times each `rollbook` command but `backup` and `restore`, with which the sites are moved."""

from collections.abc import Iterator

import click

from bench.commands import cost, on_a_game
from bench.sites import Played, Workshop
from bench.wide.features import export
from bench.wide.stopwatch import Timing
from forum.hosting.cli import main
from tests.rules.sheet_files.monsters import OLD

_ON_A_USER = {
    "add": "newcomer --password-stdin",
    "token": "newcomer",
    "reset": "newcomer",
    "admin": "newcomer",
    "remove-passkeys": "member4",
    "ban": "member4 --reason Rude.",
    "unban": "member4",
    "delete": "member4 --yes",
}
UNENDING = {"rollbook worker", "rollbook scheduler", "rollbook demo"}
"""These run until they are stopped. `crowd` times the worker, and the demo serves as `serve` does."""


def every_command(command: click.Command = main, name: str = "rollbook") -> Iterator[str]:
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from every_command(command.get_command(context, each) or command, f"{name} {each}")
    elif name not in UNENDING:
        yield name


def timed(env: dict[str, str], *arguments: object) -> Timing:
    spent = cost(env, *arguments)
    return Timing(spent.seconds, spent.cpu)


def on_no_site(shop: Workshop) -> dict[str, Timing]:
    (monster := shop.scratch / "monster.txt").write_text(OLD)
    asked = [("roll", "5d6"), ("odds", "4d6kh3"), ("sheet", monster)]
    return {f"rollbook {name}": timed({}, name, argument) for name, argument in asked}


def on_a_site(
    shop: Workshop, env: dict[str, str], played: Played, empty: dict[str, str]
) -> dict[str, Timing]:
    times = {
        name: Timing(c.seconds, c.cpu) for name, c in on_a_game(env, played.game, empty, shop.scratch).items()
    }
    (file := shop.scratch / "chat.json").write_bytes(export())
    times["rollbook import-thread"] = timed(
        env, "import-thread", played.game, file, "--gm", "member0", "--thread", 0
    )
    for name, arguments in _ON_A_USER.items():
        times[f"rollbook user {name}"] = timed(env, "user", name, *arguments.split())
    return times
