"""Where a `[[link]]` leads for one reader. A page that they can't read is no different from a missing one."""

from collections.abc import Hashable
from urllib.parse import quote

from events.game.state import WikiPage
from events.markup.links import PAGE_LINK, fill_links
from events.reading.stamps import names_stamp
from events.store.memory import Memory
from events.view import GameView
from rules.audience import key
from rules.names import fold

_remembered: Memory[Hashable, dict[str, int]] = Memory(64)


def readable_pages(view: GameView) -> list[WikiPage]:
    """Oldest first, with their titles fetched. Only a GM has those that are deleted."""
    pages = [page for page in view.state.game.pages.values() if view.reader.sees(key("page", page.id))]
    view.texts.preload(title for page in pages for title in (page.title, *page.former))
    return pages


def pages_by_name(view: GameView) -> dict[str, int]:
    """By folded title. A present title wins over a former one, and then the older page."""

    def read() -> dict[str, int]:
        pages = [page for page in reversed(readable_pages(view)) if not page.deleted]
        titles = [(title, page.id) for page in pages for title in page.former]
        titles += [(page.title, page.id) for page in pages]
        return {name: page for title, page in titles if (name := fold(view.spell(title)))}

    return _remembered.recall(names_stamp(view), read)


def with_links(view: GameView, html: str) -> str:
    def draw(title: str, words: str) -> str:
        if page := pages_by_name(view).get(fold(title)):
            return f'<a href="/pages/{view.id}-{page}">{words}</a>'
        if not view.reader.plays:
            return f'<span class="unwritten">{words}</span>'
        address = f"/games/{view.id}/wiki/new?title={quote(title, safe='')}"
        return f'<a class="unwritten" href="{address}" title="Make this page">{words}</a>'

    return fill_links(html, draw) if PAGE_LINK in html else html
