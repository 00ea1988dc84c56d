"""Reading what people type: names however they are spelled, and symbols however a phone sends them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from rules.refusal import Misspelt, Refused, Unknown

K = TypeVar("K")

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_LOOKALIKES = {
    "-": "‐‑‒–—―−﹣➖",
    "+": "﹢➕",
    "*": "×✕✖∗⋅",
    "/": "÷∕⁄➗",
    ">=": "≥≧⩾",
    "<=": "≤≦⩽",
    "'": "‘’‚‛′ʼ",
    '"': "“”„‟″",
    ",": "、،",
    "": "\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufe0f\ufeff",
}
_ASCII = {typed: meant for meant, lookalikes in _LOOKALIKES.items() for typed in lookalikes}
_UNUSUAL = re.compile(r"[^ -~]")

# Latin, Greek and Cyrillic accents, and the optional vowels of Hebrew and Arabic. Other scripts' marks, such
# as Devanagari's vowels and kana's voicing, tell one name from another and stay.
_IGNORED = re.compile("[ \u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u200c\u200d]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})

_LONGEST_QUOTE = 60
_MOST_CHOICES = 8


class Tolerated(str):
    """A candidate that is understood when typed but never suggested, since it may be no word at all."""


def plain(text: str) -> str:
    """`text` with ASCII operators, digits, quotes and spaces. Each character is converted on its own.

    This is narrower than NFKC, which would turn `1d6²` into `1d62`.
    """
    return _UNUSUAL.sub(lambda found: _plain_character(found[0]), text)


def _plain_character(character: str) -> str:
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(int(character))
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return _ASCII.get(character, character)


def fold(text: str) -> str:
    """A key that is the same for spellings that differ only in case, accents, spacing, quotes or width."""
    if text.isascii() and text.isprintable():
        return text.lower().replace(" ", "")
    letters = plain(unicodedata.normalize("NFKD", plain(text)).casefold())
    return _IGNORED.sub("", letters).translate(_UNACCENTED)


def quoted(text: str) -> str:
    """Someone's text, short enough for a message."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def closest(typed: str, candidates: Mapping[K, str]) -> K | None:
    """The candidate that `typed` is a typo, an abbreviation or one word of, if there is one."""
    from difflib import get_close_matches  # Only refusals pay for this import.

    wanted, candidates = fold(typed)[:_LONGEST_QUOTE], _suggestible(candidates)
    keys = {fold(name): key for key, name in candidates.items()}
    begun = sorted((name for name in keys if wanted and name.startswith(wanted)), key=len)
    holding = [fold(name) for name in candidates.values() if wanted in map(fold, name.split())]
    near = begun or holding or get_close_matches(wanted, keys, n=1)
    return keys[near[0]] if near else None


def likeness(typed: str, candidates: Mapping[K, str]) -> float:
    """How like `typed` the closest candidate is, from 0 to 1."""
    from difflib import SequenceMatcher

    near = closest(typed, candidates)
    wanted = fold(typed)[:_LONGEST_QUOTE]
    return 0 if near is None else SequenceMatcher(None, wanted, fold(candidates[near])).ratio()


def find(typed: str, candidates: Mapping[K, str], what: str) -> K:
    """The key of the candidate named `typed`. `what` is a noun for refusals, such as `skill`.

    Refusals list candidates, so pass only those that the reader may see.
    """
    wanted = fold(typed)
    matches = [key for key, name in candidates.items() if fold(name) == wanted]
    if len(matches) > 1:
        exact = [key for key in matches if _composed(candidates[key]) == _composed(typed)]
        if len(exact) == 1:
            return exact[0]
        choices = _choices([candidates[key] for key in matches])
        raise Refused(f"{quoted(typed)} names more than one {what}: {choices}.")
    if matches:
        return matches[0]
    missing = f"There is no {what} named {quoted(typed)}." if wanted else f"Name the {what}."
    if (near := closest(typed, candidates)) is not None:
        raise Misspelt(f"{missing} Did you mean {quoted(candidates[near])}?", typed, candidates[near])
    if 0 < len(names := list(_suggestible(candidates).values())) <= _MOST_CHOICES:
        raise Unknown(f"{missing} Choose {_choices(names)}.")
    raise Unknown(missing)


def _suggestible(candidates: Mapping[K, str]) -> dict[K, str]:
    return {key: name for key, name in candidates.items() if not isinstance(name, Tolerated)}


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", plain(name)).strip()


def _choices(names: list[str]) -> str:
    return " or ".join(quoted(name) for name in names[:_MOST_CHOICES])
