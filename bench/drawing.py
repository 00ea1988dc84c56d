"""Decks and random tables, at everyday sizes and at their limits, through the app with no server."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from bench import report
from bench.sites import Workshop, opened
from forum.app import create_app
from tests.support.cast import add_character
from tests.support.people import Table
from tests.support.servers import environment

TRIES = 5


def run(shop: Workshop) -> None:
    with opened(environment(shop.scratch / "drawing")) as site:
        table = Table.of(create_app(site), "freeform")
        gm, game = table.gale, f"/games/{table.game}"
        add_character(table, table.ann, "Mara")
        gm.api("POST", f"{game}/decks", name="Poker", pack="playing cards")
        gm.api("POST", f"{game}/decks", name="Large", cards=_lines(300, "Card {}"))
        gm.api("POST", f"{game}/tables", name="Loot", entries=_lines(100, "2d6 of thing {}"))
        gm.api("POST", f"{game}/tables", name="Echo", entries="[table Echo] " * 4)
        names = (f"Long {number}" for number in range(TRIES))

        def posting(text: str) -> Callable[[], object]:
            return lambda: gm.post(table.thread, text)

        deeds = {
            "A post with `[roll 1d20]`, to compare": posting("[roll 1d20]"),
            "Drawing a card": posting("[draw from Poker]"),
            "Dealing 5 cards": posting("[deal 5 from Poker to Mara]"),
            "Rolling on a table of 100 entries with dice": posting("[table Loot]"),
            "The thread's page, with those decks": lambda: table.ann.page(f"/threads/{table.thread}"),
            "Shuffling 300 cards and dealing them all": posting(
                "[shuffle all Large] [deal 300 Large to Mara]"
            ),
            "Saving a table of 1,000 entries": lambda: gm.api(
                "POST", f"{game}/tables", name=next(names), entries=_lines(1000, "Entry {}")
            ),
            "Rolling on it": posting('[table "Long 0"]'),
            "A roll that goes through 341 tables": posting("[table Echo]"),
            "`[roll 1d20]` again, in a game that holds all this": posting("[roll 1d20]"),
        }
        rows = [(name, report.ms(median(timed(deed) for _ in range(TRIES)))) for name, deed in deeds.items()]
    report.table("Cards and tables", ["", f"Median of {TRIES}"], rows)


def _lines(count: int, line: str) -> str:
    return "\n".join(map(line.format, range(count)))


def timed(deed: Callable[[], object]) -> float:
    began = perf_counter()
    deed()
    return perf_counter() - began
