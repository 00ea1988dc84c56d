"""The component of progress clocks."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec import Struct

from rules.component import Component
from rules.offer import NUMBER, TITLE, Ask, Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.progress.clock import PROGRESS, held_clocks
from rules.table.progress.commands import has_room
from rules.table.progress.reading import clock_names, read_clock, read_tick
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.texts import Name, say


class ShownClock(Struct, frozen=True):
    name: str
    """As this reader's tags name it."""
    size: int
    filled: int
    thread: int
    audience: str


def shown_clocks(scene: Scene) -> list[ShownClock]:
    """Those that the scene's reader may see, oldest first."""
    return [
        ShownClock(name, clock.size, clock.filled, clock.thread, clock.audience)
        for clock, name in clock_names(scene).items()
    ]


class ProgressClocks(Component):
    partitions = (PROGRESS,)

    def __init__(self) -> None:
        self.verbs = {"clock": lambda reader: read_clock(reader, self.sizes(reader.table)), "tick": read_tick}

    def sizes(self, table: Table) -> tuple[int, ...]:
        """Those that are offered. A tag may give any other."""
        return 4, 6, 8

    def offers(self, menu: Menu) -> Iterator[Offer]:
        if menu.owed_only:
            return
        for clock, name in clock_names(menu.scene).items():
            # The name is spelled out already, so it mustn't be read as a phrase.
            offer, named = partial(Offer, "Clocks", thread=clock.thread), typed(name)
            if not clock.full:
                yield offer(f"Tick {name}", "tick", (named,), does="Fills one segment.")
            if clock.filled:
                yield offer(f"Take a tick off {name}", "tick", (named, "-1"), does="Empties one segment.")
            if clock.size - clock.filled > 1:
                yield offer(
                    f"Tick {name} by more",
                    "tick",
                    (named, NUMBER.but(label="Ticks", hint="")),
                    does="Fills as many segments as you say.",
                )
            if menu.gm:
                yield offer(
                    f"Remove {name}", "clock", ("remove", named), does="Takes the clock off the table."
                )
        if has_room(menu.table, menu.scene.sender.member):
            asks = TITLE.but(form='"{}"'), Ask("SIZE", "Segments", tuple(map(str, self.sizes(menu.table))))
            yield menu.offer(
                "Clocks",
                "Start a clock",
                "clock",
                *asks,
                does="Tracks something that is coming, in segments that all can see.",
            )
            if menu.gm:
                yield menu.offer(
                    "Clocks",
                    "Start a secret clock",
                    "secret clock",
                    *asks,
                    does="Tracks it where only the GMs see.",
                )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        return (say(clock.name) for clock in held_clocks(table))
