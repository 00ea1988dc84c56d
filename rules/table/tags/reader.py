"""Reads a rule tag against the names that its author may see."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Protocol, TypeVar

from rules.audience import Audience, both
from rules.names import Tolerated, find, fold, plain, quoted
from rules.refusal import Misspelt, Refused
from rules.scene import Scene, Tag
from rules.state import GM, Character
from rules.table.characters.authority import plays
from rules.table.sheets.naming import clean_name
from rules.table.sheets.state import named, sheet_audience, sheet_seen
from rules.table.sheets.traits import Trait
from rules.table.tags.cursor import AFTER_A_NAME, Cursor
from rules.table.tags.mobs import ForEach, MeantMob, Mob, NotOne, mobs
from rules.texts import NO_TEXT, Name, Phrase, TextId

T = TypeVar("T")

_MOST_READINGS = 24
_AFTER_AN_ACTOR = AFTER_A_NAME - {"as", "and"}


class Placed(Protocol):
    @property
    def thread(self) -> int: ...

    @property
    def audience(self) -> Audience: ...


K = TypeVar("K", bound=Placed)


class TagReader(Cursor):
    def __init__(self, scene: Scene, tag: Tag, choices: Iterable[int] = ()) -> None:
        super().__init__(tag, choices)
        self.scene, self.table, self.sender = scene, scene.table, scene.sender
        self._casts: dict[tuple[str, ...], dict[int, str]] = {}

    def spell(self, phrase: Phrase) -> str:
        return self.scene.phrase(phrase)

    def traits(self, traits: Iterable[Trait]) -> dict[Trait, str]:
        """Names for `maybe` and `one_of`."""
        return {trait: self.spell(trait.name) for trait in named(self.table, traits)}

    def sheet(self, character: int) -> tuple[Trait, ...]:
        """A character's traits, as far as the author may see them."""
        return sheet_seen(self.scene, character)

    def cast(self, *statuses: str) -> dict[int, str]:
        """The characters' names, for `maybe` and `one_of`. A name that was erased is `@7`, by id."""
        if statuses not in self._casts:
            self._casts[statuses] = {
                character.id: self.scene.spell(character.name) or f"@{character.id}"
                for character in self.table.characters.values()
                if character.status in (statuses or ("active", "waiting"))
                and (not character.unlisted or self.scene.sees(character.known_to))
            }
        return dict(self._casts[statuses])

    def character(self, *statuses: str) -> int:
        if mob := self.maybe_mob(*statuses):
            raise NotOne(mob)
        cast, first = self.cast(*statuses), self._at
        if character := self.maybe(cast):
            return character
        if stem := self.maybe({stem: f"{stem}s" for stem in mobs(cast).values()}):
            raise MeantMob(self.tag, self._typed(first, self._at), f"mob {typed(stem)}")
        return self.one_of(cast, "character")

    def maybe_mob(self, *statuses: str) -> Mob | None:
        """`mob Goblin`, unless those words begin a character's name. They are NPCs, if any NPC fits."""
        if self.next != "mob":
            return None
        cast, first = self.cast(*statuses), self._at
        if self._ends(set(map(fold, cast.values())), first):
            return None
        npcs = {one: name for one, name in cast.items() if not self.table.characters[one].player}
        by_name = {stem: members for some in (cast, npcs) for members, stem in mobs(some).items()}
        self.take("mob")
        members = by_name[self.one_of({stem: stem for stem in by_name}, "mob")]
        names = {one: typed(cast[one]) for one in members}
        return Mob(names, self._typed(first, self._at), self._atoms[first].start)

    def each_of_mob(self) -> None:
        """Where a mob comes next, the tag stands for a copy for each member."""
        if mob := self.maybe_mob():
            raise ForEach(mob, mob.copies(self.tag))

    def subject(self) -> int:
        """The character to whom the tag does something. With a mob, it is done to each."""
        self.each_of_mob()
        return self.character()

    def acting_mob(self, *, whole: bool = False) -> None:
        """With `as mob Goblin`, each acts. Unless it is `whole`, those of it who are fighting do."""
        keys, start = [atom.key for atom in self._atoms], self._at
        keys = keys[: keys.index(":")] if ":" in keys else keys
        for index, pair in enumerate(pairwise(keys)):
            self._at = index + 1
            if pair == ("as", "mob") and (mob := self.maybe_mob()):
                present = set() if whole else self._fighting(dict(pairwise(keys)).get("#"))
                fighting = {one: name for one, name in mob.members.items() if one in present}
                mob = mob._replace(members=fighting or mob.members)
                raise ForEach(mob, mob.copies(self.tag))
        self._at = start

    def _fighting(self, card: str | None) -> set[int]:
        """In the fight with that number or, with none, in those of this thread."""
        waits = (wait for wait in self.table.system.waits(self.table) if self.scene.sees(wait.audience))
        meant = (w for w in waits if (str(w.card) == card if card else w.thread == self.sender.thread))
        return {character for wait in meant for character in wait.present}

    def holder(self) -> int:
        """A character or the GM, perhaps with an `'s`."""
        holder = self.maybe(self.cast()) or (GM if self.take("the GM", "GM") else self.character())
        self.take("'s")
        return holder

    def named_actor(self) -> int:
        """Takes `as Mara` from wherever it stands before the label. 0 where there is none."""
        self.acting_mob()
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

    def maybe_actor(self, fits: Callable[[Character], bool] | None = None) -> int:
        """Who acts: the one named, else the post's speaker, else the author's only character that `fits`.

        Call it first. Without `fits`, a GM's NPC is never assumed.
        """
        if actor := self.named_actor() or self.sender.speaker:
            return actor
        own = [c for c in self.table.characters.values() if plays(self.sender, c) and c.status != "retired"]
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
        own = [c.id for c in self.table.active() if plays(self.sender, c) and (not fits or fits(c))]
        if not own and not self.sender.gm:
            raise Refused("This needs a character, and you have none who can do it. Plain dice need none.")
        head, colon, label = self.tag.text.partition(":")
        tags = (" ".join(filter(None, (self.tag.verb, head.strip(), "as", self.typed(c)))) for c in own[:3])
        raise Refused("Say who acts, with “as” and a name.", *(f"[{tag}{colon}{label}]" for tag in tags))

    def typed(self, character: int) -> str:
        return typed_character(self.scene, character)

    def choose_card(
        self, among: Mapping[int, K], number: int | None, noun: str, *fits: Callable[[K], object]
    ) -> K:
        """The one with `number`. With none, the only one that is left by `fits`, and then by thread."""
        found = {
            n: each for n, each in among.items() if number in (None, n) and self.scene.sees(each.audience)
        }
        if not found:
            raise Refused(f"No {noun}{'' if number is None else f' #{number}'} is going on.")
        # Whose turn it is never decides, so a tag that is typed twice can't land in another fight.
        for fit in fits:
            found = {n: each for n, each in found.items() if fit(each)} or found
        found = {n: each for n, each in found.items() if each.thread == self.sender.thread} or found
        if len(found) > 1:
            head, colon, label = self.tag.text.partition(":")
            begun = f"{self.tag.verb} {head.strip()}".strip()
            raise Refused(f"Say which {noun}.", *(f"[{begun} #{n}{colon}{label}]" for n in [*found][:4]))
        return next(iter(found.values()))

    def new_name(self, character: int, besides: Iterable[Trait] = ()) -> Name:
        """Of something that the tag adds to a sheet."""
        name = clean_name(self.text())
        if fold(name) in map(fold, self.traits((*self.sheet(character), *besides)).values()):
            raise Refused(f"The sheet already has {quoted(name)}.")
        return self.scene.store_name(name, sheet_audience(character))

    def label_text(self) -> str:
        """Ends the tag: what follows the colon, as typed."""
        if not self.done:
            if self.take("as"):
                self.character()
            self.refuse("a colon before its label", *self._with_colon())
        typed_label = self.tag.text[self._atoms[self._at].end :].strip() if self.next else ""
        self._at = len(self._atoms)
        return ": ".join(filter(None, (self.tag.label.strip(), typed_label)))

    def _with_colon(self) -> list[str]:
        """The tag with what is left as its label, if that is only words and so can't have been a modifier."""
        at = self._atoms[self._at].start if self.next else 0
        head, rest = self.tag.text[:at].strip(), self.tag.text[at:].strip("() ")
        only_words = re.fullmatch(r"[^\W\d]+(?:[ '’][^\W\d]+)*", rest) and not AFTER_A_NAME & set(
            rest.lower().split()[:1]
        )
        named = re.search(r"\b(?:as|vs)\b", rest, re.I)
        return [f"[{self.tag.verb} {head}: {rest}]"] if head and only_words and not named else []

    def label(self, audience: Audience | None = None) -> TextId:
        return self.scene.store_text(self.label_text(), audience)

    def reason(self, audience: Audience | None = None) -> TextId:
        """Ends an override, which has to say why. The reason is read even where the dice are sealed."""
        reason = self.scene.store_text(self.label_text(), audience or self.sender.audience)
        if reason == NO_TEXT:
            begun = f"{self.tag.verb} {self.tag.text.strip().rstrip(':')}".strip()
            raise Refused("Say why, after a colon. The reason is kept with it.", f"[{begun}: your reason]")
        return reason

    def reason_within(self, *audiences: Audience) -> TextId:
        """A reason that is as hidden as what it speaks of."""
        return self.reason(both(self.sender.audience, *audiences))


@lru_cache(maxsize=4096)
def typed(name: str) -> str:
    """`name` as a tag should hold it: in quotation marks where it could be taken for the tag's own words.

    So is one in which a digit follows a letter, such as `R2D2`, which could be taken for dice.
    """
    words = plain(name).lower().split()
    simple = re.fullmatch(r"[^\W\d_][\w '.]*", plain(name)) and not AFTER_A_NAME.intersection(words)
    return name if (simple and not re.search(r"[^\W\d]\d", name)) or not name else f'"{name}"'


def typed_character(scene: Scene, character: int) -> str:
    return typed(scene.spell(scene.table.characters[character].name)) or f"@{character}"


def with_plurals(names: Iterable[tuple[T, str]]) -> dict[tuple[T, str], str]:
    """For `maybe` and `one_of`: each name with a final s and without. Of two alike, the later counts."""
    exact = {fold(name): (key, name) for key, name in names}
    others = ((key, n) for key, name in exact.values() for n in (name.removesuffix("s"), f"{name}s"))
    loose = {fold(name): (key, Tolerated(name)) for key, name in others}
    return {named: named[1] for named in (exact | loose | exact).values()}


def read(scene: Scene, tag: Tag, verb: Callable[[TagReader], T]) -> T:
    """Reads `tag` with `verb`. Where one name begins another, as Goblin does Goblin 2, it tries each."""
    new_texts = dict(scene.new_texts)
    choices: list[int] = []
    refusals = []
    for _ in range(_MOST_READINGS):
        reader = TagReader(scene, tag, choices)
        try:
            return verb(reader)
        except ForEach:
            raise
        except Refused as refusal:
            refusals.append(refusal)
        scene.new_texts.clear()
        scene.new_texts.update(new_texts)
        forks = reader.forks
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if not forks:
            break
        choices = [way for way, _ in forks]
        choices[-1] += 1
    if isinstance(typo := refusals[0], Misspelt):
        typo.fixes = _respelt(tag, typo)
    raise refusals[0]


def _respelt(tag: Tag, typo: Misspelt) -> tuple[str, ...]:
    name = rf'(?<!\w)(?:"{re.escape(typo.typed)}"|{re.escape(typo.typed)})(?!\w)'
    text, found = re.subn(name, lambda _: typed(typo.meant), tag.text.strip(), count=1)
    return (tag._replace(text=text).spelt(),) if found else ()
