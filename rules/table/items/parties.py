"""Who gives and who gets, wherever a tag names them. What is left of it is the list of things."""

import re
from typing import NamedTuple

from rules.names import find, fold
from rules.refusal import Refused
from rules.table.characters.authority import party
from rules.table.items.pack import STASH
from rules.table.tags.atoms import atoms_in
from rules.table.tags.mobs import ForEach
from rules.table.tags.reader import TagReader

THE_GM, ME, EVERYONE = -1, -2, -3
_SPELLINGS = {
    STASH: ("stash", "party", "group", "party stash", "party's stash", "shared stash", "group stash"),
    THE_GM: ("GM", "DM"),
    ME: ("me", "myself", "my pack"),
    EVERYONE: ("everyone", "everybody", "each player", "all players"),
}
_WORDS = {
    fold(the + each): who for who, all in _SPELLINGS.items() for each in all for the in ("", "the", "our")
}
_ARROW = re.compile(r'"[^"]*"|“[^”]*”|(→|⟶|⇒|➔|➜|➡\ufe0f?|[-–—=]{1,2}>| > )')
_FROM, _TO = ("from",), ("to", "into", "in", "among", "amongst", "between")
_ARTICLES = ("a", "an", "the", "all", "everything")
_AND = (",", "and", "&")


class Parties(NamedTuple):
    things: str
    label: str
    actor: int
    """Who acts, if anyone does."""
    named: bool
    """The tag itself says so, with `as`."""
    source: int | None
    takers: tuple[int, ...]
    each: bool
    doubt: tuple[int, str] | None = None
    """Where the things begin with a character's name: that character, and the rest."""


def read_parties(reader: TagReader, *, leading: bool = False) -> Parties:
    """With `leading`, the takers may come first with no `to`."""
    _each_of_mob(reader)
    start, named = reader.place, reader.named_actor()
    actor = named or reader.maybe_actor()
    reader.place = start
    head, label = (
        _ARROW.sub(lambda found: " to " if found[1] else found[0], reader.rest()),
        reader.label_text(),
    )
    words = _Wording(reader, head)
    each = words.cut_last("each", "apiece")
    source = words.cut_source()
    takers, doubt = words.cut_takers(*_TO), None
    if reader.tag.verb == "split" and (partners := words.cut_takers("with")):
        source, takers = ME if source is None else source, (ME, *partners)
    first = words.holders(int(words.key(0) in _TO)) if leading else None
    if first and takers:
        doubt = (first[0][0], words.text(first[1])) if first[0][0] > 0 and words.text(first[1]) else None
    elif first:
        takers = words.cut_leading(*first)
    each = words.cut_last("each", "apiece") or each or EVERYONE in takers
    things = words.text().strip(" ,.!")
    if takers and not things:
        things, label = label, ""
    if ME in (source, *takers):
        actor = actor or reader.actor()
    everyone = party(reader.table) if EVERYONE in takers else ()
    meant = {ME: (actor,), EVERYONE: everyone}
    takers = tuple(dict.fromkeys(one for who in takers for one in meant.get(who, (who,))))
    return Parties(things, label, actor, bool(named), actor if source == ME else source, takers, each, doubt)


def _each_of_mob(reader: TagReader) -> None:
    """The copies' names are in quotation marks, or `Goblin 1 dagger` could be one dagger for the Goblin."""
    start, keys = reader.place, [atom.key for atom in atoms_in(reader.tag.text)]
    for at in range(start, keys.index(":") if ":" in keys else len(keys)):
        reader.place = at
        if (
            keys[at] == "mob"
            and (at == start or keys[at - 1] in (*_FROM, *_TO))
            and (mob := reader.maybe_mob())
        ):
            mob = mob._replace(
                members={one: '"' + name.strip('"') + '"' for one, name in mob.members.items()}
            )
            raise ForEach(mob, mob.copies(reader.tag))
    reader.place = start


class _Wording:
    def __init__(self, reader: TagReader, text: str) -> None:
        self._reader, self._text, self._atoms = reader, text, atoms_in(text)
        retired = reader.cast("retired")
        living = reader.cast()
        self._names = {fold(name): cast for cast in (retired, living) for name in cast.values()}
        self._longest = max(map(len, [*self._names, *_WORDS]))

    def key(self, at: int) -> str:
        return self._atoms[at].key if at < len(self._atoms) else ""

    def text(self, start: int = 0, end: int | None = None) -> str:
        atoms = self._atoms[start:end]
        return self._text[atoms[0].start : atoms[-1].end] if atoms else ""

    def _cut(self, start: int, end: int) -> None:
        self._text = f"{self.text(0, start)} {self.text(end)}"
        self._atoms = atoms_in(self._text)

    def _holders_at(self, start: int) -> list[tuple[int, int]]:
        """Each who may be named there, with where their name ends. The longest is first."""
        found, joined = [], ""
        for end in range(start + 1, len(self._atoms) + 1):
            joined += self.key(end - 1).strip('"') if end == start + 1 else self.key(end - 1)
            if len(joined) > self._longest:
                break
            if self.key(end) == "'":
                continue
            if joined in self._names:
                typed = self.text(start, end).strip('"“”„')
                found.append((find(typed, self._names[joined], "character"), end))
            elif joined in _WORDS:
                found.append((_WORDS[joined], end))
            if self.key(end - 1).startswith('"'):
                break
        return found[::-1]

    def holders(self, start: int) -> tuple[tuple[int, ...], int] | None:
        """A list of them, and where it ends."""
        holders, end = list[int](), start
        while found := self._holders_at(start):
            holders.append(found[0][0])
            end = start = found[0][1]
            while self.key(start) in _AND:
                start += 1
            if start == end:
                break
        return (tuple(holders), end) if holders else None

    def cut_last(self, *words: str) -> bool:
        if found := len(self._atoms) > 1 and self.key(len(self._atoms) - 1) in words:
            self._cut(len(self._atoms) - 1, len(self._atoms))
        return found

    def cut_source(self) -> int | None:
        for at in reversed(range(len(self._atoms))):
            for holder, end in self._holders_at(at + 1) if self.key(at) in _FROM else ():
                if holder != EVERYONE and self.key(end) in ("", *_TO):
                    self._cut(at, end)
                    return holder
        return None

    def cut_takers(self, *words: str) -> tuple[int, ...]:
        for at in reversed(range(1, len(self._atoms))):
            found = self.holders(at + 1) if self.key(at) in words else None
            if found and self.key(found[1]) in ("", ".") and found[1] + 1 >= len(self._atoms):
                self._cut(at, len(self._atoms))
                return found[0]
        return ()

    def cut_leading(self, holders: tuple[int, ...], end: int) -> tuple[int, ...]:
        readings = self._holders_at(int(self.key(0) in _TO))
        counted = readings[1:] and self.key(readings[1][1]).isdigit()
        if counted and not holders[1:] and self.key(end).isalpha() and self.key(end) not in _ARTICLES:
            verb, cast = self._reader.tag.verb, self._reader.cast()
            fixes = (f'[{verb} "{cast[who]}" {self.text(at)}]' for who, at in readings[:2] if who in cast)
            raise Refused(
                "That number may be a count or part of a name. Put the name in quotation marks.", *fixes
            )
        self._cut(0, end)
        return holders
