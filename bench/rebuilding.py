"""Reading and posting while `rollbook replay` rebuilds every game of the large site."""

import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import quantiles

from bench import report
from bench.client import Answer, member
from bench.prose import long_post
from bench.sites import Workshop, large_site
from tests.support.servers import ROLLBOOK, running

QUIET, PAUSE = 20, 0.03
"""Seconds of the quiet run, and between a client's requests. With no rest, the rebuild would starve."""


def run(shop: Workshop) -> None:
    env, games = shop.copy(large_site)
    thread, rng = games["campaign"].address, Random()
    with shop.serving(env) as server:
        reader, writer = member(server.url, 1), member(server.url, 2)
        asks = {
            "The thread page": lambda: reader.send("GET", f"{thread}?page=last"),
            "Posting": lambda: writer.send("POST", thread, {"text": f"{long_post(rng)}\n\n[roll 5d6]"}),
        }
        for seconds in (5, QUIET):
            end = time.monotonic() + seconds
            quiet = _during(asks, lambda end=end: time.monotonic() < end)
        with running(ROLLBOOK, "replay", env=env, stdout=subprocess.DEVNULL) as replay:
            busy = _during(asks, lambda: replay.poll() is None)
        assert replay.returncode == 0
    rows = []
    for what, before, during in zip(asks, quiet, busy, strict=True):
        calm, loaded = (quantiles([a.seconds for a in answers], n=100)[-1] for answers in (before, during))
        errors = f"{sum(answer.status >= 400 for answer in during)} of {len(during):,}"
        rows.append((what, errors, report.ms(calm), report.ms(loaded), report.times(loaded / calm)))
    heads = ["", "Errors", "Quiet p99", "Rebuilding p99", "Ratio"]
    report.table(f"While every game is rebuilt, which took {time.monotonic() - end:.0f} s", heads, rows)


def _during(asks: dict[str, Callable[[], Answer]], going: Callable[[], bool]) -> list[list[Answer]]:
    def keep_asking(ask: Callable[[], Answer]) -> list[Answer]:
        answers = []
        while going():
            answers.append(ask()._replace(body=b""))
            time.sleep(PAUSE)
        return answers

    with ThreadPoolExecutor() as pool:
        return list(pool.map(keep_asking, asks.values()))
