"""On many forums `[spoiler=Tobin]` is for Tobin alone. Only the game can tell a name from another title."""

import re
from collections.abc import Callable
from typing import NamedTuple

from events.markup.brackets import GAP, WhisperBracket, escaped, fold, names_in
from events.markup.rewording import FORM, as_whisper
from events.markup.segments import segment_at
from events.markup.whispers import WhisperSpan, outside_code

_TITLED = re.compile(
    rf"\[{GAP}spoiler{GAP}[=:]{GAP}[\"“]?(?:(?:for|to) )?(?P<names>[^\[\]\n`]{{1,200}}+)\]", re.I
)
_AND = re.compile(" (?:and|&) ", re.I)
_OPEN_TO_ALL = f"Everyone can open a spoiler, whoever it names. Only {FORM} hides text."


class TitledSpoilers(NamedTuple):
    """Those of a text that are outside its whispers."""

    text: str = ""
    openings: tuple[WhisperBracket, ...] = ()

    def refuse_addressed(self, is_listener: Callable[[str], bool], before: Callable[[], str]) -> None:
        """One that was there `before` is let be."""
        addressed = [
            opening
            for opening in self.openings
            if all(map(is_listener, opening.to)) and self.text[opening.start : opening.end] not in before()
        ]
        for opening in outside_code(self.text, addressed):
            refusal = as_whisper(self.text, fold(self.text), opening, _OPEN_TO_ALL)
            retitled = f"[spoiler=About {', '.join(opening.to)}]{self.text[opening.end : refusal.end]}"
            refusal.fixes = (*refusal.fixes, retitled)
            raise refusal


def titled_spoilers(text: str, folded: str, whispers: list[WhisperSpan]) -> TitledSpoilers:
    found = (
        WhisperBracket(*title.span(), to=names_in(_AND.sub(",", text[slice(*title.span("names"))])))
        for title in _TITLED.finditer(folded)
        if not escaped(text, title.start())
    )
    openings = tuple(each for each in found if each.to and not segment_at(whispers, each))
    return TitledSpoilers(text, openings) if openings else TitledSpoilers()
