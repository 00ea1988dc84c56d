"""From the text of a tag to the rolls that it asks for."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec import Struct

from rules.dice.canonical import spell
from rules.dice.finding import FoundRoll, rolls_in
from rules.dice.limits import MOST_FIRST_DICE, MOST_ROLLS
from rules.dice.post_limits import TOO_MANY_ROLLS, check_load
from rules.dice.ranges import range_of
from rules.dice.scanner import Misread, Scanner
from rules.dice.sheet_values import SheetValues
from rules.dice.terms import TOO_MANY_DICE
from rules.dice.tree import Term, terms_in
from rules.refusal import Refused

_MOST_REPAIRS = 6
"""How many faults one fix may mend. Each costs another reading of the tag."""
_LONGEST_REMEMBERED = 100


class Request(Struct, frozen=True):
    formula: str
    """Canonical ASCII, with sheet values substituted and the target included."""
    label: str = ""
    mode: str = ""
    values: tuple[tuple[str, int], ...] = ()
    target: int | None = None
    """To reach or, where `rolls_under` says so of the formula, to stay under."""
    pool: int | None = None
    """N, where the expression is exactly `Nd6`, and doesn't roll under."""
    padded_pool: int | None = None
    """N, where it is one unmodified `Nd6` with arithmetic around it."""


def read_rolls(
    text: str, *, label: str = "", values: Mapping[str, int] = {}, modes: Collection[str] = ()
) -> tuple[Request, ...]:
    """The rolls in `text`, which is what follows `[roll `.

    `label` comes from `[roll=Attack]`, `values` are the sheet's numbers, and `modes` are words that may
    stand before an expression. Every fix of a refusal is a whole tag that reads.
    """
    if label or values or modes or len(text) > _LONGEST_REMEMBERED:
        return read_scanned(Scanner(text), label=label, values=values, modes=modes)
    return _read_bare(text)


@lru_cache(maxsize=1024)
def _read_bare(text: str) -> tuple[Request, ...]:
    """Cached, because every attack reads its check and its damage."""
    return read_scanned(Scanner(text), values={})


def read_scanned(
    scanner: Scanner, *, label: str = "", values: Mapping[str, int], modes: Collection[str] = ()
) -> tuple[Request, ...]:
    try:
        return _read(scanner, label, values, modes)
    except Misread as fault:
        repaired = (_repair(rewrite, choice, values, modes) for choice, rewrite in enumerate(fault.rewrites))
        fixes = dict.fromkeys(filter(None, repaired))
        tags = (f"[roll={label}]{fix}[/roll]" if label else f"[roll {fix}]" for fix in fixes)
        raise Refused(fault.message, *tags) from None


def _repair(text: str, choice: int, values: Mapping[str, int], modes: Collection[str]) -> str | None:
    """`text` once it reads. A further fault is mended by the same choice, so `>` keeps one meaning."""
    for _ in range(_MOST_REPAIRS):
        try:
            _read(Scanner(text), "", values, modes)
        except Refused as fault:
            if not isinstance(fault, Misread) or not fault.rewrites:
                return None
            text = fault.rewrites[choice if choice < len(fault.rewrites) else 0]
        else:
            return text
    return None


def _read(
    scanner: Scanner, label: str, values: Mapping[str, int], modes: Collection[str]
) -> tuple[Request, ...]:
    requests: list[Request] = []
    dice = 0
    for found in rolls_in(scanner, SheetValues(values), modes):
        dice += found.times * sum(term.count for term in terms_in(found.formula.expression))
        if dice > MOST_FIRST_DICE:
            raise Refused(TOO_MANY_DICE)
        range_of(found.formula.expression)
        requests += [_request(found, label)] * found.times
        if len(requests) > MOST_ROLLS:
            raise Refused(TOO_MANY_ROLLS)
    check_load([request.formula for request in requests])
    return tuple(requests)


def _request(found: FoundRoll, label: str) -> Request:
    expression = found.formula.expression
    first, *others = terms_in(expression)
    bare = not others and first == Term(first.count, 6) and not found.formula.under
    sixes = first.count if bare else None
    return Request(
        formula=spell(found.formula),
        label=": ".join(filter(None, (label.strip(), *found.labels))),
        mode=found.mode,
        values=found.values,
        target=found.formula.target,
        pool=sixes if expression is first else None,
        padded_pool=None if expression is first else sixes,
    )
