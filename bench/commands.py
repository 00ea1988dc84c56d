"""Times `rollbook` commands, start-up included, and watches their memory."""

import os
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from bench import report
from bench.sites import Workshop, large_site
from tests.support.people import PASSWORD
from tests.support.servers import ROLLBOOK, environment


class Cost(NamedTuple):
    seconds: float
    memory: int
    cpu: float
    """Of the largest process."""


def cost(env: dict[str, str], *arguments: object) -> Cost:
    began, sizes, used = time.perf_counter(), [0], _childrens_cpu()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    process = psutil.Popen([ROLLBOOK, *map(str, arguments)], env=env, text=True, **pipes)

    def watch() -> None:
        with suppress(psutil.Error):
            while True:
                sizes.append(process.memory_info().rss)
                with suppress(psutil.Error):
                    sizes.extend(child.memory_info().rss for child in process.children())
                time.sleep(0.05)

    threading.Thread(target=watch, daemon=True).start()
    _, errors = process.communicate(PASSWORD)
    assert process.returncode == 0, f"rollbook {arguments[0]}: {errors}"
    return Cost(time.perf_counter() - began, max(sizes), _childrens_cpu() - used)


def _childrens_cpu() -> float:
    """Of those that have ended."""
    return sum(os.times()[2:4])


def on_a_game(env: dict[str, str], game: str, empty: dict[str, str], scratch: Path) -> dict[str, Cost]:
    """`empty` is the site to import into."""
    archive = Path(tempfile.mkdtemp(dir=scratch), "game.jsonl")
    return {
        "rollbook replay": cost(env, "replay", game),
        "rollbook export": cost(env, "export", game, archive),
        "rollbook verify": cost(env, "verify", archive),
        "rollbook import": cost(empty, "import", archive),
    }


def run(shop: Workshop) -> None:
    """The commands that read a whole log, on campaigns of two sizes."""
    env, games = shop.copy(large_site)
    small, large = (
        on_a_game(env, games[name].game, environment(shop.scratch / name), shop.scratch)
        for name in ("tenth", "campaign")
    )
    rows = [
        (
            f"`{command}`",
            *(f"{report.ms(each.seconds)}, {report.mib(each.memory)}" for each in (before, large[command])),
            report.times(large[command].seconds / before.seconds),
        )
        for command, before in small.items()
    ]
    report.table("At ten times the size", ["", "10,000 events", "100,000 events", "Time"], rows)
