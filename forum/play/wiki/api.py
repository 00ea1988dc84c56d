from typing import Annotated, Literal

from flask import get_template_attribute, url_for
from msgspec import Meta, Struct

from events.projections.search import SEARCH
from events.projections.story import STORY
from events.reading.pages import SeenVersion, body_of, current_version, find_page, find_version, title_of
from events.reading.posts import Whisper
from events.view import GameView
from events.writing import page_text, pages
from events.writing.clashes import version_of
from events.writing.pages import PageMembers
from forum.play.drafts.saving import LONGEST_DRAFT
from forum.play.wiki import editing, listing
from forum.play.wiki.access import members_in
from forum.play.wiki.differences import difference, version_before
from forum.web.api import call
from forum.web.context import absolute, actor, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref
from rules.refusal import Refused

_Count = Annotated[int, Meta(ge=0, lt=10**9)]


class NewPage(Struct):
    title: str
    text: str = ""
    readers: PageMembers = "everyone"
    """Members' ids, besides the GMs. Only a GM chooses these, or the editors."""
    editors: PageMembers = "everyone"


class PageChange(Struct):
    title: str | None = None
    readers: PageMembers | None = None
    editors: PageMembers | None = None
    version: str = ""


class PageText(Struct):
    text: str
    version: str = ""
    """The `text_version` that the text was made from. Later edits are merged with it, or it is refused."""


class PageDraftBody(Struct):
    text: str
    """A blank one discards the draft."""
    version: Annotated[str, Meta(pattern="^[0-9]{0,9}$")] = ""
    """The `text_version` that it was begun from."""
    saved: str = ""
    """As it was last given. If another device has saved since, the answer has both texts."""


class SkipQuery(Struct):
    skip: _Count = 0


class StartQuery(Struct):
    start: _Count = 0


class AgainstQuery(Struct):
    against: _Count = 0
    """The version to compare with, if not the one before."""


class PageLinkOut(Struct):
    id: str
    url: str
    title: str
    deleted: bool = False


class PageOut(Struct):
    id: str
    url: str
    title: str
    text: str
    """Without the whispers that you can't read, which saving it leaves in place."""
    html: str
    readers: PageMembers
    editors: PageMembers
    deleted: bool
    text_version: str
    version: str
    """Of the title, the readers and the editors."""


class PageList(Struct):
    pages: list[PageLinkOut]
    next: str | None


class PagePreviewOut(Struct):
    html: str
    tags: list[str]
    """These would count in a post, and are only text in a page."""


class VersionOut(Struct):
    version: str
    author: str
    time: int


class VersionList(Struct):
    versions: list[VersionOut]
    next: str | None


class StretchOut(Struct):
    kind: Literal["same", "removed", "added", "skipped"]
    text: str


class WholeVersion(VersionOut):
    text: str
    html: str
    difference: list[StretchOut]


class BacklinkList(Struct):
    pages: list[PageLinkOut]
    posts: list[str]
    next: str | None


@call("GET", "/games/<game:game>/pages")
def show_pages(game: str, query: SkipQuery) -> PageList:
    """List the wiki's pages that you can read, by title."""
    with view_game(game) as seen:
        found, more = listing.list_pages(seen, query.skip)
        listed = [page_link(Ref(game, each.id), title_of(seen, each), each.deleted) for each in found]
        return PageList(
            listed, absolute(url_for("api.wiki_show_pages", game=game, skip=more)) if more else None
        )


@call("POST", "/games/<game:game>/pages", 201)
@limited("post")
def create_page(game: str, body: NewPage) -> PageOut:
    """Make a page."""
    return show_page(
        Ref(game, pages.make_page(actor(game), body.title, body.text, body.readers, body.editors))
    )


@call("GET", "/pages/<ref:wiki_page>")
def show_page(wiki_page: Ref) -> PageOut:
    """Get a page."""
    with view_game(wiki_page.game, STORY) as seen:
        page = find_page(seen, wiki_page.number)
        current, link = current_version(seen, page), page_link(wiki_page, title_of(seen, page))
        readers, editors = members_in(page.readers), members_in(page.editors)
        html, version = (
            _html(body_of(seen, current.source, current.whispers)),
            version_of(pages.page_settings(seen, page)),
        )
        return PageOut(
            link.id,
            link.url,
            link.title,
            current.text,
            html,
            readers,
            editors,
            page.deleted,
            str(current.id),
            version,
        )


@call("PATCH", "/pages/<ref:wiki_page>")
def update_page(wiki_page: Ref, body: PageChange) -> PageOut:
    """Rename a page, or change who reads and edits it."""
    pages.change_page(
        actor(wiki_page.game), wiki_page.number, body.title, body.readers, body.editors, body.version
    )
    return show_page(wiki_page)


@call("DELETE", "/pages/<ref:wiki_page>", 204)
def delete_page(wiki_page: Ref) -> None:
    """Hide a page from all but the GMs."""
    pages.delete_page(actor(wiki_page.game), wiki_page.number)


@call("POST", "/pages/<ref:wiki_page>/undeletion")
def undelete_page(wiki_page: Ref) -> PageOut:
    """Bring back a deleted page."""
    pages.delete_page(actor(wiki_page.game), wiki_page.number, False)
    return show_page(wiki_page)


@call("PUT", "/pages/<ref:wiki_page>/text")
@limited("post")
def edit_page(wiki_page: Ref, body: PageText) -> PageOut:
    """Save a new version of a page."""
    page_text.edit_page(actor(wiki_page.game), wiki_page.number, body.text, body.version)
    return show_page(wiki_page)


@call("POST", "/pages/<ref:wiki_page>/preview")
@limited("preview")
def preview_page(wiki_page: Ref, body: PageText) -> PagePreviewOut:
    """Check a page's text, and draw it."""
    with view_game(wiki_page.game, STORY) as seen:
        preview = editing.preview_page(seen, page_text.editable(seen, wiki_page.number), body.text)
        return PagePreviewOut(_html(preview.body), preview.tags)


@call("GET", "/pages/<ref:wiki_page>/draft")
def show_draft(wiki_page: Ref) -> PageDraftBody:
    """Get your draft of a page, or the page itself if you have none."""
    with view_game(wiki_page.game) as seen:
        return PageDraftBody(*editing.open_draft(seen, page_text.editable(seen, wiki_page.number))[:3])


@call("PUT", "/pages/<ref:wiki_page>/draft")
def put_draft(wiki_page: Ref, body: PageDraftBody) -> PageDraftBody:
    """Save or discard your draft of a page."""
    draft = editing.keep_draft(wiki_page, editing.PageDraft(body.text, body.version, body.saved))
    if not draft.kept:
        raise Refused(f"A draft can be {LONGEST_DRAFT:,} characters long at most.")
    return PageDraftBody(*draft[:3])


@call("GET", "/pages/<ref:wiki_page>/history")
def show_history(wiki_page: Ref, query: StartQuery) -> VersionList:
    """List a page's versions, newest first."""
    with view_game(wiki_page.game) as seen:
        versions, older = listing.list_versions(seen, find_page(seen, wiki_page.number), query.start)
        following = absolute(url_for("api.wiki_show_history", wiki_page=wiki_page, start=older))
        return VersionList(
            [VersionOut(*_byline(seen, each)) for each in versions], following if older else None
        )


@call("GET", "/pages/<ref:wiki_page>/history/<number:revision>")
@slow("views")
def show_version(wiki_page: Ref, revision: int, query: AgainstQuery) -> WholeVersion:
    """Get a version of a page, and what it changed."""
    with view_game(wiki_page.game, STORY) as seen:
        page = find_page(seen, wiki_page.number)
        found = find_version(seen, page, revision)
        before = version_before(seen, page, found, query.against)
        changed = [StretchOut(*each) for each in difference(before.text if before else "", found.text)]
        return WholeVersion(
            *_byline(seen, found), found.text, _html(body_of(seen, found.source, found.whispers)), changed
        )


@call("POST", "/pages/<ref:wiki_page>/history/<number:revision>")
@limited("post")
def restore_version(wiki_page: Ref, revision: int) -> PageOut:
    """Save an earlier version of a page again."""
    page_text.restore_version(actor(wiki_page.game), wiki_page.number, revision)
    return show_page(wiki_page)


@call("GET", "/pages/<ref:wiki_page>/links")
@limited("search", reads=True)
def show_backlinks(wiki_page: Ref, query: SkipQuery) -> BacklinkList:
    """List the pages and posts that link to a page, newest first."""
    with view_game(game := wiki_page.game, STORY, SEARCH) as seen:
        found, more = listing.list_backlinks(seen, find_page(seen, wiki_page.number), query.skip)
    return BacklinkList(
        [page_link(Ref(game, each.number), each.title) for each in found if not each.author],
        [str(Ref(game, each.number)) for each in found if each.author],
        absolute(url_for("api.wiki_show_backlinks", wiki_page=wiki_page, skip=more)) if more else None,
    )


def page_link(page: Ref, title: str, deleted: bool = False) -> PageLinkOut:
    return PageLinkOut(str(page), absolute(url_for("wiki.show", wiki_page=page)), title, deleted)


def _byline(seen: GameView, version: SeenVersion) -> tuple[str, str, int]:
    return str(version.id), seen.member_name(version.member), version.time


def _html(body: list[str | Whisper]) -> str:
    return str(get_template_attribute("play/posts/_post.html", "pieces")("", body))
