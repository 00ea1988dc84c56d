from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from events import markup
from events.errors import KeyReused
from events.projections.story import STORY
from events.reading.posts import see_posts, see_revision, typed_text
from events.reading.threads import page_of
from events.visit import Visit
from events.writing import posts
from events.writing.drafts import find_post, own_post
from forum.posts.composer import Composer, blank_composer, voice_named
from forum.posts.preview import Preview, preview_edit, preview_post
from forum.web.context import number_in, pen, signed_in, visit
from forum.web.refs import Ref
from rules.refusal import Refused

pages = Blueprint("posts", __name__)

MOST_REVISIONS_SHOWN = 50
_SENT_BEFORE = (
    "You already sent this form with other text, which is posted. Send it again to post this as well."
)


@pages.post("/threads/<ref:thread>")
def reply(thread: Ref) -> ResponseReturnValue:
    text, voice = _text(), voice_named(request.form.get("voice", ""))
    sent = _send(lambda: posts.publish(pen(thread.game), thread.number, text, voice))
    if isinstance(sent, int):
        return permalink(Ref(thread.game, sent))
    with visit(thread.game, STORY) as seen:
        return _compose(
            seen, thread.number, text, sent, lambda: preview_post(seen, thread.number, text, voice)
        )


@pages.route("/posts/<ref:post>/edit", methods=["GET", "POST"])
def edit(post: Ref) -> ResponseReturnValue:
    text = _text()
    sent = _send(lambda: posts.edit(pen(post.game), post.number, text))
    if isinstance(sent, int):
        return permalink(post)
    with visit(post.game, STORY) as seen:
        found = own_post(seen, post.number)
        text = text if request.method == "POST" else typed_text(seen, found)
        return _compose(seen, found.thread, text, sent, lambda: preview_edit(seen, post.number, text), post)


@pages.get("/posts/<ref:post>")
def permalink(post: Ref) -> ResponseReturnValue:
    with visit(post.game, STORY) as seen:
        found = find_post(seen, post.number)
    return redirect(
        f"/threads/{Ref(post.game, found.thread)}?page={page_of(found.place)}#post-{found.id}", 303
    )


@pages.get("/posts/<ref:post>/history")
def history(post: Ref) -> str:
    with visit(post.game, STORY) as seen:
        found = find_post(seen, post.number)
        events = [*found.earlier, found.revision.event][::-1]
        skip = number_in(request.args, "skip") or 0
        revisions = [see_revision(seen, found, event) for event in events[skip : skip + MOST_REVISIONS_SHOWN]]
        older = skip + len(revisions) if skip + len(revisions) < len(events) else 0
        return render_template("posts/history.html", game=seen, post=post, revisions=revisions, older=older)


@pages.route("/posts/<ref:post>/delete", methods=["GET", "POST"])
def delete(post: Ref) -> ResponseReturnValue:
    if request.method == "POST":
        posts.delete(pen(post.game), post.number)
        return permalink(post)
    with visit(post.game, STORY) as seen:
        shown = see_posts(seen, [posts.deletable(seen, post.number)])[0]
        return render_template("posts/delete.html", game=seen, post=shown)


def _text() -> str:
    """What is in the box, after any button that changes it."""
    text = markup.clean(request.form.get("fixed") or request.form.get("text", ""))
    return f"{text.rstrip()}\n\n{request.form['insert']}".lstrip() if "insert" in request.form else text


def _send(write: Callable[[], int]) -> int | Refused | None:
    """The post's position or its refusal; None where the button pressed only asks for a preview."""
    signed_in()
    if request.method != "POST" or request.form.keys() & {"preview", "insert", "fixed"}:
        return None
    try:
        return write()
    except Refused as refusal:
        return refusal
    except KeyReused:
        return Refused(_SENT_BEFORE)


def _compose(
    seen: Visit,
    thread: int,
    text: str,
    refusal: Refused | None,
    preview: Callable[[], Preview],
    post: Ref | None = None,
) -> ResponseReturnValue:
    composer = blank_composer(seen, thread, text) or Composer(thread, text)
    composer.voice, composer.refusal = request.form.get("voice", composer.voice), refusal
    if request.method == "POST" and refusal is None:
        try:
            composer.preview = preview()
        except Refused as previewed:
            composer.refusal = previewed
    page = render_template("posts/compose.html", game=seen, composer=composer, editing=post)
    return page, 422 if refusal else 200
