"""Cuts a rule tag into words, signs and quotations."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rules.names import fold, plain


class Atom(NamedTuple):
    key: str
    """Folded. A quotation keeps its marks."""
    start: int
    end: int


_ATOM = re.compile('"[^"]*"|w[w_]*|[^ ]')
"""Runs over the characters' `_kind`s."""


@lru_cache(maxsize=512)
def atoms_in(text: str) -> tuple[Atom, ...]:
    atoms = []
    for found in _ATOM.finditer("".join(map(_kind, text))):
        start, end = found.span()
        if key := fold(text[start:end]):
            # A quotation mark with no partner is a sign like any other, and opens nothing.
            atoms.append(Atom("'" if key == '"' else key, start, end))
    return tuple(atoms)


@lru_cache(maxsize=1024)
def _kind(character: str) -> str:
    """`w` is part of a word, `_` is invisible, and `+` is any sign but a quotation mark."""
    if character.isalnum() or unicodedata.category(character).startswith("M"):
        return "w"
    sign = plain(character)
    return sign if sign in (" ", '"') else "+" if sign else "_"
