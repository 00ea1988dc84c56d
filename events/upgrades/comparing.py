"""Holds an old decision to today's rules. Its facts had other shapes, so it compares what they come to."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Any, cast

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from events.log.parts import Part, Planned, Thrown
from rules.audience import TABLE, Audience
from rules.state import Table
from rules.table.characters.appearing import APPEARED
from rules.table.conflicts.conflict import Choice, Conflict, TrackMoved
from rules.table.conflicts.state import CONFLICTS, held_conflicts
from rules.table.resources.balance import BALANCES
from rules.table.rolls.attempt import ATTEMPTS, CLOSED, REVISED, held_attempts
from rules.table.sheets.state import HOUSE, SHEETS
from rules.table.sheets.traits import Trait
from rules.table.turns.state import CLOCKS, ORDERS
from rules.texts import Name

_SEAL = re.compile(rb"(?<=seal:)\d+")

DICE = "dice"
"""No erratum may name this."""

Values = Callable[[Mapping[Audience, Any]], object]


def differences(logged: list[Part], decided: list[Part], as_logged: Table, as_decided: Table) -> set[str]:
    """Names each value that isn't what today's rules give, such as `conflicts.standing.owed`."""
    found = set(_in_start(logged, decided, whole=True))
    # A conflict that is over, or a roll that is closed, may be forgotten sooner or later than it once was.
    tables = as_logged, as_decided
    gone = {
        c.id
        for one, other in (tables, tables[::-1])
        for c in held_conflicts(one)
        if c.over and c.id not in _ids(other)
    }
    rolled = set.intersection(*({each.number for each in held_attempts(table)} for table in tables))
    # A system's file may say what its own partitions come to, and which of its choices weren't recorded.
    own = import_module(f"events.upgrades.{as_logged.system.key}")
    was_kept = getattr(own, "was_kept", lambda _: True)
    values = (
        _VALUES
        | getattr(own, "VALUES", {})
        | {
            CONFLICTS.name: lambda held: {
                n: _conflict(c, was_kept) for each in held.values() for n, c in each.items() if n not in gone
            },
            ATTEMPTS.name: lambda held: {
                n: replace(a, open=False, kept=False, dropped=a.dropped and "void")
                for each in held.values()
                for n, a in each.items()
                if a.waiting or n in rolled
            },
        }
    )
    for partition in as_logged.system.partitions:
        old, new = partition.held(as_logged), partition.held(as_decided)
        value = values.get(partition.name, dict)
        if old != new:
            found.update(_differing(partition.name, value(old), value(new)))
    return found


def _balances(held: Mapping[Audience, Any]) -> dict[tuple[Audience, Name], int]:
    return {
        (to, name): each.now for to, balances in held.items() for name, each in balances.items() if each.now
    }


def early_differences(
    logged: list[Part], decided: list[Part], passed: list[Table], so_far: Table
) -> set[str]:
    """For rules that stopped at something withheld. `passed` has each table that the log went through."""
    found = set(_in_start(logged, decided, whole=False))
    for partition in (BALANCES, SHEETS) if passed else ():
        new, *olds = (
            cast(dict[object, object], _VALUES[partition.name](partition.held(t))) for t in (so_far, *passed)
        )
        if any(all(old.get(key) != new.get(key) for old in olds) for key in {*new, *olds[0]}):
            found.add(partition.name)
    return found


def _in_start(logged: list[Part], decided: list[Part], *, whole: bool) -> Iterator[str]:
    """In a tag's step, or in its dice and its rolls."""
    theirs, ours = ([p for p in parts if isinstance(p, Planned | Thrown)] for parts in (logged, decided))
    match theirs, ours:
        case [Planned() as old], [Planned() as new]:
            for name in ("step", "rolls", "actor", "dice_to"):
                yield from _differing(name, getattr(old, name), getattr(new, name))
        case [Planned() as old], []:
            yield from ["step"] if whole and old.step else ()
        case [Thrown() as old], [Thrown() as new]:
            # What is withheld may have called for more dice, as a tie does.
            same = old.drawn == new.drawn
            if not same and (whole or old.drawn[: len(new.drawn)] != new.drawn):
                yield DICE
            if len(old.rolls) != len(new.rolls) and (whole or new.rolls):
                yield DICE
            for theirs_rolled, rolled in zip(old.rolls, new.rolls, strict=False):
                for name in ("value", "passed", "label"):
                    yield from _differing(f"roll.{name}", getattr(theirs_rolled, name), getattr(rolled, name))
                if same and (theirs_rolled.throws, theirs_rolled.faces) != (rolled.throws, rolled.faces):
                    yield DICE
            if whole and bool(old.lapsed) != bool(new.lapsed):
                yield "lapsed"
        case _:
            yield from [DICE] if ours or (whole and theirs) else ()


def _differing(name: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if type(old) is type(new) and isinstance(old, Struct):
        for field in old.__struct_fields__:
            yield from _differing(f"{name}.{field}", getattr(old, field), getattr(new, field))
    elif isinstance(old, dict) and isinstance(new, dict):
        old, new = ({_plain(key): value for key, value in each.items()} for each in (old, new))
        for key in old | new:
            yield from _differing(name, old.get(key), new.get(key))
    elif isinstance(old, tuple | list) and isinstance(new, tuple | list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _differing(name, *pair)
    elif _plain(old) != _plain(new):
        yield name


def _ids(table: Table) -> set[int]:
    return {each.id for each in held_conflicts(table)}


def _conflict(conflict: Conflict, was_kept: Callable[[Choice], bool]) -> object:
    harm = Counter[str]()
    for effect in conflict.standing.effects:
        harm[f"{effect.holder} {effect.resource}"] += effect.amount
    effects = {account: amount for account, amount in harm.items() if amount}
    choices = [each for each in conflict.choices if not isinstance(each, TrackMoved) and was_kept(each)]
    tracks = {f"{each.character} {each.name}": each for each in conflict.standing.tracks}
    return replace(
        conflict,
        standing=replace(
            conflict.standing, effects=cast(Any, effects), tracks=cast(Any, tracks), result=None
        ),
        closings=(),
        ending=cast(Any, bool(conflict.ending)),
        choices=tuple(map(_choice, choices)),
        seal=bool(conflict.seal),
    )


def _choice(choice: Choice) -> Choice:
    """Its reason or label was only in its sentence."""
    unkept = {"exchange", "reason", "label"}.intersection(choice.__struct_fields__)
    return replace(choice, **dict.fromkeys(unkept, 0))


def _trait(trait: Trait) -> bytes:
    """A copy had an id of its own, where it now has only a name."""
    return _plain(replace(trait, id=trait.name, renamed=""))


def _plain(value: object) -> bytes:
    """Seals were numbered otherwise."""
    return _SEAL.sub(b"", json.encode(to_builtins(value, str_keys=True), order="sorted"))


def _nothing(held: Mapping[Audience, Any]) -> None:
    """For what was not kept then."""


_VALUES: dict[str, Values] = {
    APPEARED.name: _nothing,
    CLOSED.name: _nothing,
    REVISED.name: _nothing,
    HOUSE.name: lambda held: sorted(map(_plain, held.get(TABLE, ()))),
    SHEETS.name: lambda held: {to: sorted(map(_trait, traits)) for to, traits in held.items()},
    BALANCES.name: _balances,
    CLOCKS.name: lambda held: {
        key: (c.period, c.timekeeper) for each in held.values() for key, c in each.items()
    },
    ORDERS.name: lambda held: {
        f"{to} {key}": [(o.verb, o.text, o.until) for o in orders]
        for to, each in held.items()
        for key, orders in each.items()
    },
    # A Firan Injury didn't name its roll.
    "injuries": lambda held: {to: sorted(each.words for each in own.values()) for to, own in held.items()},
}
