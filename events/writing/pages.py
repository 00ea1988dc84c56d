"""Makes a wiki's pages, and changes their titles, readers and editors."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from events import markup
from events.errors import Forbidden
from events.game.pages import PageSet
from events.game.state import WikiPage
from events.markup.links import LONGEST_TITLE, can_be_linked
from events.reading.links import readable_pages
from events.reading.pages import title_of
from events.view import GameView
from events.writing.clashes import Values, changes
from events.writing.limits import line
from events.writing.page_text import editable, log_version, read_page_text, require_page_links_meant
from events.writing.threads import audience_in_words, audience_of, audience_shown
from events.writing.writer import Actor, Writer, command
from rules.audience import TABLE, Audience, key
from rules.names import fold, quoted
from rules.refusal import Refused

MOST_PAGES, MOST_TITLES = 2000, 50

PageMembers = list[int] | Literal["everyone"]
"""Besides the GMs."""

_FOR_GMS = "Only a GM can choose who reads and edits a page."
_LABELS = {"title": "Title", "readers": "Who can read it", "editors": "Who can edit it"}


def make_page(
    actor: Actor,
    title: str,
    text: str = "",
    readers: PageMembers = "everyone",
    editors: PageMembers = "everyone",
) -> int:
    """Gives its number."""
    draft = read_page_text(text) if markup.clean(text).strip() else None

    def decide(writer: Writer) -> None:
        writer.require_player()
        if not writer.reader.gm and (readers, editors) != ("everyone", "everyone"):
            raise Forbidden(_FOR_GMS)
        if len(writer.state.game.pages) >= MOST_PAGES:
            raise Refused(f"A game can have {MOST_PAGES:,} pages at most.")
        number, me = writer.position, writer.reader.member
        named = writer.store_text(_free_title(writer, title, number), key("page", number))
        page = WikiPage(number, named, me, _audience(writer, readers), _audience(writer, editors))
        writer.append("change", PageSet(key("page", number), me, page))
        if draft:
            require_page_links_meant(writer, page, draft)
            log_version(writer, page, draft)

    return actor.write(["make_page", title, text, readers, editors], decide)


@command
def change_page(
    writer: Writer,
    number: int,
    title: str | None = None,
    readers: PageMembers | None = None,
    editors: PageMembers | None = None,
    version: str = "",
) -> None:
    """Changes what is given. Any of its editors may rename it, and its former titles go on leading to it."""
    before, asked = editable(writer, number), {"readers": readers, "editors": editors}
    audiences = {name: _audience(writer, each) for name, each in asked.items() if each is not None}
    if audiences and not writer.reader.gm:
        raise Forbidden(_FOR_GMS)
    given: Values = {"title": title, **{name: audience_shown(writer, to) for name, to in audiences.items()}}
    changed = changes(
        version, given, page_settings(writer, before), _LABELS, partial(audience_in_words, writer)
    )
    page = replace(before, **{name: to for name, to in audiences.items() if name in changed})
    if "title" in changed:
        if len(before.former) >= MOST_TITLES:
            raise Refused(f"A page can be renamed {MOST_TITLES} times at most.")
        named = writer.store_text(_free_title(writer, changed["title"], number), key("page", number))
        page = replace(page, title=named, former=(*before.former, before.title))
    if page != before:
        writer.append("change", PageSet(key("page", number), writer.reader.member, page))


@command
def delete_page(writer: Writer, number: int, deleted: bool = True) -> None:
    """Only GMs can then read it, and they can bring it back."""
    page = editable(writer, number)
    if not may_delete(writer, page):
        raise Forbidden("Only whoever made a page, or a GM, can delete it.")
    if page.deleted and not deleted and (title := writer.spell(page.title)):
        _free_title(writer, title, number)
    if page.deleted != deleted:
        writer.append(
            "change", PageSet(key("page", number), writer.reader.member, replace(page, deleted=deleted))
        )


def may_delete(view: GameView, page: WikiPage) -> bool:
    return view.reader.gm or page.member == view.reader.member


def page_settings(view: GameView, page: WikiPage) -> Values:
    readers, editors = (audience_shown(view, each) for each in (page.readers, page.editors))
    return {"title": title_of(view, page), "readers": readers, "editors": editors}


def _audience(writer: Writer, members: PageMembers) -> Audience:
    return TABLE if isinstance(members, str) else audience_of(writer, members)


def _free_title(view: GameView, typed: str, number: int) -> str:
    """Only a page that the writer can read is in the way, since a refusal would give any other away."""
    title = line(typed, "A page's title", LONGEST_TITLE)
    if not (name := fold(title)) or not can_be_linked(title):
        raise Refused(
            "No link could lead to this title. It can't hold [, ], | or `, or begin with / or dice."
        )
    for page in readable_pages(view):
        if page.id != number and not page.deleted and fold(view.spell(page.title)) == name:
            raise Refused(f"There is already a page called {quoted(title_of(view, page))}.")
    return title
