"""Reads the reply box as a browser without scripts sends it, and sends it back when it isn't posted."""

from collections.abc import Callable
from typing import TypeVar

from flask import render_template, request
from flask.typing import ResponseReturnValue

from events import markup
from events.errors import KeyReused
from events.writing.opening import Pledge
from forum.play.drafts.drafts import SavedDraft, new_key
from forum.play.drafts.saving import LONGEST_DRAFT, Saved, save_draft
from forum.play.drafts.slots import own_slot
from forum.play.posts.composer import Composer, joined
from forum.play.posts.preview import Preview
from forum.web.context import idempotency_key, number_in, signed_in, site
from forum.web.refs import Ref
from rules.refusal import Refused

T = TypeVar("T")


class SentBefore(Refused):
    def __init__(self) -> None:
        super().__init__(
            "You already sent this form with other text, which is posted. Send it again to post this as well."
        )


def typed() -> str:
    """What is in the box, after any button that changes it."""
    form = request.form
    text = markup.clean(form.get("text", ""))
    if "fix" in form and (culprit := markup.clean(form.get("culprit", ""))):
        # The text may have been edited since it was refused, so the tag is looked for.
        at = text.find(culprit, number_in(form, "culprit_at") or 0)
        if (at := text.rfind(culprit) if at < 0 else at) >= 0:
            text = text[:at] + markup.clean(form["fix"]) + text[at + len(culprit) :]
    text = joined(text, markup.clean(form.get("insert", "")))
    wants_mark = "ooc" in form and text.strip() and not _is_out_of_character(text.lstrip().lower())
    return f"[ooc]\n{text}" if wants_mark else text


def pledge() -> Pledge:
    return Pledge(witnessed="witnessed" in request.form)


def is_sent() -> bool:
    """False where the button pressed asks only for a preview."""
    signed_in()
    return request.method == "POST" and not request.form.keys() & {"preview", "insert", "fix"}


def attempt(write: Callable[[], T]) -> T | Refused:
    try:
        return write()
    except Refused as refusal:
        return refusal
    except KeyReused:
        return SentBefore()


def key_to_keep(refusal: Refused | None) -> str:
    """An edit's form keeps its key until that is used, so that no page of it can post twice."""
    return (not isinstance(refusal, SentBefore) and idempotency_key()) or new_key()


def keep_draft(thread: Ref, text: str, voice: str) -> Saved:
    """Its `merged` text is the one for the box, and is saved unless it is too long."""
    slot, replaces = own_slot(thread), request.form.get("saved", "")
    sent = SavedDraft(text, voice, idempotency_key(), replaces)
    if len(text) > LONGEST_DRAFT:
        return Saved("changed", sent._replace(text=""), text)
    saved = save_draft(site(), slot, sent._replace(version=""), replaces)
    if saved.outcome == "saved" or not 0 < len(saved.merged) <= LONGEST_DRAFT:
        return saved
    again = save_draft(site(), slot, SavedDraft(saved.merged, voice, saved.draft.key), saved.draft.version)
    return saved._replace(draft=again.draft, merged=again.merged)


def compose_page(composer: Composer, preview: Callable[[], Preview]) -> ResponseReturnValue:
    status = 422 if composer.refusal and not composer.clash else 409 if is_sent() else 200
    composer.witnessed = pledge().witnessed
    if request.method == "POST" and composer.refusal is None and composer.text.strip():
        try:
            composer.preview = preview()
        except Refused as refusal:
            composer.refusal = refusal
    return render_template("play/posts/compose.html", game=composer.view, composer=composer), status


def _is_out_of_character(text: str) -> bool:
    return text.startswith("[ooc]") and text.count("[ooc]") > text.count("[/ooc]")
