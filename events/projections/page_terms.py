"""What the search index holds of wiki pages, and of the links to them."""

from hashlib import sha256
from typing import Any

from events import markup
from events.game.pages import PageRevised, PageSet, PageWhispered
from events.game.reader import as_written_at
from events.game.state import WikiPage
from events.log.event import Event
from events.log.parts import Texts, position_of
from events.markup.links import linked_titles
from events.markup.whispers import MOST_WHISPERS
from events.projections.builds import Batch
from events.projections.terms import GAP, terms
from events.store.log import read_event
from events.store.pages import read_versions
from rules.audience import GMS, key
from rules.names import fold

A_PAGE = -2
"""In place of a character, as the speaker of a page's rows."""


def link_term(name: str) -> str:
    """Stands for a link to a folded title. No search can be typed for it."""
    return f"→{sha256(name.encode()).hexdigest()[:20]}"


def link_terms(source: str) -> str:
    """To go after a passage's other terms. Backlinks are then a search, with its audiences and erasure."""
    pieces = markup.render(source).pieces if "[[" in source else ()
    names = (fold(title) for piece in pieces if isinstance(piece, str) for title in linked_titles(piece))
    return "".join(f" {link_term(name)}" for name in dict.fromkeys(names))


def page_changed_by(event: Event) -> int:
    """Its number, or 0."""
    first = event.parts[0]
    if isinstance(first, PageSet):
        return first.page.id
    return first.page if isinstance(first, PageRevised | PageWhispered) else 0


def page_rows(batch: Batch, page: WikiPage) -> dict[int, dict[str, Any]]:
    """By segment. Every page has the same number of rows, so a whisper that has gone is written over."""
    con, head = batch.con, batch.head
    common = {"post": page.id, "revision": page.latest, "time": read_event(con, head, page.id).time}
    common |= {"member": page.member, "speaker": A_PAGE, "rolled": False, "label": 0}
    rows = {n: common | {"segment": n, "audience": GMS, "terms": ""} for n in range(MOST_WHISPERS + 1)}
    if page.deleted:
        return rows
    named = read_event(con, head, position_of(page.title)).one(Texts)
    title = terms(named.texts.get(page.title, "")) if named else ""
    rows[0] |= {"audience": key("page", page.id), "terms": title}
    if version := next(read_versions(con, head, page.id, page.latest), None):
        for row, passage in zip(rows.values(), [version.text, *version.whispers.values()], strict=False):
            found = terms(markup.wording(passage.source)) + link_terms(passage.source)
            row |= {"audience": as_written_at(passage.event, passage.to), "terms": found}
        rows[0]["terms"] = f"{title} {GAP} {rows[0]['terms']}"
    return rows
