"""500 games in play at once, on PostgreSQL and Redis, with two web processes, a worker and rate limits."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import median

import psutil

from bench import report
from bench.baseline.usage import Usage
from bench.commands import cost
from bench.crowd.following import lags, require_nothing_lost
from bench.crowd.tabs import CLIENTS, DEEDS, Crowd, Outcome, Tab
from bench.sites import Games, Workshop, crowded_site, opened, settle
from events.site import Site
from forum.app import create_app
from tests.support.servers import Postgres, environment, redis_server

GAMES, SECONDS, RESTING = 500, 30, 10
REQUESTS_A_MINUTE = 10
"""In each game. One of them is a post."""


def run(shop: Workshop) -> None:
    seeded, games = shop.kept(crowded_site, round(GAMES * shop.scale))
    cost(seeded, "backup", backup := shop.scratch / "crowd.zip")
    with Postgres(durable=True) as postgres, redis_server() as redis:
        env = environment(shop.scratch / "crowd", postgres.new_database(), redis, RATE_LIMITS="on")
        cost(env, "restore", backup)
        with opened(env) as site:
            settle(site)
        play(shop, env, games, postgres.pid)


def play(shop: Workshop, env: dict[str, str], games: Games, postgres: int) -> None:
    with opened(env) as site, shop.serving(env) as server:
        crowd, usage = Crowd(create_app(site), server.url, games), Usage(server.pid)
        pace = len(games) * REQUESTS_A_MINUTE / 60
        before = _cpu(usage, postgres)
        time.sleep(RESTING)
        resting = (
            f"{(now - was) / RESTING:.1%}" for was, now in zip(before, _cpu(usage, postgres), strict=True)
        )
        print("\nOf a core while nobody plays: web {}, worker {}, PostgreSQL {}".format(*resting))
        for title, rate in ((f"{pace:.0f} requests a second", pace), (f"{CLIENTS} clients flat out", None)):
            _time(f"{len(games)} games, {title}", site, crowd, rate, usage, postgres)
        require_nothing_lost(site, games, crowd.posted)
    played = len({each.game for each in crowd.posted})
    print(
        f"\nNothing is lost of {len(crowd.posted):,} posts in {played} games, and every log passes its audit."
    )


def _time(title: str, site: Site, crowd: Crowd, pace: float | None, usage: Usage, postgres: int) -> None:
    before = _cpu(usage, postgres)
    with lags(site, crowd.posted) as behind:
        outcomes = crowd.play(SECONDS, pace)
    web, worker, database = (now - was for was, now in zip(before, _cpu(usage, postgres), strict=True))
    rows = [_row(deed, [each for each in outcomes if each.deed == deed]) for deed in DEEDS]
    rows.append(_row("All", outcomes))
    rows += [(f"From a post to {name}", "", *_spread(seconds), "") for name, seconds in behind.items()]
    report.table(title, ["", "A second", "Median", "99th percentile", "Errors"], rows)
    posts = sum(DEEDS[each.deed][0] is Tab.post for each in outcomes)
    print(
        f"\nProcessor time for a request: web {report.ms(web / len(outcomes))}, "
        f"PostgreSQL {report.ms(database / len(outcomes))}. "
        f"The worker's for a post: {report.ms(worker / posts)}. "
        f"Memory (PSS) of `rollbook serve`: {report.mib(usage.memory())}."
    )


def _row(name: str, outcomes: list[Outcome]) -> tuple[str, ...]:
    errors = Counter(each.error for each in outcomes if each.error)
    told = ", ".join(f"{times} of {error}" for error, times in errors.items()) or "0"
    return name, f"{len(outcomes) / SECONDS:.1f}", *_spread([each.seconds for each in outcomes]), told


def _spread(seconds: Sequence[float]) -> tuple[str, str]:
    return report.ms(median(seconds)), report.ms(sorted(seconds)[len(seconds) * 99 // 100])


def _cpu(usage: Usage, postgres: int) -> tuple[float, float, float]:
    """Of the web processes, the worker and PostgreSQL, whose first process is charged for those that end."""
    first = psutil.Process(postgres)
    database = sum(first.cpu_times()[:4])
    for each in first.children():
        with suppress(psutil.NoSuchProcess):
            database += sum(each.cpu_times()[:2])
    return usage.web_cpu(), usage.cpu() - usage.web_cpu(), database
