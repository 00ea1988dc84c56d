"""Cuts a rule tag into words, signs and quotations."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rules.names import fold, plain


class Atom(NamedTuple):
    key: str
    """Folded. A quotation keeps its marks."""
    start: int
    end: int


@lru_cache(maxsize=512)
def atoms_in(text: str) -> tuple[Atom, ...]:
    signs, in_word = list(map(_sign, text)), list(map(_in_word, text))
    last_quote = max((at for at, sign in enumerate(signs) if sign == '"'), default=-1)
    atoms, start = [], 0
    while start < len(text):
        end = start + 1
        if signs[start] == '"' and start < last_quote:
            end = signs.index('"', end) + 1
        elif in_word[start]:
            while end < len(text) and (in_word[end] or not signs[end]):
                end += 1
        if not text[start].isspace() and (key := fold(text[start:end])):
            # A quotation mark with no partner is a sign like any other, and opens nothing.
            atoms.append(Atom("'" if key == '"' else key, start, end))
        start = end
    return tuple(atoms)


_sign = lru_cache(maxsize=1024)(plain)


@lru_cache(maxsize=1024)
def _in_word(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character).startswith("M")
