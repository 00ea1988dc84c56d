import os
import platform
import shutil
import sqlite3
import tempfile
from functools import partial
from pathlib import Path

import click

from bench import (
    ageing,
    baseline,
    checking,
    commands,
    crowd,
    drawing,
    fights,
    importing,
    mapping,
    odds,
    packing,
    phone,
    polling,
    purging,
    rebuilding,
    replaying,
    serving,
    sheet_files,
    wide,
    wiki,
)
from bench.peers import Peers
from bench.sites import Workshop

PARTS = {
    each.__name__.removeprefix("bench."): each.run
    for each in (
        baseline,
        serving,
        replaying,
        ageing,
        rebuilding,
        purging,
        commands,
        wide,
        crowd,
        checking,
        phone,
        fights,
        drawing,
        odds,
        mapping,
        polling,
        sheet_files,
        wiki,
        packing,
        importing,
    )
}
SINGLE_ROWS = {f"baseline:{row}": partial(baseline.run, wanted=[row]) for row in baseline.ROWS}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS, *SINGLE_ROWS]))
@click.option("--folder", type=click.Path(path_type=Path), default=".bench", help="Needs 8 GB of disk.")
@click.option("--uv", default="uv", help="The program that installs the peers.")
@click.option("--python", default="3.12", help="The peers' Python, which must be 3.12 or newer.")
@click.option("--scale", default=1.0, help="Multiplies the sizes of `wide` and `crowd`.")
def main(parts: tuple[str, ...], folder: Path, uv: str, python: str, scale: float) -> None:
    """Time PARTS, or everything. The first run installs the peers and seeds the sites, and keeps both."""
    if not shutil.which("wrk"):
        raise click.ClickException("The load generator wrk isn't installed.")
    (folder := folder.resolve()).mkdir(parents=True, exist_ok=True)
    peers = Peers(folder, uv, python)
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            (PARTS | SINGLE_ROWS)[part](Workshop(folder, Path(scratch), peers, scale))


main()
