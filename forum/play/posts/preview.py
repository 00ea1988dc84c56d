"""A draft as it would be posted, with each tag explained. No die is drawn."""

from typing import NamedTuple

from events import markup
from events.reading.colours import speech_colour
from events.reading.links import with_links
from events.reading.mentions import with_mentions
from events.reading.posts import listeners
from events.reading.speech import Speech
from events.view import GameView
from events.writing.drafts import Prepared, Voice, prepare_edit, prepare_post, read_edit, read_text
from forum.play.odds.forecasts import Forecast, Forecaster


class Explained(NamedTuple):
    source: str
    says: str
    """Empty for a tag that keeps the result it has."""
    rolls: bool
    sealed: bool
    odds: tuple[Forecast, ...] = ()


class Aside(NamedTuple):
    to: tuple[str, ...]
    inline: bool
    body: list["str | Explained | Aside"]


class Preview(NamedTuple):
    body: list[str | Explained | Aside | markup.Stray]
    tags: list[Explained]


def preview_post(view: GameView, thread: int, text: str, voice: Voice) -> Preview:
    draft = read_text(view.system.key, markup.clean(text))
    return _preview(view, prepare_post(view, thread, draft, voice))


def preview_edit(view: GameView, post: int, text: str) -> Preview:
    draft = read_edit(view, post, markup.clean(text))
    return _preview(view, prepare_edit(view, post, draft))


def _preview(view: GameView, prepared: Prepared) -> Preview:
    draft = prepared.draft
    tags = [Explained(found.source, "", rolls=False, sealed=False) for found in draft.tags]
    npc = next((each.npc for each in prepared.segments if each.npc), "")
    colour = speech_colour(view, prepared.posted.speaker, npc)
    forecaster = Forecaster(prepared.planner.table)
    for line in prepared.planner.lines:
        declared = line.declared
        tags[line.tag] = Explained(
            tags[line.tag].source, line.says, declared.move.rolls > 0, declared.sealed, forecaster.of(line)
        )

    def fill(number: int) -> list[str | Explained | Aside]:
        pieces, speech = markup.render(prepared.segments[number].source).pieces, Speech(colour)
        return [
            speech.tinted(with_links(view, with_mentions(view, p)))
            if isinstance(p, str)
            else tags[p]
            if p >= 0
            else aside(-p)
            for p in pieces
        ]

    def aside(number: int) -> Aside:
        segment = prepared.segments[number]
        return Aside(listeners(view, segment.to), markup.render(segment.source).inline, fill(number))

    strays = (stray for each in prepared.segments for stray in markup.strays(each.source, view.system.verbs))
    still_text = (markup.Stray(tag, was_text=True) for tag in dict.fromkeys(draft.still_text))
    return Preview([*fill(0), *still_text, *strays], tags)
