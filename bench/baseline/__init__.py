"""Today's code beside an earlier release. They take turns, so that a busy machine slows both alike."""

import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import median

from bench import report
from bench.baseline.releases import VERSION, Release, releases
from bench.baseline.visitors import Cost, Visitors, visiting
from bench.sites import Workshop

Row = tuple[str, ...]
ROUNDS = 3
LOADS = {
    "page": ("A signed-in thread page drawn anew, cycling through 100", Visitors.read_pages),
    "last-page": ("The last page, just after someone posts", Visitors.read_last_page),
    "posting": ("Posting with a roll, two clients, by the form", Visitors.post),
    "signing": (
        "The same as a browser's scripts do it: committed, opened and signed",
        Visitors.post_as_scripts_do,
    ),
}
COMMANDS = ("replay", "verify")
ROWS = (*LOADS, *COMMANDS, "memory")


def run(shop: Workshop, wanted: Sequence[str] = ROWS) -> None:
    both = releases(shop)
    rows = _requests(both, [name for name in LOADS if name in wanted])
    rows += _commands(both, [name for name in COMMANDS if name in wanted])
    if "memory" in wanted:
        old, new = map(_memory, both)
        sizes = report.mib(old), report.mib(new), f"{new / old:.2f} of it"
        rows.append(("Memory (PSS) of all of `rollbook serve` after load", *sizes, "", "", ""))
    heads = ["", VERSION, "Today", "Ratio", f"CPU time, {VERSION}", "Today", "Ratio"]
    report.table(f"Beside release {VERSION}", heads, rows)


def _requests(both: list[Release], names: list[str]) -> list[Row]:
    with ExitStack() as stack:
        sides = [stack.enter_context(visiting(release)) for release in both if names]
        rows = []
        for what, load in map(LOADS.get, names):
            bursts = [partial(load, side) for side in sides]
            _in_turns(bursts, rounds=1)  # To warm up.
            rows.append(_row(what, *_in_turns(bursts), shown=lambda seconds: f"{1 / seconds:,.0f}/s"))
        return rows


def _commands(both: list[Release], names: list[str]) -> list[Row]:
    """On a campaign of 50,000 events, start-up included."""
    sides = [_commands_of(release) for release in both if names]
    return [
        _row(f"`rollbook {name}`", *_in_turns([side[name] for side in sides], rounds=2)) for name in names
    ]


def _commands_of(release: Release) -> dict[str, Callable[[], Cost]]:
    env, played = release.copy("one_campaign")
    archive = f"{env['ROLLBOOK_DATA']}.jsonl"

    def cost(*arguments: str) -> Cost:
        began, before = time.perf_counter(), _cpu_of_children()
        subprocess.run([release.program, *arguments], env=env, cwd="/", stdout=subprocess.DEVNULL, check=True)
        return Cost(time.perf_counter() - began, _cpu_of_children() - before)

    cost("export", played.game, archive)
    return {"replay": partial(cost, "replay", played.game), "verify": partial(cost, "verify", archive)}


def _cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _memory(release: Release) -> int:
    """With the other release stopped, or the two would share their libraries' pages."""
    with visiting(release) as visitors:
        for _, load in LOADS.values():
            load(visitors)
        visitors.read_pages()
        return visitors.usage.memory()


def _in_turns(bursts: list[Callable[[], Cost]], rounds: int = ROUNDS) -> list[Cost]:
    """The median of each."""
    found = [[each() for each in bursts] for _ in range(rounds)]
    return [Cost(*map(median, zip(*side, strict=True))) for side in zip(*found, strict=True)]


def _row(what: str, old: Cost, new: Cost, shown: Callable[[float], str] = report.ms) -> Row:
    times = shown(old.time), shown(new.time), f"{old.time / new.time:.2f}x"
    return what, *times, report.ms(old.cpu), report.ms(new.cpu), f"{old.cpu / new.cpu:.2f}x"
