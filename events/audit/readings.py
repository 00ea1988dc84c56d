"""Reads tags again, as their authors' sites did, against the texts and the table that the reader holds."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from events import markup
from events.audit.decisions import Case
from events.audit.findings import Wrong
from events.audit.past import PastRolls
from events.game.imports import ImportedPost
from events.game.reader import Reader
from events.game.state import State
from events.log.event import Event
from events.log.parts import TagId, Texts, first_text_id, position_of
from events.markup.errors import Flaw
from events.upgrades import as_read_then, todays_label
from rules.audience import TABLE, Audience, admits
from rules.moves import Command
from rules.refusal import Refused
from rules.scene import NewText, Scene, Tag
from rules.state import Withheld
from rules.system import System
from rules.table.tags.mobs import member_keys, mob_keys
from rules.texts import TextId

_PRIVATE_KEYS = ("thread", "name", "npc")
"""Someone may hold these by way of a thread that the archive's reader can't see."""


class Reading(NamedTuple):
    command: Command | None
    """None if the tag is refused."""
    same_texts: bool = False
    """The names and labels that it gives are those logged, as far as they are held."""


class Readings:
    def __init__(self, system: System, past: PastRolls) -> None:
        self._system, self._past, self._verbs = system, past, frozenset(system.verbs)
        self._texts: dict[TextId, tuple[str, Audience]] = {}
        self._typed: dict[int, str] = {}
        self._found: dict[int, markup.FoundTag | None] = {}
        self._new: dict[int, dict[TextId, str]] = {}
        self._mob_keys: set[str] | None = None

    def note(self, event: Event) -> None:
        """Call before reading the event's tags."""
        self._typed, self._found, self._new, self._mob_keys = {}, {}, {}, None
        if event.one(ImportedPost):  # No tag reads an old name, and there is one for every post.
            return
        for part in event.all(Texts):
            for number, text in part.texts.items():
                tag = TagId.of(number).tag
                typed = tag >= 0 and number == first_text_id(event.position, tag)
                if position_of(number) != event.position or (
                    tag in self._typed if typed else number in self._texts
                ):
                    raise Wrong(event.position, "it has a text twice, or one that belongs to another event.")
                if typed:
                    self._typed[tag] = text
                else:
                    self._texts[number] = text, part.to
                    self._new.setdefault(tag, {})[number] = text

    def spell(self, text: TextId) -> str:
        return self._texts.get(text, ("",))[0]

    def typed(self, tag: int) -> str | None:
        """The latest event's tag as it was typed, unless that is erased or withheld."""
        return self._typed.get(tag)

    def is_in_post(self, tag: int, text: str) -> bool:
        """Whether the latest event's `text` has the tag, or a mob's tag of which it is a member's copy."""
        typed = self._typed.get(tag, "")
        if typed in text:
            return True
        if self._mob_keys is None:
            self._mob_keys = set()
            with suppress(Refused, Flaw):
                self._mob_keys.update(*(mob_keys(each.source) for each in markup.tags_in(text, self._verbs)))
        return bool(self._mob_keys & member_keys(typed))

    def found(self, tag: int) -> markup.FoundTag | None:
        """None too where the text isn't one tag."""
        if tag not in self._found:
            source, self._found[tag] = self._typed.get(tag, ""), None
            with suppress(Refused, Flaw):
                found = markup.read_tag(source, self._verbs)
                self._found[tag] = found if found.source == source else None
        return self._found[tag]

    def read(self, case: Case, start: State, tag: Tag, *, hopeful: bool) -> Reading:
        """`start` is from before the event. Raises `Withheld`, or if `hopeful` tries to do without."""
        scene = self._scene(case, start, hopeful)
        logged = self._new.get(case.planned.tag, {})
        if isinstance(scene, _OldScene):
            scene.logged, scene.in_order = logged, tag.verb == "order"
        try:
            scene.new_texts[scene.first_text_id] = NewText("", None)
            command = self._system.read(scene, tag)
        except Withheld:
            raise
        except Exception:
            return Reading(None)
        command = as_read_then(command) if case.planned.outdated else command
        given = {number: new.text for number, new in scene.new_texts.items()}
        return Reading(command, logged.items() <= given.items())

    def _scene(self, case: Case, start: State, hopeful: bool) -> Scene:
        sender, sight, game = case.planned.sender, case.table.sight, start.game
        held = sight.sees if sight else bool
        first = first_text_id(case.position, case.planned.tag)

        def sight_of(member: int) -> Callable[[Audience], bool]:
            certain = Reader(start, member).sees

            def sees(audience: Audience) -> bool:
                if hopeful:
                    return certain(audience) and held(audience)
                if certain(audience):
                    return True
                if admits(audience, lambda kind, n: kind in _PRIVATE_KEYS or certain(f"{kind}:{n}")):
                    raise Withheld
                return False

            return sees if sight else certain

        sees = sight_of(sender.member)

        def lookup(number: TextId) -> str:
            if number not in self._texts:
                if number and not hopeful:
                    raise Withheld
                return ""
            text, to = self._texts[number]
            own = position_of(number) == case.position
            return (
                text
                if (number < first if own else sees(to) and sees(game.narrowed.get(number, TABLE)))
                else ""
            )

        members = {m.id: m.name for m in game.members.values() if m.role in ("gm", "player")}
        table = case.table.seen_with(sight and sight._replace(hopeful=hopeful))
        kind = _OldScene if case.planned.outdated else Scene
        return kind(table, sender, members, sees, sight_of, lookup, self._past.roll, first, gms=game.gms)


@dataclass(slots=True)
class _OldScene(Scene):
    """An earlier release stored a tag's texts in another order, and shared those that are now copied."""

    logged: dict[TextId, str] = field(default_factory=dict)
    spelt: dict[str, TextId] = field(default_factory=dict)
    in_order: bool = False
    """The tag leaves a standing order."""

    def spell(self, text: TextId) -> str:
        self.spelt[found := Scene.spell(self, text)] = text
        return found

    def store_text(self, text: str, audience: Audience | None = None) -> TextId:
        # An order's own text came after those from trying it out.
        for number, held in sorted(self.logged.items(), reverse=self.in_order and bool(audience)):
            if text in (held, todays_label(held)) and number not in self.new_texts:
                self.new_texts[number] = NewText(held, audience)
                return number
        return (text and audience and self.spelt.get(text)) or Scene.store_text(self, text, audience)

    @property
    def next_text_id(self) -> TextId:
        taken = self.new_texts.keys() | self.logged.keys()
        return next(n for n in count(self.first_text_id) if n not in taken)
