"""Counters, such as hit points and spell slots: never below zero, and never above a maximum."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.audience import Audience
from rules.dice.limits import LARGEST_TOTAL
from rules.freeform.character import fields_of
from rules.freeform.state import Freeform
from rules.freeform.template import COUNTER
from rules.moves import Entry, Fact
from rules.table.chain import Chain
from rules.table.sheets.secrets import readers, secrecy
from rules.table.sheets.traits import Traits, value_of
from rules.words import Phrase


class Counter(NamedTuple):
    holder: int
    kind: str
    name: Phrase
    most: int | None = None
    refilled_by: Phrase = ""

    @property
    def audience(self) -> Audience:
        return readers(self.holder, self.kind)

    def now(self, state: Freeform) -> int:
        if secrecy(self.kind):
            return state.secret_counts.get(self.holder, {}).get(f"{self.kind} {self.name}", 0)
        return state.balance(self.holder, self.name)


class CounterMoved(Fact[Freeform], frozen=True, tag="counter-moved/1"):
    """Logged even for no change, or an event's number of parts would tell that a hidden counter is empty."""

    holder: int
    kind: str
    name: Phrase
    change: int
    balance: int
    why: Phrase
    override: bool = False

    def evolve(self, state: Freeform) -> Freeform:
        if secrecy(self.kind):
            held = {**state.secret_counts.get(self.holder, {}), f"{self.kind} {self.name}": self.balance}
            return replace(state, secret_counts={**state.secret_counts, self.holder: held})
        held = {**state.resources.get(self.holder, {}), self.name: self.balance}
        return replace(state, resources={**state.resources, self.holder: held})

    def audience(self, before: Freeform) -> Audience:
        return readers(self.holder, self.kind)

    def tell(self, before: Freeform, after: Freeform) -> Entry:
        how = f"{self.balance - self.change} → {self.balance}" if self.change else f"still {self.balance}"
        text = f"{after.name(self.holder)}: {self.name} {how} ({self.why})."
        return Entry(text, self.holder, 0, self.name, self.change, self.balance, self.override)


def counters_of(state: Freeform, holder: int, traits: Traits | None = None) -> list[Counter]:
    traits = state.sheet(holder) if traits is None else traits
    return [
        Counter(holder, kind, name, value_of(traits, kind, name) or None, style)
        for kind, name, style in fields_of(state, traits, COUNTER)
    ]


def find_counter(state: Freeform, holder: int, kind: str, name: Phrase) -> Counter | None:
    return next((c for c in counters_of(state, holder) if (c.kind, c.name) == (kind, name)), None)


def move(chain: Chain[Freeform], counter: Counter, to: int, why: Phrase, override: bool = False) -> None:
    """Sets a counter as near to `to` as its limits allow."""
    balance = max(0, min(to, counter.most or LARGEST_TOTAL))
    change = balance - counter.now(chain.state)
    chain.add(CounterMoved(counter.holder, counter.kind, counter.name, change, balance, why, override))


def follow_maximums(chain: Chain[Freeform], holder: int, old: Traits | None) -> None:
    """A new counter starts full, and one whose maximum rises gains the difference."""
    state = chain.state
    before = {(c.kind, c.name): c for c in counters_of(state, holder, old)} if old is not None else {}
    after = {(c.kind, c.name): c for c in counters_of(state, holder)}
    gone = [counter for key, counter in before.items() if key not in after]
    new = [counter for key, counter in after.items() if key not in before]
    renamed = len(gone) == len(new) == 1 and (gone[0].kind, gone[0].most) == (new[0].kind, new[0].most)
    for counter in gone:
        if counter.now(state):
            move(chain, counter, 0, "renamed" if renamed else "removed from the sheet")
    for key, counter in after.items():
        was = before.get(key) or (gone[0] if renamed else None)
        held, had = (was.now(state), was.most) if was else (0, None)
        if counter.most:
            held = min(counter.most, held + max(0, counter.most - had) if had else held or counter.most)
        if held != counter.now(state):
            move(chain, counter, held, "a new maximum" if key in before else "new on the sheet")
