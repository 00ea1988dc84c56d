"""A wiki of 500 pages, one of them long and much edited, through the app with no server."""

from itertools import count
from statistics import median

from bench import report
from bench.drawing import TRIES, timed
from bench.sites import Workshop, opened
from events.writing.page_text import edit_page
from events.writing.pages import make_page
from forum.app import create_app
from tests.support.logs import finish_work
from tests.support.people import Table
from tests.support.servers import environment


def run(shop: Workshop) -> None:
    with opened(environment(shop.scratch / "wiki")) as site:
        table = Table.of(create_app(site), "freeform")
        gm, ann, edits = table.gale.actor(table.game), table.ann, count()
        for number in range(500):
            make_page(gm, f"Place {number}", "A day's ride from [[Varn]].")
        long = "\n\n".join(f"Road {n} leads past the *salt* pans to [[Place {n}]]. " * 2 for n in range(400))
        page = make_page(gm, "Varn", long)
        for _ in range(200):
            edit_page(gm, page, f"{long}\n\nEdit {next(edits)}.")
        finish_work(site, table.game)
        path = f"/pages/{table.game}-{page}"

        def thread_after(text: str) -> None:
            ann.post(table.thread, text)
            ann.page(f"/threads/{table.thread}?page=last")

        deeds = {
            "The index": lambda: ann.page(f"/games/{table.game}/wiki"),
            f"A page of {len(long):,} characters and 800 links": lambda: ann.page(path),
            "Its history, of 200 versions": lambda: ann.page(f"{path}/history"),
            "Its 500 backlinks": lambda: ann.page(f"{path}/links"),
            "Posting and reading the thread, with no link": lambda: thread_after("To Varn."),
            "The same with a link": lambda: thread_after("To [[Varn]]."),
            "Saving the long page": lambda: edit_page(gm, page, f"{long}\n\nEdit {next(edits)}."),
            "Saving it with a new whisper": lambda: edit_page(
                gm, page, f"{long}\n\n[whisper GM]Secret {next(edits)}.[/whisper]"
            ),
        }
        rows = [(name, report.ms(median(timed(deed) for _ in range(TRIES)))) for name, deed in deeds.items()]
    report.table("A wiki", ["", f"Median of {TRIES}"], rows)
