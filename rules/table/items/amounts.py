"""A list of things as people type it: `2 potions, the rope and 1,000gp`. It knows nothing of any pack."""

import re
from collections.abc import Callable

from msgspec import Struct

from rules.names import plain, quoted
from rules.refusal import Refused
from rules.table.items.naming import COINS, kind_of
from rules.table.tags.cursor import LARGEST_NUMBER

MOST_IN_A_TAG = 50
_MOST_PIECES_IN_A_NAME = 4

_SPELT = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: count for count, word in enumerate(_SPELT.split(), 1)} | {
    "a dozen": 12,
    "twenty": 20,
    "fifty": 50,
    "a hundred": 100,
    "a thousand": 1000,
    "a": 1,
    "an": 1,
    "another": 1,
}
_NUMBER = r"(?P<count>[0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)"
_COIN = f"(?:[pgesc]ps?|{'|'.join(COINS)})"
_UNIT = r"(?:ft|feet|foot|m|lbs?|oz|kg)\b"
_OWN = "(?:the|my|our|his|her|their)"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"(?P<all>all)(?: of)? (?:{_OWN} )?(?P<name>.+)",
        rf"(?:{_OWN} |x ?)?{_NUMBER}"
        rf"(?: ?[x*] | ?\*| (?!{_UNIT})(?:more |of {_OWN} )?|(?={_COIN}$))(?P<name>.+)",
        rf"(?:{_OWN} )?(?P<name>.+?)(?: x ?| ?\* ?){_NUMBER}",
        rf"(?:{_OWN} )?(?P<name>.+?) ?\((?:x ?)?{_NUMBER}\)",
        rf"(?P<name>[a-z]+) {_NUMBER}(?P<coin>)",
        rf"(?P<word>{'|'.join(_WORDS)}) (?:more |of {_OWN} )?(?P<name>.+)",
        rf"(?P<the>{_OWN} )?(?P<name>.+)",
    )
]
_KEPT_WHOLE = r'"[^"]*"|\([^()]*\)'
_SEPARATOR = re.compile(
    rf"{_KEPT_WHOLE}|(?P<gap>(?:;|,(?![0-9]{{3}}(?![0-9]))|(?<![0-9]),) ?(?:and )?| (?:and|&|\+|plus) "
    r"|(?:(?<=[0-9 ][pgesc]p)) (?=[0-9]))",
    re.I,
)


class ItemAmount(Struct, frozen=True):
    typed: str
    name: str
    count: int | None = None
    all: bool = False
    definite: bool = False
    """As in `the rope`."""
    exact: bool = False
    """Its name is in quotation marks."""
    joined: bool = False
    """Only an `and` parts it from the one before, so that the two may be one name."""


def amounts_in(text: str, is_known: Callable[[str], bool]) -> list[ItemAmount]:
    """A name that `is_known` may hold a comma or an `and`, or begin with a number."""
    text = " ".join(text.split())
    gaps = [found for found in _SEPARATOR.finditer(_signs(text)) if found["gap"]]
    if len(gaps) >= MOST_IN_A_TAG:
        raise Refused(f"A tag can list {MOST_IN_A_TAG} things at most.")
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
    is_list = any(gap[0][0] in ",;" for gap in gaps)
    amounts, at = list[ItemAmount](), 0
    while at < len(starts):
        spans = range(min(at + _MOST_PIECES_IN_A_NAME, len(ends)) - 1, at - 1, -1)
        readings = [
            (last, each) for last in spans for each in _readings(text[starts[at] : ends[last]].strip())
        ]
        alone = next((each for each in readings if each[0] == at), (at, None))
        last, amount = next((each for each in readings if is_known(each[1].name)), alone)
        if amount and at and not is_list and amount.typed == amount.name:
            amount = ItemAmount(amount.typed, amount.name, joined=True)
        amounts += [amount] if amount else []
        at = last + 1
    for amount in amounts:
        if amount.count is not None and not 1 <= amount.count <= LARGEST_NUMBER:
            raise Refused(f"A count is 1 to {LARGEST_NUMBER:,}, and {quoted(amount.typed)} isn't.")
    return amounts


def _signs(text: str) -> str:
    """ASCII signs, with each character in its place."""
    return "".join(sign if len(sign := plain(letter)) == 1 else letter for letter in text)


def _readings(typed: str) -> list[ItemAmount]:
    """The likeliest first."""
    readings, signs = [], _signs(typed)
    for found in filter(None, (form.fullmatch(signs) for form in _FORMS)):
        parts, (start, end) = found.groupdict(), found.span("name")
        exact = bool(re.fullmatch('"[^"]+"', signs[start:end]))
        name = typed[start + exact : end - exact].strip()
        digits = re.sub("[, ]", "", parts.get("count") or "")[:12]
        count = int(digits) if digits else _WORDS.get((parts.get("word") or "").lower())
        if "coin" not in parts or kind_of(name) in COINS:
            readings.append(ItemAmount(typed, name, count, "all" in parts, bool(parts.get("the")), exact))
    return readings + [ItemAmount(typed, typed)] * bool(typed)
