"""Today's code beside an earlier release. They take turns, so that a busy machine slows both alike."""

import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from statistics import median

from bench import report
from bench.baseline import floors
from bench.baseline.releases import VERSION, Release, releases
from bench.baseline.visitors import Cost, Visitors, visiting
from bench.sites import Workshop

Row = tuple[str, ...]
Server = Callable[[], AbstractContextManager[Visitors]]
ROUNDS = 7
LOADS = {
    "page": ("A signed-in thread page drawn anew, cycling through 100", Visitors.read_pages),
    "last-page": ("The last page, just after someone posts", Visitors.read_last_page),
    "posting": ("Posting with a roll, two clients, by the form", Visitors.post),
    "signing": (
        "The same as a browser's scripts do it: committed, opened and signed",
        Visitors.post_as_scripts_do,
    ),
    "cold-page": ("A page whose posts aren't remembered, cycling through 300", Visitors.read_forgotten_pages),
}
COMMANDS = ("replay", "verify")
ROWS = (*LOADS, *COMMANDS, "memory")


def run(shop: Workshop, wanted: Sequence[str] = ROWS) -> None:
    both = releases(shop)
    servers = [
        *(partial(visiting, release) for release in both),
        partial(floors.visiting_bare_site, shop.scratch),
    ]
    rows = _requests(servers, [name for name in LOADS if name in wanted])
    rows += _commands(both, [name for name in COMMANDS if name in wanted])
    if "memory" in wanted:
        old, new, floor = map(_memory, servers)
        sizes = report.mib(old), report.mib(new), f"{new / old:.2f} of it"
        least = f"{report.mib(floor)}, {floor / old:.2f} of it"
        rows.append(("Memory (PSS) of all of `rollbook serve` after load", *sizes, least, "", "", ""))
    heads = ["", VERSION, "Today", "Ratio", "Floor", f"CPU time, {VERSION}", "Today", "Ratio"]
    report.table(f"Beside release {VERSION}", heads, rows)


def _requests(servers: list[Server], names: list[str]) -> list[Row]:
    with ExitStack() as stack:
        sides = [stack.enter_context(server()) for server in servers if names]
        rows = []
        for what, load in map(LOADS.get, names):
            bursts = [partial(load, side) for side in sides if side.can(load)]
            _in_turns(bursts, rounds=1)  # To warm up.
            rows.append(_row(what, *_in_turns(bursts), shown=lambda seconds: f"{1 / seconds:,.0f}/s"))
        return rows


def _commands(both: list[Release], names: list[str]) -> list[Row]:
    """On a campaign of 50,000 events, start-up included."""
    sides = [_commands_of(release) for release in both if names]
    return [
        _row(f"`rollbook {name}`", *_in_turns([each for side in sides for each in side[name]], rounds=2))
        for name in names
    ]


def _commands_of(release: Release) -> dict[str, list[Callable[[], Cost]]]:
    """Today's are each followed by their floor."""
    env, played = release.copy("one_campaign")
    archive = f"{env['ROLLBOOK_DATA']}.jsonl"

    def cost(*arguments: str) -> Cost:
        began, before = time.perf_counter(), _cpu_of_children()
        subprocess.run([release.program, *arguments], env=env, cwd="/", stdout=subprocess.DEVNULL, check=True)
        return Cost(time.perf_counter() - began, _cpu_of_children() - before)

    cost("export", played.game, archive)
    commands = {
        "replay": [partial(cost, "replay", played.game)],
        "verify": [partial(cost, "verify", archive)],
    }
    if release.current:
        commands["replay"].append(partial(floors.replay, env, played.game))
        commands["verify"].append(partial(floors.verify, env, played.game, archive))
    return commands


def _cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _memory(server: Server) -> int:
    """With the others stopped, or they would share their libraries' pages."""
    with server() as visitors:
        for _, load in LOADS.values():
            if visitors.can(load):
                load(visitors)
        visitors.read_pages()
        return visitors.usage.memory()


def _in_turns(bursts: list[Callable[[], Cost]], rounds: int = ROUNDS) -> list[Cost]:
    """The median of each."""
    found = [[each() for each in bursts] for _ in range(rounds)]
    return [Cost(*map(median, zip(*side, strict=True))) for side in zip(*found, strict=True)]


def _row(
    what: str, old: Cost, new: Cost, floor: Cost | None = None, shown: Callable[[float], str] = report.ms
) -> Row:
    least = f"{shown(floor.time)}, {old.time / floor.time:.1f}x" if floor else ""
    times = shown(old.time), shown(new.time), f"{old.time / new.time:.2f}x"
    return what, *times, least, report.ms(old.cpu), report.ms(new.cpu), f"{old.cpu / new.cpu:.2f}x"
