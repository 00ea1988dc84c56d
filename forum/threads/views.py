from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from events.projections.story import STORY
from events.reading.posts import see_posts
from events.reading.threads import list_threads, read_page
from events.writing.threads import open_thread
from forum.posts.composer import blank_composer
from forum.posts.quotes import quotation
from forum.web.context import number_in, pen, visit
from forum.web.refs import Ref
from rules.refusal import Refused

pages = Blueprint("threads", __name__)


@pages.get("/games/<game:game>")
def index(game: str) -> str:
    with visit(game, STORY) as seen:
        threads, scene = list_threads(seen), seen.scene()
        offers = list(seen.system.offers(scene)) if seen.reader.plays else []
        cards = [card for card in seen.system.cards(scene) if not card.over]
        return render_template("threads/index.html", game=seen, threads=threads, offers=offers, cards=cards)


@pages.route("/games/<game:game>/threads/new", methods=["GET", "POST"])
def new(game: str) -> ResponseReturnValue:
    error = ""
    if request.method == "POST":
        try:
            return redirect(
                f"/threads/{Ref(game, open_thread(pen(game), request.form.get('title', '')))}", 303
            )
        except Refused as refusal:
            error = refusal.message
    with visit(game) as seen:
        seen.require_player()
        return render_template("threads/new.html", game=seen, error=error), 422 if error else 200


@pages.get("/threads/<ref:thread>")
def show(thread: Ref) -> str:
    number = None if request.args.get("page") == "last" else number_in(request.args, "page") or 1
    with visit(thread.game, STORY) as seen:
        page = read_page(seen, thread.number, number)
        quoted = number_in(request.args, "quote")
        composer = blank_composer(
            seen, thread.number, quotation(seen, quoted, thread.number) if quoted else ""
        )
        cards = [card for card in seen.system.cards(seen.scene()) if card.thread == thread.number]
        posts = see_posts(seen, page.posts)
        return render_template(
            "threads/thread.html", game=seen, page=page, posts=posts, cards=cards, composer=composer
        )
