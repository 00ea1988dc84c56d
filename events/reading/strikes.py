"""What an action did to each of its targets, in brief."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from events.view import GameView
from rules.moves import Entry
from rules.roll import Critical
from rules.wording import up_or_down


class SeenStrike(Struct, frozen=True):
    roll: int | None
    """The place, among its tag's rolls, of the one that decided it."""
    target: str
    save: str
    """What the target rolled, and against what. Empty for an attack."""
    band: str
    passed: bool
    amount: str
    balances: tuple[str, ...]
    """How the target's counters moved, for those who may see its sheet."""
    stale: bool = False
    """A ruling has since decided it again."""
    critical: Critical | None = None


def turns_last(told: list[Entry]) -> list[Entry]:
    """An action ends its turn before it lands, but whose turn it is now is the last thing to say."""
    if not any(entry.verdict for entry in told):
        return told
    return sorted(told, key=lambda entry: bool(entry.conflict and not entry.character))


def see_strikes(view: GameView, told: Sequence[Entry], first: int) -> tuple[tuple[SeenStrike, ...], set[int]]:
    """With the places in `told` of the entries that they stand for. `first` is its first roll's number."""
    struck = {at: entry for at, entry in enumerate(told) if entry.verdict}
    if not struck:
        return (), set()
    # Several blows at one target share its counters, whose whole change stands beside the last that lands.
    landed = [(entry.character, at) for at, entry in struck.items() if entry.verdict and entry.verdict.amount]
    last, blows = dict(landed), Counter(character for character, _ in landed)
    moved = {
        at: entry
        for at, entry in enumerate(told)
        if entry.resource and not entry.override and entry.character in last
    }
    stale = _decided_again(told, first)
    strikes = (
        SeenStrike(
            verdict.roll,
            *(view.phrase(verdict.target), view.phrase(verdict.save), view.phrase(verdict.band)),
            verdict.passed,
            view.phrase(verdict.amount),
            _balances(
                view,
                [each for each in moved.values() if last[each.character] == at],
                " in all" * (blows[entry.character] > 1),
            ),
            at in stale,
            Critical("", verdict.passed) if verdict.critical else None,
        )
        for at, entry in struck.items()
        if (verdict := entry.verdict)
    )
    return tuple(strikes), {*struck, *moved}


def unused_rolls(told: Sequence[Entry], first: int) -> set[int]:
    """By their places in the tag. The latest ruling on a strike has the last word on its rolls."""
    rulings = _decided_again(told, first)
    return {
        place
        for at, entry in enumerate(told)
        if entry.verdict
        for place in rulings.get(at, entry.verdict).unused
    }


def _decided_again(told: Sequence[Entry], first: int) -> dict[int, Entry]:
    """Each verdict's latest ruling, by its place in `told`. Of several blows at one target, a ruling
    decides only the one that it names."""
    by_roll = {(entry.character, entry.revisits): entry for entry in told if entry.revisits}
    if not by_roll:
        return {}
    by_target = {entry.character: entry for entry in told if entry.revisits}
    aimed = Counter(entry.character for entry in told if entry.verdict)
    return {
        at: ruling
        for at, entry in enumerate(told)
        if (verdict := entry.verdict)
        and (
            ruling := by_target.get(entry.character)
            if aimed[entry.character] == 1 or verdict.roll is None
            else by_roll.get((entry.character, first + verdict.roll))
        )
    }


def _balances(view: GameView, changes: Sequence[Entry], ending: str) -> tuple[str, ...]:
    before = {each.resource: each.balance - each.change for each in reversed(changes)}
    after = {each.resource: each.balance for each in changes}
    return tuple(
        f"{view.phrase(name)} {up_or_down(before[name], now)}{ending}" for name, now in after.items()
    )
