"""python -m tests.frozen.freeze: keeps this release's formats in a folder, for every later one to open.

It makes the folder anew, so run it last before a release, and never once that version is out. If it names a
type or a table that is missing, play it in `making`. The keys are made for the occasion, and guard nothing.
"""

import json
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import sqlalchemy as sa

from events.store.tables import games
from forum.hosting.backups.saving import back_up
from tests.frozen.contents import backed_up_tables, empty_tables, missing_types, writable_types
from tests.frozen.making.site import GM, played_site
from tests.frozen.reader import Reader


def freeze(folder, data):
    with played_site(data) as site:
        types, tables = writable_types(), backed_up_tables()
        if missing := [*missing_types(site, types), *empty_tables(site, tables)]:
            sys.exit(f"Nothing was frozen, since the site lacks {missing}.")
        with site.database.read() as con:
            ids = con.scalars(sa.select(games.c.id).order_by(games.c.id)).all()
        gm, expected = Reader(site, GM), {}
        for game in ids:
            expected[game] = {"gm": GM, "facts": gm.facts(game), "values": gm.values(game)}
            (folder / f"{game}.jsonl").write_bytes(gm.get(f"/api/games/{game}/export").data)
        back_up(site, folder / "backup.zip")
    shutil.rmtree(data / "queue", ignore_errors=True)
    shutil.make_archive(folder / "data", "zip", data)
    for name, recorded in (("expected", expected), ("contents", {"types": types, "tables": tables})):
        text = json.dumps(recorded, ensure_ascii=False)
        (folder / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
    (folder / ".gitattributes").write_text("* binary\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as data:
        freeze(Path(made), Path(data))
        kept = Path(__file__).parent / version("rollbook")
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(made, kept)
