from flask import Blueprint, Response, flash, render_template, request, stream_with_context, url_for
from flask.typing import ResponseReturnValue

from events import markup
from events.projections.story import STORY
from events.reading.posts import see_posts
from events.reading.threads import PAGE, ThreadPage, list_threads, missed_posts, read_page
from events.view import GameView
from events.writing.threads import change_thread, open_thread, require_keeper, settings_of
from forum.play.drafts.drafts import DraftSlot, SavedDraft, read_draft
from forum.play.posts.composer import Composer, can_reply, joined
from forum.play.posts.quotes import quotation
from forum.play.reactions.polling import page_stamp
from forum.play.threads.book import book
from forum.play.threads.readers import asked_readers, readers_of
from forum.play.threads.sections import asked_section
from forum.play.threads.showing import asked_show, cards_in, draw
from forum.play.unread.progress import is_tracked, mark_shown, unread_in
from forum.web.context import actor, number_in, view_game
from forum.web.limits.declaring import limited
from forum.web.refs import Ref
from forum.web.submission import form_page, typed, version

pages = Blueprint("threads", __name__)
pages.add_app_template_global(readers_of)
pages.add_app_template_global(cards_in)

MOST_ARRIVALS = 4 * PAGE
"""How far an open last page grows before it points to the next instead."""


@pages.get("/games/<game:game>")
def index(game: str) -> str:
    with view_game(game, STORY) as seen:
        threads, scene = list_threads(seen), seen.scene()
        scene.owed_only = True
        return render_template(
            "play/threads/index.html",
            game=seen,
            threads=threads,
            unread=unread_in(seen),
            offers=list(seen.system.offers(scene)) if seen.reader.plays else [],
            cards=[card for card in seen.system.cards(scene) if not card.over],
        )


@pages.route("/games/<game:game>/threads/new", methods=["GET", "POST"])
def new(game: str) -> ResponseReturnValue:
    def submit() -> str:
        opened = open_thread(actor(game), typed("title"), asked_readers(), asked_section() or "story")
        return url_for("threads.show", thread=Ref(game, opened))

    def show(error: str) -> str:
        with view_game(game) as seen:
            seen.require_player()
            seen.preload_names()
            return render_template("play/threads/new.html", game=seen, error=error)

    return form_page(submit, show)


@pages.route("/threads/<ref:thread>/settings", methods=["GET", "POST"])
def settings(thread: Ref) -> ResponseReturnValue:
    """A form changes only what it has a field for."""

    def submit() -> str:
        form, readers = request.form, asked_readers()
        pinned, closed = (
            "on" in form.getlist(name) if name in form else None for name in ("pinned", "closed")
        )
        private = readers is not None if "audience" in form else None
        change_thread(
            actor(thread.game),
            thread.number,
            form.get("title"),
            pinned,
            closed,
            readers,
            private,
            version(),
            asked_section(),
        )
        flash("Saved.")
        return url_for("threads.show", thread=thread, page="last")

    def show(error: str) -> str:
        with view_game(thread.game) as seen:
            found = require_keeper(seen, thread.number)
            seen.preload_names()
            return render_template(
                "play/threads/settings.html",
                game=seen,
                thread=found,
                settings=settings_of(seen, found),
                error=error,
            )

    return form_page(submit, show)


@pages.get("/threads/<ref:thread>")
def show(thread: Ref) -> bytes:
    number = None if request.args.get("page") == "last" else number_in(request.args, "page") or 1
    with view_game(thread.game, STORY) as seen:
        page = read_page(seen, thread.number, number)
        draft = SavedDraft()
        if is_tracked(seen) and seen.reader.member:
            draft = read_draft(seen.con, DraftSlot(seen.account, seen.id, thread.number))
        composer = _opening_composer(seen, page, draft) if can_reply(seen, thread.number) else None
        html, read = draw("play/threads/thread.html", seen, page, composer, draft)
    mark_shown(thread, read, later=True)
    return html


@pages.get("/threads/<ref:thread>/news")
def news(thread: Ref) -> ResponseReturnValue:
    """The parts of an open page that can change, or nothing while the log and the reactions stand still."""
    asked = {name: number_in(request.args, name) for name in ("since", "page", "known", "grows", "reacted")}
    with view_game(thread.game, STORY) as seen:
        which = thread.number, asked["page"], MOST_ARRIVALS if asked["grows"] else 0
        if seen.state.size == asked["since"] and asked["reacted"] in (None, page_stamp(seen, *which)):
            return "", 204
        page = read_page(seen, *which)
        composer = None
        if can_reply(seen, thread.number):
            composer = Composer(seen, thread.number, asked_voice=request.args.get("voice", ""))
            if asked["known"] is not None:
                composer.missed = see_posts(seen, missed_posts(seen, thread.number, asked["known"]))
        # The page's script says which of these come into view.
        return draw("play/threads/news.html", seen, page, composer)[0]


@pages.get("/threads/<ref:thread>/whole")
@limited("search", reads=True)
def whole(thread: Ref) -> Response:
    return Response(stream_with_context(book(thread, asked_show())), mimetype="text/html")


def _opening_composer(seen: GameView, page: ThreadPage, draft: SavedDraft) -> Composer:
    """With the saved draft, and whatever the link adds. A player keeps their last voice on this page."""
    thread, quoted = page.thread.id, number_in(request.args, "quote")
    added = quotation(seen, quoted, thread) if quoted else markup.clean(request.args.get("insert", ""))
    mine = [str(post.speaker) for post in page.posts if post.speaker and post.member == seen.reader.member]
    voice = request.args.get("voice") or draft.voice or (mine[-1] if mine and not seen.reader.gm else "")
    text = joined(draft.text, added)
    return Composer(
        seen, thread, text, voice, draft.key, page.total, draft.version, draft.overtaken_by, added=added
    )
