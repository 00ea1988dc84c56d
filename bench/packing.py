"""What full packs add to the pages that show them, and what a gift takes."""

from functools import partial

from bench import report
from bench.polling import timed
from bench.sites import Workshop, opened
from forum.app import create_app
from rules.table.items.amounts import MOST_IN_A_TAG
from rules.table.items.pack import MOST_KINDS
from tests.support.cast import add_character
from tests.support.people import Table
from tests.support.servers import environment


def run(shop: Workshop) -> None:
    with opened(environment(shop.scratch / "items")) as site:
        table = Table.of(create_app(site), "freeform")
        add_character(table, table.ann, "Mara")
        add_character(table, table.bo, "Tobin")
        table.gale.post(table.thread, "[give everyone 1,000 gold] [give stash 1,000 gold]")
        rows = [("1", *_times(table))]
        for first in range(1, MOST_KINDS, MOST_IN_A_TAG):
            gems = ", ".join(f'"Gem {n}"' for n in range(first, min(first + MOST_IN_A_TAG, MOST_KINDS)))
            for taker in ("everyone", "stash"):
                table.gale.post(table.thread, f"[give {taker} {gems}]")
        rows.append((str(MOST_KINDS), *_times(table)))
    headings = ["Kinds in each of three packs", "The thread", "The sheet", "Items", "A gift by the API"]
    report.table("Items, for a player", headings, rows)


def _times(table: Table) -> list[str]:
    pages = f"/threads/{table.thread}", f"/characters/{table.game}-1", f"/games/{table.game}/items"
    times = [timed(partial(table.ann.page, page)) for page in pages]
    give = partial(table.ann.request, "POST", f"/games/{table.game}/actions", tag="[give Tobin 1 gold]")
    assert give().status_code < 300
    return [*times, timed(give)]
