"""What polls add to a thread's page and to the home page, and what a vote takes."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from bench import report
from bench.sites import Workshop, opened
from forum.app import create_app
from rules.table.polls.voting import MOST_CHOICES, MOST_POLLS_EACH
from tests.support.people import Table
from tests.support.servers import environment

_LONG = ", ".join(f"Road {number}" for number in range(MOST_CHOICES))


def run(shop: Workshop) -> None:
    with opened(environment(shop.scratch / "polls")) as site:
        table = Table.of(create_app(site), "freeform")
        table.gale.post(table.thread, "The road forks.")
        rows = [("None", *_pages(table), "")]
        table.gale.post(table.thread, "[poll Which way? Left, Right, Back]")
        rows.append(("One, of 3 choices", *_pages(table), _vote(table)))
        table.bo.post(table.thread, f"[poll Which road? {_LONG}]" * MOST_POLLS_EACH)
        rows.append((f"{MOST_POLLS_EACH} more, of {MOST_CHOICES} choices", *_pages(table), _vote(table)))
    report.table("Polls, for a player", ["Open polls", "The thread", "Home", "A vote by the API"], rows)


def _pages(table: Table) -> tuple[str, str]:
    return timed(lambda: table.ann.page(f"/threads/{table.thread}")), timed(lambda: table.ann.page("/"))


def _vote(table: Table) -> str:
    return timed(lambda: table.ann.api("PUT", f"/games/{table.game}/polls/1/vote", choices=[1]))


def timed(request: Callable[[], object]) -> str:
    """The median of nine, with no server between."""
    times = []
    for _ in range(9):
        began = perf_counter()
        request()
        times.append(perf_counter() - began)
    return report.ms(median(times))
