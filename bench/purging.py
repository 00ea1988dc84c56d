"""How long posts wait while erased text is purged from SQLite's files."""

import time
from pathlib import Path
from statistics import median

from bench import report
from bench.sites import Workshop, large_site, opened
from events.projections.purging import purge
from events.store.purges import owe_purge


def run(shop: Workshop) -> None:
    env, _ = shop.copy(large_site)
    seconds = []
    with opened(env) as site:
        for _try in range(3):
            with site.database.write() as con:
                owe_purge(con)
            began = time.monotonic()
            purge(site)
            seconds.append(time.monotonic() - began)
        size = Path(site.settings.database.database or "").stat().st_size
    report.table("A purge", ["Database", "Median of three"], [(report.mib(size), report.ms(median(seconds)))])
