"""Reads the words, numbers and names of a rule tag from left to right. It knows nothing of the game."""

import re
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import pairwise
from typing import NoReturn, TypeVar

from rules.names import find, fold, likeness, quoted
from rules.refusal import Refused
from rules.scene import Tag
from rules.table.tags.atoms import Atom, atoms_in

K = TypeVar("K")

LARGEST_NUMBER = 1_000_000
AND = (", and", ",", "and", "&")
VERSUS = ("vs .", "vs", "versus", "against")
AFTER_A_NAME = {"+", "-", ":", ",", "#", "vs", "versus", "and", "as", "in", "for", "until"}
_MOST_WORDS, _A_TYPO = 8, 0.75


class Cursor:
    """Each method takes what it reads. `maybe…` ones give None and take nothing when it isn't there."""

    def __init__(self, tag: Tag, choices: Iterable[int] = ()) -> None:
        self.tag = tag
        self._atoms = atoms_in(tag.text)
        self._at = 0
        self._without_actor = tag.text
        self._actor_left = False
        self._choices = iter(choices)
        self.forks: list[tuple[int, int]] = []
        """Wherever the text could be read in several ways: which was taken, of how many."""

    @property
    def next(self) -> str:
        """The next word or sign, folded, or nothing at the end."""
        return self._atoms[self._at].key if self._at < len(self._atoms) else ""

    @property
    def after_next(self) -> str:
        return self._atoms[self._at + 1].key if self._at + 1 < len(self._atoms) else ""

    @property
    def place(self) -> int:
        """How much has been taken. Setting it reads the same words again."""
        return self._at

    @place.setter
    def place(self, place: int) -> None:
        self._at = place

    @property
    def done(self) -> bool:
        """Whether only a label, or nothing, is left."""
        return self.next in ("", ":")

    @property
    def signed(self) -> bool:
        """Whether a sign comes next, and then a number or a quotation."""
        return self.next in ("+", "-") and (self.after_next.isdigit() or self.after_next.startswith('"'))

    def take(self, *words: str) -> str:
        """Whichever of `words` comes next, or nothing. A word may be several, as in `last chance`."""
        for word in words:
            keys = [atom.key for atom in atoms_in(word)]
            if keys == [atom.key for atom in self._atoms[self._at : self._at + len(keys)]]:
                self._at += len(keys)
                return word
        return ""

    def expect(self, *words: str, fixes: Iterable[str] = ()) -> str:
        return self.take(*words) or self.refuse(" or ".join(map(quoted, words)), *fixes)

    def refuse(self, wanted: str, *fixes: str) -> NoReturn:
        found = (
            f"where it says {quoted(self._typed(self._at, len(self._atoms)))}" if self.next else "at its end"
        )
        raise Refused(f"This tag needs {wanted} {found}.", *fixes)

    def maybe_number(self) -> int | None:
        """A whole number, with or without a sign."""
        start = self._at
        sign = self.take("+", "-")
        if not (self.next.isascii() and self.next.isdigit()):
            self._at = start
            return None
        if len(self.next) > 9 or int(self.next) > LARGEST_NUMBER:
            raise Refused(f"A number can be {LARGEST_NUMBER:,} at most.")
        self._at += 1
        return int(sign + self._atoms[self._at - 1].key)

    def number(self, what: str = "a number", *fixes: str) -> int:
        number = self.maybe_number()
        return self.refuse(what, *fixes) if number is None else number

    def maybe_quote(self) -> str | None:
        """The text between quotation marks."""
        if not self.next.startswith('"'):
            return None
        self._at += 1
        return self._typed(self._at - 1, self._at)

    def maybe(self, names: Mapping[K, str]) -> K | None:
        """The key of the name that comes next, bare or in quotation marks. The longest is tried first."""
        ends = self._ends(_folded(tuple(names.values())), self._at)
        if not ends:
            return None
        start, self._at = self._at, ends[self.fork(len(ends))]
        return find(self._typed(start, self._at), names, "thing")

    def one_of(self, names: Mapping[K, str], what: str) -> K:
        """As `maybe`, but refuses a miss with the closest name. `what` is a noun."""
        found = self.maybe(names)
        return find(self._unknown_name(names), names, what) if found is None else found

    def maybe_reference(self) -> int | None:
        """`#12`, where it comes next."""
        return abs(self.number("a number")) if self.take("#", "in #") else None

    def trailing_reference(self) -> int | None:
        """Takes `#3` or `in #3` from the start, or from just before the label."""
        if (number := self.maybe_reference()) is not None:
            return number
        keys = [atom.key for atom in self._atoms]
        end = keys.index(":") if ":" in keys else len(keys)
        if end - self._at < 2 or keys[end - 2] != "#" or not re.fullmatch("[0-9]{1,9}", keys[end - 1]):
            return None
        if self.fork(2):
            return None
        start = end - 3 if end - self._at > 2 and keys[end - 3] == "in" else end - 2
        self._atoms = self._atoms[:start] + self._atoms[end:]
        return int(keys[end - 1])

    def text(self, *stops: str) -> str:
        """Free text, as typed, up to the label or one of `stops`."""
        self._only_names()
        start = self._at
        while not self.done and self.next not in stops:
            self._at += 1
        return self._typed(start, self._at)

    def rest(self) -> str:
        """All that is left before the label, quotation marks included, to be read again later."""
        self._only_names()
        atoms = []
        while not self.done:
            atoms.append(self._atoms[self._at])
            self._at += 1
        gaps = (" " if left.end < right.start else "" for left, right in pairwise(atoms))
        return "".join(self.tag.text[atom.start : atom.end] + next(gaps, "") for atom in atoms)

    def fork(self, ways: int) -> int:
        """Which of several readings to try: 0 first, and the next if the tag is then refused."""
        way = next(self._choices, 0) if ways > 1 else 0
        if ways > 1:
            self.forks.append((way, ways))
        return way

    def without_actor(self) -> str:
        """The text, less the `as Mara` that `named_actor` took."""
        self._only_names()
        return self._without_actor

    def _only_names(self) -> None:
        """A known name may hold `as Mara`. Free text may not, or a refused tag would change actors."""
        if self._actor_left:
            raise Refused("“as” and a character's name say who acts.")

    def _ends(self, names: Set[str], start: int) -> list[int]:
        """Where a name that begins at `start` could end, furthest first."""
        ends, joined, longest = [], "", max(map(len, names), default=0)
        for end in range(start + 1, len(self._atoms) + 1):
            key = self._atoms[end - 1].key
            joined += key.strip('"') if end == start + 1 else key
            if len(joined) > longest:
                break
            if joined and joined in names:
                ends.append(end)
            if key.startswith('"'):
                break
        return ends[::-1]

    def _unknown_name(self, names: Mapping[K, str]) -> str:
        start = self._at
        if self.maybe_quote() is None:
            while (
                self.next and self.next not in AFTER_A_NAME and not (self.next.isdigit() and self._at > start)
            ):
                self._at += 1
            # The words after a misspelt name, as in `Mra to Bo`, are no part of it.
            ends = range(start + 1, self._at + 1)[:_MOST_WORDS]
            alike = {end: likeness(self._typed(start, end), names) for end in ends}
            self._at = max(
                (end for end in ends if alike[end] >= _A_TYPO), key=alike.__getitem__, default=self._at
            )
        return self._typed(start, self._at)

    def _typed(self, start: int, end: int) -> str:
        atoms: tuple[Atom, ...] = self._atoms[start:end]
        if not atoms:
            return ""
        text = self.tag.text[atoms[0].start : atoms[-1].end]
        return text[1:-1].strip() if len(atoms) == 1 and atoms[0].key.startswith('"') else text


@lru_cache(maxsize=64)
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, names))
