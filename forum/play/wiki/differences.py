"""What a version of a page changed, for a person to read."""

from itertools import islice
from typing import Literal, NamedTuple

from events.game.state import WikiPage
from events.markup.comparing import replacements
from events.reading.pages import SeenVersion, find_version, see_versions
from events.view import GameView

_CONTEXT = 160
"""The characters that are shown on each side of a change."""


class Stretch(NamedTuple):
    kind: Literal["same", "removed", "added", "skipped"]
    text: str = ""


def version_before(view: GameView, page: WikiPage, version: SeenVersion, asked: int) -> SeenVersion | None:
    """The one `asked` for, or else the one that it replaced."""
    if asked:
        return find_version(view, page, asked)
    return next(islice(see_versions(view, page, version.id), 1, None), None)


def difference(old: str, new: str) -> list[Stretch]:
    stretches, at = [], 0
    for start, end, text in replacements(old, new):
        stretches += [*_unchanged(old[at:start]), Stretch("removed", old[start:end]), Stretch("added", text)]
        at = end
    return [each for each in [*stretches, *_unchanged(old[at:])] if each.text or each.kind == "skipped"]


def _unchanged(text: str) -> list[Stretch]:
    if len(text) < 3 * _CONTEXT:
        return [Stretch("same", text)]
    before, after = text[:_CONTEXT].rsplit(" ", 1)[0], text[-_CONTEXT:].split(" ", 1)[-1]
    return [Stretch("same", before), Stretch("skipped"), Stretch("same", after)]
