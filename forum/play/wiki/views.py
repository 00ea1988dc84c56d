from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.game.pages import may_edit
from events.game.state import WikiPage
from events.projections.search import SEARCH
from events.projections.story import STORY
from events.reading.pages import body_of, current_version, find_page, find_version, title_of
from events.view import GameView
from events.writing.clashes import Clash
from events.writing.page_text import edit_page, editable, restore_version
from events.writing.pages import change_page, delete_page, make_page, may_delete, page_settings
from forum.play.posts import form
from forum.play.wiki.access import asked_members, members_in
from forum.play.wiki.differences import difference, version_before
from forum.play.wiki.editing import PageDraft, keep_draft, open_draft, preview_page
from forum.play.wiki.listing import list_backlinks, list_pages, list_versions
from forum.web.context import actor, number_in, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref
from forum.web.submission import form_page, typed, version
from rules.refusal import Refused

pages = Blueprint("wiki", __name__)
pages.add_app_template_global(members_in)
pages.add_app_template_global(title_of, "page_title")


@pages.get("/games/<game:game>/wiki")
def index(game: str) -> str:
    with view_game(game) as seen:
        listed, more = list_pages(seen, number_in(request.args, "skip") or 0)
        return render_template("play/wiki/index.html", game=seen, listed=listed, more=more)


@pages.route("/games/<game:game>/wiki/new", methods=["GET", "POST"])
def new(game: str) -> ResponseReturnValue:
    def submit() -> str:
        readers, editors = (
            "everyone" if each is None else each for each in map(asked_members, ("readers", "editors"))
        )
        return url_for(
            "wiki.edit", wiki_page=Ref(game, make_page(actor(game), typed("title"), "", readers, editors))
        )

    def show(error: str) -> str:
        with view_game(game) as seen:
            seen.require_player()
            seen.preload_names()
            return render_template("play/wiki/new.html", game=seen, error=error)

    return form_page(submit, show)


@pages.get("/pages/<ref:wiki_page>")
def show(wiki_page: Ref) -> str:
    with view_game(wiki_page.game, STORY) as seen:
        page = find_page(seen, wiki_page.number)
        current = current_version(seen, page)
        return _draw(
            "show", seen, page, current=current, body=body_of(seen, current.source, current.whispers)
        )


@pages.route("/pages/<ref:wiki_page>/edit", methods=["GET", "POST"])
@limited("post")
def edit(wiki_page: Ref) -> ResponseReturnValue:
    draft, refusal, preview = None, None, None
    if request.method == "POST":
        draft = PageDraft(form.typed(), typed("version"), typed("saved"))
        if form.is_sent() and "discard" not in request.form:
            sent = draft
            refusal = form.attempt(
                lambda: edit_page(actor(wiki_page.game), wiki_page.number, sent.text, sent.version)
            )
        if form.is_sent() and refusal is None:
            keep_draft(wiki_page, draft._replace(text=""))
            return redirect(url_for("wiki.show", wiki_page=wiki_page), 303)
        draft = keep_draft(wiki_page, draft)
    with view_game(wiki_page.game, STORY) as seen:
        page = editable(seen, wiki_page.number)
        if draft and not refusal:
            try:
                preview = preview_page(seen, page, draft.text)
            except Refused as found:
                refusal = found
        clash, draft = refusal if isinstance(refusal, Clash) else None, draft or open_draft(seen, page)
        html = _draw("edit", seen, page, draft=draft, preview=preview, refusal=refusal, clash=clash)
    return html, 409 if clash else 422 if refusal else 200


@pages.route("/pages/<ref:wiki_page>/settings", methods=["GET", "POST"])
def settings(wiki_page: Ref) -> ResponseReturnValue:
    def submit() -> str:
        writer, number = actor(wiki_page.game), wiki_page.number
        if "deleted" in request.form:
            delete_page(writer, number, deleted := typed("deleted") == "yes")
            flash("The page is deleted. A GM can bring it back." if deleted else "The page is back.")
            return url_for("wiki.index", game=wiki_page.game)
        change_page(
            writer,
            number,
            request.form.get("title"),
            asked_members("readers"),
            asked_members("editors"),
            version(),
        )
        flash("Saved.")
        return url_for("wiki.show", wiki_page=wiki_page)

    def show(error: str) -> str:
        with view_game(wiki_page.game) as seen:
            page = editable(seen, wiki_page.number)
            return _draw(
                "settings",
                seen,
                page,
                settings=page_settings(seen, page),
                deletes=may_delete(seen, page),
                error=error,
            )

    return form_page(submit, show)


@pages.get("/pages/<ref:wiki_page>/history")
def history(wiki_page: Ref) -> str:
    with view_game(wiki_page.game) as seen:
        page = find_page(seen, wiki_page.number)
        versions, older = list_versions(seen, page, number_in(request.args, "start") or 0)
        return _draw(
            "history", seen, page, versions=versions, older=older, current=current_version(seen, page)
        )


@pages.route("/pages/<ref:wiki_page>/history/<number:revision>", methods=["GET", "POST"])
@limited("post")
@slow("views")
def revision(wiki_page: Ref, revision: int) -> ResponseReturnValue:
    def submit() -> str:
        restore_version(actor(wiki_page.game), wiki_page.number, revision)
        flash("That version is restored. What it replaced is in the history.")
        return url_for("wiki.show", wiki_page=wiki_page)

    def show(error: str) -> str:
        with view_game(wiki_page.game, STORY) as seen:
            page = find_page(seen, wiki_page.number)
            found = find_version(seen, page, revision)
            before = version_before(seen, page, found, number_in(request.args, "against") or 0)
            shown = {
                "version": found,
                "before": before,
                "current": current_version(seen, page),
                "error": error,
            }
            changed = difference(before.text if before else "", found.text)
            return _draw(
                "version",
                seen,
                page,
                body=body_of(seen, found.source, found.whispers),
                changed=changed,
                **shown,
            )

    return form_page(submit, show)


@pages.get("/pages/<ref:wiki_page>/links")
@limited("search", reads=True)
def links(wiki_page: Ref) -> str:
    with view_game(wiki_page.game, STORY, SEARCH) as seen:
        page = find_page(seen, wiki_page.number)
        found, more = list_backlinks(seen, page, number_in(request.args, "skip") or 0)
        return _draw("links", seen, page, found=found, more=more)


def _draw(name: str, seen: GameView, page: WikiPage, **more: object) -> str:
    game = seen.state.game
    edits = may_edit(page, game.members.get(seen.reader.member)) and not game.options.archived
    seen.preload_names([page.title])
    return render_template(
        f"play/wiki/{name}.html", game=seen, page=page, ref=Ref(seen.id, page.id), edits=edits, **more
    )
