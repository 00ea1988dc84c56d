"""Reads a rule tag from left to right, against the names that its author may see."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Generic, NoReturn, TypeVar

from rules.audience import Audience
from rules.moves import S
from rules.names import find, fold, plain, quoted
from rules.refusal import Refused
from rules.scene import Scene, Tag
from rules.table.atoms import Atom, atoms_in
from rules.table.authority import plays, sheet_audience
from rules.table.sheets.traits import Trait
from rules.table.state import Character
from rules.words import NO_WORD, Phrase, Word, spell_out

K = TypeVar("K")
T = TypeVar("T")

LARGEST_NUMBER = 1_000_000
_MOST_READINGS = 24
_AFTER_A_NAME = {"+", "-", ":", ",", "#", "vs", "versus", "and", "as", "in", "for", "until"}
_AFTER_AN_ACTOR = _AFTER_A_NAME - {"as", "and"}


class Reader(Generic[S]):
    """Each method takes what it reads. `maybe…` ones give None and take nothing when it isn't there."""

    def __init__(self, scene: Scene[S], tag: Tag, choices: Iterable[int] = ()) -> None:
        self.scene = scene
        self.state = scene.state
        self.tag = tag
        self._atoms = atoms_in(tag.text)
        self._at = 0
        self._without_actor = tag.text
        self._actor_left = False
        self._choices = iter(choices)
        self.forks: list[tuple[int, int]] = []
        """Wherever the text could be read in several ways: which was taken, of how many."""

    def spell(self, phrase: Phrase) -> str:
        return spell_out(phrase, self.scene.spell)

    @property
    def next(self) -> str:
        """The next word or sign, folded, or nothing at the end."""
        return self._atoms[self._at].key if self._at < len(self._atoms) else ""

    @property
    def done(self) -> bool:
        """Whether only a label, or nothing, is left."""
        return self.next in ("", ":")

    @property
    def signed(self) -> bool:
        """Whether a sign comes next, and then a number or a quotation."""
        after = self._atoms[self._at + 1].key if self._at + 1 < len(self._atoms) else ""
        return self.next in ("+", "-") and (after.isdigit() or after.startswith('"'))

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
        ends = self._ends({fold(name) for name in names.values()}, self._at)
        if not ends:
            return None
        start, self._at = self._at, ends[self.fork(len(ends))]
        return find(self._typed(start, self._at), names, "thing")

    def one_of(self, names: Mapping[K, str], what: str) -> K:
        """As `maybe`, but refuses a miss with the closest name. `what` is a noun."""
        found = self.maybe(names)
        return find(self._unknown_name(), names, what) if found is None else found

    def traits(self, traits: Iterable[Trait]) -> dict[Trait, str]:
        """Names for `maybe` and `one_of`."""
        return {trait: self.spell(trait.name) for trait in traits}

    def sheet(self, character: int) -> tuple[Trait, ...]:
        """A character's traits, or none where the author may not see them."""
        return self.state.sheet(character) if self.scene.sees(sheet_audience(character)) else ()

    def cast(self, *statuses: str) -> dict[int, str]:
        """The characters' names, for `maybe` and `one_of`. A name that was erased is `@7`, by id."""
        return {
            character.id: self.scene.spell(character.name) or f"@{character.id}"
            for character in self.state.characters.values()
            if character.status in (statuses or ("active", "waiting"))
        }

    def character(self, *statuses: str) -> int:
        return self.one_of(self.cast(*statuses), "character")

    def named_actor(self) -> int:
        """Takes `as Mara` from wherever it stands before the label. 0 where there is none."""
        for index, atom in enumerate(self._atoms):
            if atom.key == ":":
                break
            if atom.key != "as":
                continue
            cast = self.cast()
            ends = self._ends({fold(name) for name in cast.values()}, index + 1)
            if index != self._at:
                ends = [
                    end for end in ends if end == len(self._atoms) or self._atoms[end].key in _AFTER_AN_ACTOR
                ]
            # The last way leaves the words alone, since they may be part of a name: Strong as Mara.
            if ends and (way := self.fork(len(ends) + 1)) < len(ends):
                actor = find(self._typed(index + 1, ends[way]), cast, "character")
                self._without_actor = (
                    self.tag.text[: atom.start] + self.tag.text[self._atoms[ends[way] - 1].end :]
                )
                self._atoms = self._atoms[:index] + self._atoms[ends[way] :]
                return actor
            self._actor_left |= bool(ends)
        return 0

    def without_actor(self) -> str:
        """The text, less the `as Mara` that `named_actor` took."""
        self._only_names()
        return self._without_actor

    def _only_names(self) -> None:
        """A known name may hold `as Mara`. Free text may not, or a refused tag would change actors."""
        if self._actor_left:
            raise Refused("“as” and a character's name say who acts.")

    def maybe_actor(self, fits: Callable[[Character], bool] | None = None) -> int:
        """Who acts: the one named, else the post's speaker, else the author's only character that `fits`.

        Call it first. Without `fits`, a GM's NPC is never assumed.
        """
        if actor := self.named_actor() or self.scene.call.speaker:
            return actor
        own = [
            c for c in self.state.characters.values() if plays(self.scene.call, c) and c.status != "retired"
        ]
        own = [c for c in own if c.status == "active"] or own
        fitting = [c for c in own if (fits(c) if fits else c.player)]
        if not fitting and len(own) == 1 and own[0].player:
            fitting = own
        return fitting[0].id if len(fitting) == 1 else 0

    def actor(self, fits: Callable[[Character], bool] | None = None) -> int:
        if actor := self.maybe_actor(fits):
            return actor
        keys = [atom.key for atom in self._atoms]
        if "as" in keys:
            self._at = keys.index("as") + 1
            self.character()
        own = [c.id for c in self.state.active() if plays(self.scene.call, c) and (not fits or fits(c))]
        if not own and not self.scene.call.gm:
            raise Refused("This needs a character, and you have none who can do it. Plain dice need none.")
        head, colon, label = self.tag.text.partition(":")
        tags = (" ".join(filter(None, (self.tag.verb, head.strip(), "as", self.typed(c)))) for c in own[:3])
        raise Refused("Say who acts, with “as” and a name.", *(f"[{tag}{colon}{label}]" for tag in tags))

    def typed(self, character: int) -> str:
        return typed(self.scene.spell(self.state.characters[character].name)) or f"@{character}"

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

    def label_text(self) -> str:
        """Ends the tag: what follows the colon, as typed."""
        if not self.done:
            if self.take("as"):
                self.character()
            self.refuse("a colon before its label")
        typed_label = self.tag.text[self._atoms[self._at].end :].strip() if self.next else ""
        self._at = len(self._atoms)
        return ": ".join(filter(None, (self.tag.label.strip(), typed_label)))

    def label(self) -> Word:
        return self.scene.word(self.label_text())

    def reason(self, audience: Audience | None = None) -> Word:
        """Ends an override, which has to say why. The reason is read even where the dice are sealed."""
        reason = self.scene.word(self.label_text(), audience or self.scene.call.audience)
        if reason == NO_WORD:
            begun = f"{self.tag.verb} {self.tag.text.strip().rstrip(':')}".strip()
            raise Refused("Say why after a colon, since the log keeps the reason.", f"[{begun}: your reason]")
        return reason

    def fork(self, ways: int) -> int:
        """Which of several readings to try: 0 first, and the next if the tag is then refused."""
        way = next(self._choices, 0) if ways > 1 else 0
        if ways > 1:
            self.forks.append((way, ways))
        return way

    def _ends(self, names: set[str], start: int) -> list[int]:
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

    def _unknown_name(self) -> str:
        start = self._at
        if self.maybe_quote() is None:
            while (
                self.next
                and self.next not in _AFTER_A_NAME
                and not (self.next.isdigit() and self._at > start)
            ):
                self._at += 1
        return self._typed(start, self._at)

    def _typed(self, start: int, end: int) -> str:
        atoms: tuple[Atom, ...] = self._atoms[start:end]
        if not atoms:
            return ""
        text = self.tag.text[atoms[0].start : atoms[-1].end]
        return text[1:-1].strip() if len(atoms) == 1 and atoms[0].key.startswith('"') else text


def typed(name: str) -> str:
    """`name` as a tag should hold it: in quotation marks where it could be taken for the tag's own words."""
    words = plain(name).lower().split()
    simple = re.fullmatch(r"[^\W\d_][\w '.]*", plain(name)) and not _AFTER_A_NAME.intersection(words)
    return name if simple or not name else f'"{name}"'


def read(scene: Scene[S], tag: Tag, verb: Callable[[Reader[S]], T]) -> T:
    """Reads `tag` with `verb`. Where one name begins another, as Goblin does Goblin 2, it tries each."""
    coined = dict(scene.coined)
    choices: list[int] = []
    refusals = []
    for _ in range(_MOST_READINGS):
        reader = Reader(scene, tag, choices)
        try:
            return verb(reader)
        except Refused as refusal:
            refusals.append(refusal)
        scene.coined.clear()
        scene.coined.update(coined)
        forks = reader.forks
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if not forks:
            break
        choices = [way for way, _ in forks]
        choices[-1] += 1
    raise refusals[0]
