from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from events.projections.story import STORY
from events.reading.threads import find_post, page_of
from forum.play.unread.progress import mark_all_read, unread_in
from forum.web.context import number_in, view_game
from forum.web.refs import Ref

pages = Blueprint("unread", __name__)


@pages.get("/threads/<ref:thread>/unread")
def jump(thread: Ref) -> ResponseReturnValue:
    """To the first unread post, or else the latest. A notification adds its `post`, which is never passed."""
    with view_game(thread.game, STORY) as seen:
        seen.thread(thread.number)
        post, voice = number_in(request.args, "post"), request.args.get("voice") or None
        unread = unread_in(seen).get(thread.number)
        if unread and (not post or unread.first_post <= post):
            page = page_of(find_post(seen, unread.first_post).place)
            return redirect(
                url_for("threads.show", thread=thread, page=page, voice=voice, _anchor="unread"), 303
            )
    if post:
        return redirect(url_for("posts.permalink", post=Ref(thread.game, post)), 303)
    return redirect(url_for("threads.show", thread=thread, page="last", voice=voice, _anchor="latest"), 303)


@pages.post("/threads/<ref:thread>/read")
def read_thread(thread: Ref) -> ResponseReturnValue:
    mark_all_read(thread.game, thread.number)
    return redirect(url_for("threads.show", thread=thread, page="last", _anchor="latest"), 303)


@pages.post("/games/<game:game>/read")
def read_game(game: str) -> ResponseReturnValue:
    mark_all_read(game)
    return redirect(url_for("threads.index", game=game), 303)
