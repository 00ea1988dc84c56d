from typing import Annotated

from flask import get_template_attribute, url_for
from msgspec import UNSET, Meta, Struct, UnsetType

from events.errors import KeyReused
from events.game.imports import UncheckedRoll
from events.game.protocol import Declaration
from events.projections.story import STORY
from events.reading.posts import SeenPost, see_posts, see_revision, typed_text
from events.reading.receipts import Receipt, post_receipt
from events.reading.threads import find_post
from events.store.log import read_event
from events.writing import posts
from events.writing.drafts import Voice
from events.writing.opening import Pledge
from forum.play.drafts.slots import replier
from forum.play.odds.wording import OddsOut, odds_out
from forum.play.posts.preview import Explained, Preview, preview_edit, preview_post
from forum.play.posts.quotes import quotation
from forum.play.receipts.fields import Bytes32, Since
from forum.play.rolls.api import RollOut, rolls_out
from forum.web.api import call
from forum.web.context import absolute, actor, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.paging import PageQuery, listed
from forum.web.refs import Ref


class TextIn(Struct):
    text: str


class NewPost(TextIn):
    character: int = 0
    """The number of the character to post as."""
    narrator: bool = False
    npc: str | None = None
    """For a GM, the name of a passing NPC, who has no sheet."""


class PledgedText(TextIn):
    commitment: Bytes32 | None = None
    """To your nonce. The post's rolls then wait for it, and the answer has a receipt."""
    witnessed: bool = False
    since: Since = 0

    @property
    def pledge(self) -> Pledge:
        return Pledge(self.commitment or b"", self.witnessed)


class PledgedPost(PledgedText):
    character: int = 0
    narrator: bool = False
    npc: str | None = None
    """For a GM, the name of a passing NPC, who has no sheet."""
    replaces: str | None = None
    """The version of your draft that the text grew from. A draft that has changed since is kept."""
    known: Annotated[int, Meta(ge=0, lt=2**31)] | None = None
    """The thread's `posts` when you last looked. If you have missed one since, nothing is posted."""


class Edit(PledgedText):
    version: str = ""


class OriginOut(Struct):
    writer: str | None
    """The member who wrote it on the other site, as its `author` says."""
    unchecked_rolls: list[UncheckedRoll]


class PostOut(Struct):
    id: str
    url: str
    thread: str
    author: str
    name: str
    npc: bool
    """`name` is that of a passing NPC, whom `author` voices."""
    time: int
    edited: bool
    deleted: bool
    html: str
    rolls: list[RollOut]
    version: str
    receipt: Receipt | UnsetType = UNSET
    imported: OriginOut | UnsetType = UNSET
    """Then `author` is the GM who imported it, and `name` and `time` are the other site's."""


class History(Struct):
    revisions: list[PostOut]
    next: str | None


class TextOut(Struct):
    text: str


class TypedOut(TextOut):
    version: str


class ForecastOut(Struct):
    text: str
    odds: OddsOut | None
    """Null where they would take too long to work out."""


class TagOut(Struct):
    source: str
    says: str
    odds: list[ForecastOut] | UnsetType = UNSET
    """For each of its rolls that can pass or fail, where you may see all that decides that."""


class PreviewOut(Struct):
    html: str
    tags: list[TagOut]


def post_out(game: str, post: SeenPost) -> PostOut:
    ref = Ref(game, post.id)
    return PostOut(
        id=str(ref),
        url=absolute(url_for("posts.permalink", post=ref)),
        thread=str(Ref(game, post.thread)),
        author=post.author,
        name=post.name,
        npc=post.npc,
        time=post.time,
        edited=bool(post.revised),
        deleted=bool(post.deleted_by),
        html=str(get_template_attribute("play/posts/_post.html", "body")(game, post)),
        rolls=[roll for act in post.acts for roll in rolls_out(game, act)],
        version=str(post.changed),
        imported=OriginOut(old.writer or None, list(old.rolls)) if (old := post.imported) else UNSET,
    )


@call("POST", "/threads/<ref:thread>/posts", 201)
@limited("post")
def create_post(thread: Ref, body: PledgedPost) -> PostOut:
    """Post, and roll the post's tags.

    A GM may give `npc`, the name of a passing NPC. A draft's `key` as the Idempotency-Key clears that draft.
    """
    voice = Voice(body.character, body.narrator, body.npc)
    writer = replier(thread, body.text, body.replaces)
    number, _ = posts.reply(writer, thread.number, body.text, voice, body.pledge, body.known)
    return _written(Ref(thread.game, number), number, body)


@call("POST", "/threads/<ref:thread>/preview")
@limited("preview")
def preview(thread: Ref, body: NewPost) -> PreviewOut:
    """Check a post and explain its tags. No die is drawn."""
    with view_game(thread.game) as seen:
        return _preview_out(
            preview_post(seen, thread.number, body.text, Voice(body.character, body.narrator, body.npc))
        )


@call("GET", "/posts/<ref:post>")
def show_post(post: Ref) -> PostOut:
    """Get a post."""
    with view_game(post.game, STORY) as seen:
        return post_out(post.game, see_posts(seen, [find_post(seen, post.number)])[0])


@call("PATCH", "/posts/<ref:post>")
@limited("post")
def edit_post(post: Ref, body: Edit) -> PostOut:
    """Edit your post. Unchanged tags keep their rolls, and no roll is ever removed."""
    return _written(
        post, posts.edit(actor(post.game), post.number, body.text, body.pledge, body.version), body
    )


@call("DELETE", "/posts/<ref:post>")
def delete_post(post: Ref) -> PostOut:
    """Hide a post's text. Its rolls stay."""
    posts.delete(actor(post.game), post.number)
    return show_post(post)


@call("POST", "/posts/<ref:post>/preview")
@limited("preview")
def preview_revision(post: Ref, body: TextIn) -> PreviewOut:
    """Check an edit and explain its tags."""
    with view_game(post.game, STORY) as seen:
        return _preview_out(preview_edit(seen, post.number, body.text))


@call("GET", "/posts/<ref:post>/history")
@slow("views")
def show_history(post: Ref, query: PageQuery) -> History:
    """Get the revisions of a post, oldest first."""
    with view_game(post.game, STORY) as seen:
        found = find_post(seen, post.number)
        events = [*found.earlier, found.revision.event][query.skip or 0 :]
        return listed(History, (post_out(post.game, see_revision(seen, found, at)) for at in events), query)


@call("GET", "/posts/<ref:post>/text")
def show_text(post: Ref) -> TypedOut:
    """Get a post as it was typed. Only its author and the GMs may."""
    with view_game(post.game, STORY) as seen:
        found = find_post(seen, post.number)
        return TypedOut(typed_text(seen, found), str(found.changed))


@call("GET", "/posts/<ref:post>/quote")
def quote_post(post: Ref) -> TextOut:
    """Get Markdown that quotes a post, without its secrets."""
    with view_game(post.game, STORY) as seen:
        return TextOut(quotation(seen, post.number, find_post(seen, post.number).thread))


def _written(post: Ref, position: int, sent: PledgedText) -> PostOut:
    """`position` is that of the revision which `sent` made, now or the first time that it was sent."""
    with view_game(post.game, STORY) as seen:
        out = post_out(post.game, see_posts(seen, [find_post(seen, post.number)])[0])
        if sent.commitment or sent.witnessed:
            declared = read_event(seen.con, seen.head, position).one(Declaration)
            # A repeated key finds the first request's rolls, which may not be of the kind asked for now.
            if declared and (
                declared.commitment != sent.pledge.commitment or sent.witnessed > declared.witnessed
            ):
                raise KeyReused
            out.receipt = post_receipt(seen, position, sent.since)
        return out


def _preview_out(previewed: Preview) -> PreviewOut:
    html = get_template_attribute("play/posts/_preview.html", "pieces")(previewed.body)
    return PreviewOut(str(html), [_tag_out(tag) for tag in previewed.tags])


def _tag_out(tag: Explained) -> TagOut:
    odds = [ForecastOut(each.words, each.odds and odds_out(each.odds)) for each in tag.odds]
    return TagOut(tag.source, tag.says, odds or UNSET)
