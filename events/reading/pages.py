"""A wiki page and its versions, as one reader has them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from events import markup
from events.errors import Missing
from events.game.state import WikiPage
from events.log.parts import first_text_id
from events.markup.hiding import hide
from events.markup.source import INLINE, SLOT, margin
from events.projections.posts import Passage, PostVersion
from events.reading.frames import framed, sizes_in
from events.reading.links import with_links
from events.reading.mentions import with_mentions
from events.reading.posts import Whisper, listeners
from events.store.pages import PagePassage, PageVersion, read_versions
from events.view import GameView
from rules.audience import TABLE, Audience, key


class SeenVersion(NamedTuple):
    id: int
    member: int
    time: int
    source: str
    """With a slot for each of `whispers`, and no trace of any other."""
    whispers: dict[int, PagePassage]
    text: str
    """As this reader would type it."""


def find_page(view: GameView, number: int) -> WikiPage:
    page = view.state.game.pages.get(number)
    if page is None or not view.reader.sees(key("page", number)):
        raise Missing
    return page


def title_of(view: GameView, page: WikiPage) -> str:
    return view.spell(page.title) or "Untitled page"


def may_read(view: GameView, passage: PagePassage) -> bool:
    return view.reader.reads(first_text_id(passage.event), passage.to)


def see_versions(view: GameView, page: WikiPage, start: int = 0) -> Iterator[SeenVersion]:
    """Newest first, from `start` or the latest. One that changed nothing for this reader is left out."""
    later = None
    for version in read_versions(view.con, view.head, page.id, start or page.latest):
        if may_read(view, version.text):
            seen = _see(view, version)
            if later and later.text != seen.text:
                yield later
            later = seen
    if later:
        yield later


def current_version(view: GameView, page: WikiPage) -> SeenVersion:
    """Its id is 0 where nothing is written."""
    return next(see_versions(view, page), SeenVersion(0, 0, 0, "", {}, ""))


def find_version(view: GameView, page: WikiPage, number: int) -> SeenVersion:
    version = next(see_versions(view, page, number), None)
    if version is None or version.id != number:
        raise Missing
    return version


def body_of(view: GameView, source: str, whispers: Mapping[int, PagePassage]) -> list[str | Whisper]:
    """Strings are safe HTML. The view needs the story."""
    sources = {0: source} | {slot: each.source for slot, each in whispers.items()}
    rendered = {slot: markup.render(each) for slot, each in sources.items()}
    passages = {slot: Passage(TABLE, each.pieces) for slot, each in rendered.items()}
    sizes = sizes_in(view, [PostVersion(0, 0, passages, ())])

    def html(piece: str) -> str:
        return framed(with_links(view, with_mentions(view, piece)), sizes)

    def whisper(slot: int) -> Whisper:
        body = tuple(html(piece) for piece in rendered[slot].pieces if isinstance(piece, str))
        return Whisper(listeners(view, whispers[slot].to), rendered[slot].inline, body)

    return [html(piece) if isinstance(piece, str) else whisper(-piece) for piece in rendered[0].pieces]


def names_for(view: GameView, audience: Audience) -> list[str]:
    """Whom this reader would name, to whisper to `audience`."""
    names = [
        f"@{view.member_name(int(number))}" if kind == "member" else view.character_name(int(number))
        for kind, number in re.findall(r"(member|character):(\d+)", audience)
        if (kind, int(number)) != ("member", view.reader.member)
    ]
    return [
        " ".join(re.sub(r"[^\w@'’.-]+", " ", name).split()).strip("'’") or "Someone" for name in names
    ] or ["GM"]


def _see(view: GameView, version: PageVersion) -> SeenVersion:
    whispers = {slot: each for slot, each in version.whispers.items() if may_read(view, each)}
    source = hide(version.text.source, whispers).source

    def typed(slot: re.Match[str]) -> str:
        whisper, indent = whispers[-int(slot[1])], re.sub(r"[^>\s]", " ", margin(source, slot.start()))
        body = whisper.source.removeprefix(INLINE).replace("\n", f"\n{indent}")
        return f"[whisper {', '.join(names_for(view, whisper.to))}]{body}[/whisper]"

    text = SLOT.sub(typed, source)
    return SeenVersion(version.text.event, version.member, version.time, source, whispers, text)
