"""A page's draft and its preview.

The draft is kept like a reply's, under the page's number. In place of a voice it has the version that it
began from, so that saving it days later still merges with what others have done.
"""

from typing import NamedTuple

from events import markup
from events.game.state import WikiPage
from events.reading.pages import body_of, current_version
from events.reading.posts import Whisper
from events.view import GameView
from events.writing.page_text import editable, read_page_text, require_page_links_meant, whispers_in
from forum.play.drafts.drafts import DraftSlot, SavedDraft, read_draft
from forum.play.drafts.saving import LONGEST_DRAFT, save_draft
from forum.web.context import signed_in, site, view_game, viewed
from forum.web.refs import Ref


class PageDraft(NamedTuple):
    text: str
    version: str
    """Of the page, when the text was begun."""
    saved: str
    """The draft's own version."""
    kept: bool = True
    """The text is in the draft."""


class PagePreview(NamedTuple):
    body: list[str | Whisper]
    tags: list[str]
    """What would count in a post, and is only text in a page."""


def open_draft(view: GameView, page: WikiPage) -> PageDraft:
    """The visitor's draft, or else the page as it stands."""
    current = current_version(view, page)
    draft = (
        SavedDraft() if viewed(view.id) else read_draft(view.con, DraftSlot(view.account, view.id, page.id))
    )
    if draft.text.strip() in ("", current.text.strip()):
        return PageDraft(current.text, str(current.id), draft.version, kept=False)
    return PageDraft(draft.text, draft.voice, draft.version)


def keep_draft(page: Ref, sent: PageDraft) -> PageDraft:
    """A blank text discards it. If another device has changed it, both texts are given back, and kept."""
    slot = DraftSlot(signed_in().id, *page)
    with view_game(page.game) as seen:
        editable(seen, page.number)
    if len(sent.text) > LONGEST_DRAFT:
        return sent._replace(kept=False)
    saved = save_draft(site(), slot, SavedDraft(sent.text, sent.version[:9]), sent.saved)
    if saved.outcome == "saved" or not sent.text.strip():
        return sent._replace(saved=saved.draft.version)
    return keep_draft(page, sent._replace(text=saved.merged, saved=saved.draft.version))


def preview_page(view: GameView, page: WikiPage, text: str) -> PagePreview:
    draft = read_page_text(text)
    require_page_links_meant(view, page, draft)
    whispers = whispers_in(view, page, draft, current_version(view, page).whispers.values())
    tags = markup.tags_in(
        "\n".join(markup.refill(each.source, lambda _: "") for each in draft.segments),
        frozenset(view.system.verbs),
    )
    return PagePreview(body_of(view, draft.segments[0].source, whispers), [tag.source for tag in tags])
