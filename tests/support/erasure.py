"""What is left of a site after an erasure. Tests mark the words that must go with “telltale”."""

from io import BytesIO

from events.archive.verify import verify_archive
from events.audit.database import audit_game
from events.store.tables import metadata
from tests.support.logs import finish_work


def traces(site, *games):
    """The tables in which anything that was marked is still stored."""
    for game in games:
        finish_work(site, game)
    with site.database.read() as con:
        rows = {
            name: repr([*map(tuple, con.execute(table.select()))]) for name, table in metadata.tables.items()
        }
    return {name for name, text in rows.items() if "telltale" in text.lower()}


def assert_verifiable(table, reader):
    audit_game(table.site, table.game)
    assert (
        verify_archive(BytesIO(reader.request("GET", f"/games/{table.game}/export").data)).game == table.game
    )
