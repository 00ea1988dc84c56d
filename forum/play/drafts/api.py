from typing import Annotated

from msgspec import Meta, Struct

from forum.play.drafts.drafts import LONGEST_VOICE, DraftSlot, SavedDraft, read_draft
from forum.play.drafts.saving import SaveOutcome, save_draft
from forum.play.drafts.slots import own_slot
from forum.play.drafts.versions import STAMP
from forum.web.api import call
from forum.web.context import LONGEST_KEY, site, viewed
from forum.web.refs import Ref


class DraftIn(Struct):
    text: str
    """A blank one discards the draft."""
    voice: Annotated[str, Meta(pattern=r"^([a-z0-9]{0,9}|npc:[^\x00]*)$", max_length=LONGEST_VOICE)] = ""
    """`narrator`, `self`, a character's number, or `npc:` and a name."""
    key: Annotated[str, Meta(pattern="^[ -~]*$", max_length=LONGEST_KEY)] = ""
    """Posting with this as the `Idempotency-Key` ends the draft. Without one, the draft keeps its own."""
    replaces: str | None = None
    """The version that the text grew from. With it, another device's changes are never overwritten."""
    stamp: Annotated[str, Meta(pattern=f"^({STAMP})?$")] = ""
    """Your editor's random name and its count of changes, such as `kq3.7`, so that a late save does nothing.
    Add it to `replaces`, after a space, to replace your own saves that got no answer."""


class DraftOut(Struct):
    text: str
    voice: str
    key: str
    version: str
    overtaken_by: str | None
    """A post that you made without sight of this text."""
    account: str


class SavedOut(Struct):
    outcome: SaveOutcome
    """Nothing is saved where the key was `posted` already, or the draft has `changed` elsewhere."""
    draft: DraftOut
    merged: str
    """The draft, with whatever of your text is neither in it nor posted. Go on from this."""
    post: str | None
    """What was `posted`."""
    all_posted: bool


@call("GET", "/threads/<ref:thread>/draft")
def show_draft(thread: Ref) -> DraftOut:
    """Get your draft of a reply. Its text is empty if you have none."""
    slot = own_slot(thread)
    with site().database.read() as con:
        return _draft_out(slot, SavedDraft() if viewed(thread.game) else read_draft(con, slot))


@call("PUT", "/threads/<ref:thread>/draft")
def put_draft(thread: Ref, body: DraftIn) -> SavedOut:
    """Save or discard your draft of a reply."""
    slot = own_slot(thread)
    saved = save_draft(site(), slot, SavedDraft(body.text, body.voice, body.key, body.stamp), body.replaces)
    draft, post = _draft_out(slot, saved.draft), _post_id(slot, saved.post)
    return SavedOut(saved.outcome, draft, saved.merged, post, saved.all_posted)


def _draft_out(slot: DraftSlot, draft: SavedDraft) -> DraftOut:
    overtaken_by = _post_id(slot, draft.overtaken_by)
    return DraftOut(draft.text, draft.voice, draft.key, draft.version, overtaken_by, slot.account)


def _post_id(slot: DraftSlot, post: int) -> str | None:
    return str(Ref(slot.game, post)) if post else None
