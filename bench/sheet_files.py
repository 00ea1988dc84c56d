"""Reading a monster, and showing its sheet before it is saved."""

import json
from collections.abc import Callable
from statistics import median
from time import process_time

from bench import report
from bench.sites import Workshop
from forum.play.sheet_files.uploads import sheets_in
from rules.freeform.importing.fitting import fit
from rules.freeform.importing.previewing import preview
from tests.rules.freeform.presets.tables import with_preset
from tests.rules.harness import GM
from tests.rules.sheet_files.monsters import OLD, RECORD


def run(shop: Workshop | None = None) -> None:
    game, (file,) = with_preset("5e"), sheets_in(OLD.encode())
    bestiary = json.dumps([RECORD | {"actions": RECORD["actions"] * 5}] * 400).encode()

    def show() -> None:
        scene = game.scene(GM)
        preview(scene, fit(scene, file, 0, file.name, (), npc=True), file)

    jobs: dict[str, Callable[[], object]] = {
        "Read a stat block": lambda: sheets_in(OLD.encode()),
        f"Read 400 monsters, in {len(bestiary) / 10**6:.1f} MB": lambda: sheets_in(bestiary),
        "Fit one to the preset, and draw its sheet": show,
    }
    rows = []
    for name, job in jobs.items():
        times = []
        for _try in range(5):
            began = process_time()
            job()
            times.append(process_time() - began)
        rows.append((name, report.ms(median(times))))
    report.table("Importing a monster", ["Job", "CPU time"], rows)
