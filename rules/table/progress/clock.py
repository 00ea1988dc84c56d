"""A progress clock, and what happens to one. Each is kept with the audience of the tag that made it."""

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import TABLE, Audience
from rules.moves import Entry, Fact
from rules.state import Partition, Table
from rules.texts import NO_TEXT, Phrase, TextId, say
from rules.wording import labelled


class ProgressClock(Struct, frozen=True, omit_defaults=True):
    name: TextId
    """Also its id, which unlike a number in a series tells nothing of the clocks that are hidden."""
    size: int
    filled: int = 0
    maker: int = 0
    thread: int = 0
    """With none, it shows in every thread."""
    audience: Audience = TABLE

    @property
    def full(self) -> bool:
        return self.filled == self.size

    @property
    def worded(self) -> Phrase:
        return f"The clock “{say(self.name)}”"


HeldClocks = dict[TextId, ProgressClock]
PROGRESS: Partition[HeldClocks] = Partition("progress", HeldClocks, {})


def held_clocks(table: Table) -> list[ProgressClock]:
    """Oldest first."""
    every = (clock for held in PROGRESS.held(table).values() for clock in held.values())
    return sorted(every, key=lambda clock: clock.name)


class ProgressStarted(Fact, frozen=True, tag="progress-started/1"):
    partition = PROGRESS
    clock: ProgressClock
    label: TextId = NO_TEXT

    def changed(self, held: HeldClocks) -> HeldClocks:
        return {**held, self.clock.name: self.clock}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        clock = self.clock
        return Entry(labelled(f"{clock.worded} starts at {clock.filled} of {clock.size}", self.label))


class ProgressTicked(Fact, frozen=True, tag="progress-ticked/1"):
    partition = PROGRESS
    clock: TextId
    filled: int
    label: TextId = NO_TEXT

    def changed(self, held: HeldClocks) -> HeldClocks:
        return {**held, self.clock: replace(held[self.clock], filled=self.filled)}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        was, now = (PROGRESS.of(table, to)[self.clock] for table in (before, after))
        text = f"{now.worded} goes from {was.filled} to {now.filled} of {now.size}"
        return Entry(labelled(text + ", and is full" * now.full, self.label), notable=now.full)


class ProgressRemoved(Fact, frozen=True, tag="progress-removed/1"):
    partition = PROGRESS
    clock: TextId
    label: TextId = NO_TEXT

    def changed(self, held: HeldClocks) -> HeldClocks:
        return {name: clock for name, clock in held.items() if name != self.clock}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        clock = PROGRESS.of(before, to)[self.clock]
        return Entry(labelled(f"{clock.worded} is removed at {clock.filled} of {clock.size}", self.label))
