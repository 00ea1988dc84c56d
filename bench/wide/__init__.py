"""Every page, API call and command, on a small site and a large one, on SQLite and on PostgreSQL."""

import secrets
import time

import click

from bench import report
from bench.baseline.usage import Usage
from bench.client import Client
from bench.commands import cost
from bench.sites import Played, Workshop, full_site, opened, settle, short_games
from bench.wide.crawl import Crawl
from bench.wide.errands import Errands
from bench.wide.features import Features
from bench.wide.stopwatch import Stopwatch, Timing
from bench.wide.subcommands import every_command, on_a_site, on_no_site, timed
from forum.app import create_app
from forum.people.accounts.first_run import setup_code
from tests.forum.notices.notifications.doing import mail_settings
from tests.forum.notices.notifications.mocks import mail_server, webhook_host
from tests.support.people import PASSWORD
from tests.support.push import push_service
from tests.support.routes import routes
from tests.support.servers import Postgres, environment

Times = dict[str, Timing]

SMALL, LARGE = 1000, 20_000
"""Events in the game that is crawled."""
_SETUP = "/setup/<code:code>"
"""Only an empty site has it."""


def run(shop: Workshop) -> None:
    sites: dict[str, Times] = {}
    archives = _archives(shop)
    with Postgres(durable=True) as postgres:
        for events in sorted({SMALL, max(SMALL, round(LARGE * shop.scale))}):
            env, games = shop.copy(full_site, events)
            backup, moved = shop.scratch / f"{events}.zip", _empty(shop, postgres.new_database())
            lite = sites[f"{events:,} events, SQLite"] = {"rollbook backup": timed(env, "backup", backup)}
            full = sites[f"{events:,}, PostgreSQL"] = {"rollbook restore": timed(moved, "restore", backup)}
            with opened(moved) as site:
                settle(site)
            for times, each, database in ((lite, env, ""), (full, moved, postgres.new_database())):
                times |= time_routes(shop, each, games["adventure"], archives)
                times |= on_a_site(shop, each, games["adventure"], _empty(shop, database))
    sites[next(iter(sites))] |= on_no_site(shop) | _first_run(shop)
    show(sites)
    _require_timed(set(every_command()), {name for times in sites.values() for name in times})


def time_routes(shop: Workshop, env: dict[str, str], played: Played, archives: list[bytes]) -> Times:
    with opened(env) as site, mail_server() as box, webhook_host() as channel, push_service() as service:
        more = {"URL": "http://localhost", "WEBHOOK_HOSTS": channel.origin, "PUSH_HOSTS": service.origin}
        settings = mail_settings(box) | {f"ROLLBOOK_{name}": value for name, value in more.items()}
        app, began = create_app(site), time.perf_counter()
        with shop.serving(env | settings) as server:
            started = Timing(time.perf_counter() - began, Usage(server.pid).cpu())
            # A passkey is made for a name, and not for an address.
            watch, url = Stopwatch(app, server.pid), server.url.replace("127.0.0.1", "localhost")
            crawl, every = Crawl(watch, url, played), [r for r in routes(app) if r.rule != _SETUP]
            crawl.time([route for route in every if route.method == "GET"])
            read = dict(watch.times)
            Errands(watch, site, url, played, box, f"{channel.origin}/hook").time(archives)
            Features(watch, url, played).time(service)
            crawl.time([route for route in every if route.method != "GET" and str(route) not in watch.times])
    _require_timed({*map(str, every)}, {*watch.times})
    return watch.times | read | {"rollbook serve": started}


def _first_run(shop: Workshop) -> Times:
    env = _empty(shop, "")
    with opened(env) as site, shop.serving(env) as server:
        watch, path = Stopwatch(create_app(site), server.pid), f"/setup/{setup_code(site)}"
        watch.send(host := Client(server.url, "", path), "GET", path)
        watch.send(host, "POST", path, username="host", password=PASSWORD)
    return watch.times


def _empty(shop: Workshop, database: str) -> dict[str, str]:
    return environment(shop.scratch / secrets.token_hex(4), database)


def _archives(shop: Workshop) -> list[bytes]:
    """Of two short games, from another site."""
    env, file = _empty(shop, ""), shop.scratch / "moving.jsonl"
    with opened(env) as site:
        games = short_games(site, 2)
    archives = []
    for game in games:
        cost(env, "export", game, file)
        archives.append(file.read_bytes())
        file.unlink()
    return archives


def _require_timed(wanted: set[str], found: set[str]) -> None:
    if untimed := sorted(wanted - found):
        raise click.ClickException("\n- ".join(["These were refused or never tried:", *untimed]))


def show(sites: dict[str, Times]) -> None:
    names = {name for times in sites.values() for name in times}
    worst = {name: max(times[name].cpu for times in sites.values() if name in times) for name in names}
    rows = [
        (f"`{name}`", *(_cell(times.get(name)) for times in sites.values()))
        for name in sorted(names, key=lambda name: -worst[name])
    ]
    report.table(
        "Everything, with Rollbook's processor time in brackets, costliest first", ["", *sites], rows
    )


def _cell(timing: Timing | None) -> str:
    return f"{report.ms(timing.seconds)} ({report.ms(timing.cpu)})" if timing else ""
