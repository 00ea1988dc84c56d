"""Seeds a site, unless it is there. Each release runs this with its own `bench`, so it uses what all have."""

import sys
from pathlib import Path

from bench import sites


def one_campaign(site, rng):
    return sites._community(site, rng, members=5, others=0, campaigns={"campaign": 50_000})


folder = Path(sys.argv[1])
seed = {"busy_thread": sites.busy_thread, "one_campaign": one_campaign}[sys.argv[2]]
sites.Workshop(folder, folder, None).kept(seed)
