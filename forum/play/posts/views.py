from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.projections.story import STORY, count_posts
from events.reading.posts import see_posts, see_revision, typed_text
from events.reading.threads import find_post, missed_posts, page_of
from events.writing import posts
from events.writing.drafts import Voice, own_post
from forum.play.drafts.slots import replier
from forum.play.posts import form
from forum.play.posts.aids import drawn_aid, drawn_from_scene, drawn_with_names
from forum.play.posts.arranging import arrange
from forum.play.posts.composer import Composer, name_of, voice_named
from forum.play.posts.outline import outline_of, version_of_post
from forum.play.posts.preview import preview_edit, preview_post
from forum.web.context import actor, number_in, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref
from rules.refusal import Refused

pages = Blueprint("posts", __name__)
pages.add_app_template_global(outline_of)
pages.add_app_template_global(version_of_post)
pages.add_app_template_global(drawn_aid)
pages.add_app_template_global(drawn_from_scene)
pages.add_app_template_global(drawn_with_names)
pages.add_app_template_global(arrange)

MOST_REVISIONS_SHOWN = 20


@pages.post("/threads/<ref:thread>")
@limited("post")
def reply(thread: Ref) -> ResponseReturnValue:
    text, voice = form.typed(), voice_named(request.form.get("voice", ""), request.form.get("npc", ""))
    known, refusal = number_in(request.form, "known"), None
    if form.is_sent():
        writer = replier(thread, text, request.form.get("saved"))
        with suppress(posts.Overtaken):
            sent = form.attempt(lambda: posts.reply(writer, thread.number, text, voice, form.pledge(), known))
            if not isinstance(sent, Refused):
                return _to_post(thread, *sent)
            refusal = sent
    saved = form.keep_draft(thread, text, name_of(voice))
    if saved.all_posted and not saved.merged:
        return permalink(Ref(thread.game, saved.post))
    if saved.outcome != "saved" and (saved.post or saved.merged != text):
        refusal = None
    text = saved.merged
    with view_game(thread.game, STORY) as seen:
        seen.preload_names()
        total, draft = count_posts(seen.con, seen.build(STORY), thread.number), saved.draft
        composer = Composer(seen, thread.number, text, name_of(voice), draft.key, total, draft.version)
        composer.refusal, composer.unsaved = refusal, draft.text != text
        composer.overtaken_by, composer.merged = (
            saved.post,
            saved.outcome == "changed" and not composer.unsaved,
        )
        if known is not None:
            composer.missed = see_posts(seen, missed_posts(seen, thread.number, known))
        return form.compose_page(composer, lambda: preview_post(seen, thread.number, text, voice))


@pages.route("/posts/<ref:post>/edit", methods=["GET", "POST"])
@limited("post")
def edit(post: Ref) -> ResponseReturnValue:
    text, version, refusal = form.typed(), request.form.get("version", ""), None
    if form.is_sent():
        sent = form.attempt(lambda: posts.edit(actor(post.game), post.number, text, form.pledge(), version))
        if isinstance(sent, int):
            return permalink(post)
        refusal = sent
    with view_game(post.game, STORY) as seen:
        found = own_post(seen, post.number)
        text = text if request.method == "POST" else typed_text(seen, found)
        voice = name_of(Voice(found.speaker, found.narrator))
        composer = Composer(seen, found.thread, text, voice, form.key_to_keep(refusal), refusal=refusal)
        composer.unsaved = request.method == "POST"
        composer.version = composer.clash.version if composer.clash else version or str(found.changed)
        composer.editing = see_posts(seen, [found])[0]
        return form.compose_page(composer, lambda: preview_edit(seen, post.number, text))


@pages.get("/posts/<ref:post>")
def permalink(post: Ref) -> ResponseReturnValue:
    with view_game(post.game, STORY) as seen:
        found = find_post(seen, post.number)
    return _to_post(Ref(post.game, found.thread), found.id, found.place)


@pages.get("/posts/<ref:post>/history")
@slow("views")
def history(post: Ref) -> str:
    with view_game(post.game, STORY) as seen:
        found = find_post(seen, post.number)
        events = [*found.earlier, found.revision.event][::-1]
        skip = number_in(request.args, "skip") or 0
        revisions = [see_revision(seen, found, event) for event in events[skip : skip + MOST_REVISIONS_SHOWN]]
        older = skip + len(revisions) if skip + len(revisions) < len(events) else 0
        return render_template(
            "play/posts/history.html", game=seen, post=post, revisions=revisions, older=older
        )


@pages.route("/posts/<ref:post>/delete", methods=["GET", "POST"])
def delete(post: Ref) -> ResponseReturnValue:
    if request.method == "POST":
        posts.delete(actor(post.game), post.number)
        return permalink(post)
    with view_game(post.game, STORY) as seen:
        shown = see_posts(seen, [posts.deletable(seen, post.number)])[0]
        return render_template("play/posts/delete.html", game=seen, post=shown)


def _to_post(thread: Ref, post: int, place: int) -> ResponseReturnValue:
    return redirect(url_for("threads.show", thread=thread, page=page_of(place), _anchor=f"post-{post}"), 303)
