"""An action with no target to hit. Its fixes add one, and keep all else that was typed."""

import re
from collections.abc import Callable, Sequence

from rules.refusal import Refused
from rules.scene import Tag
from rules.table.tags.reader import typed
from rules.texts import Phrase

_CONFLICT = r"(?:in\s+)?#\d+"
_START = re.compile(rf"(?:{_CONFLICT}(?=\s*[^\s:]))?", re.I)
_END = re.compile(rf'(?:"[^"]*"|[^:])+?(?=\s+(?:{_CONFLICT}|as\s)|\s*:|$)', re.I)


class Untargeted(Refused):
    def __init__(self, named: Phrase, foes: Sequence[Phrase], *, after_vs: bool) -> None:
        """A target comes first in its tag, unless it goes `after_vs`."""
        super().__init__(f"{named} isn't an opponent who is still in it." if named else "Name the target.")
        self._named, self._foes, self._after_vs = named, foes, after_vs

    def with_fixes(self, tag: Tag, spell: Callable[[Phrase], str]) -> Refused:
        texts = (self._aimed(tag.text.strip(), spell(self._named), typed(spell(foe))) for foe in self._foes)
        return Refused(self.message, *(tag._replace(text=text).spelt() for text in texts if text))

    def _aimed(self, text: str, named: str, foe: str) -> str:
        if named:
            name = rf'(?<!\w)(?:"{re.escape(named)}"|{re.escape(named)})(?!\w)'
            aimed, found = re.subn(name, lambda _: foe, text, count=1, flags=re.I)
            return aimed if found else ""
        before = (_END if self._after_vs else _START).match(text)
        head, tail = (before[0], text[before.end() :].strip()) if before else ("", text)
        gap = "" if tail.startswith(":") else " "
        return f"{head} {'vs ' * self._after_vs}{foe}{gap}{tail}".strip()
