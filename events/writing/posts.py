"""Publishes, edits and deletes posts."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress

from events import markup
from events.errors import Forbidden
from events.game.changes import PostDeleted
from events.game.protocol import Declaration, Stake
from events.log.hashing import commit_secret
from events.log.parts import Part, Text
from events.projections.posts import Post
from events.projections.story import STORY, count_posts
from events.reading.posts import typed_text
from events.reading.threads import find_post, missed_posts
from events.store.database import insert
from events.store.tables import pending_secrets
from events.view import GameView, open_view
from events.writing.answers import answers_in
from events.writing.clashes import NOT_OURS, Clash, FieldDifference
from events.writing.commanding import give
from events.writing.drafts import Prepared, Voice, own_post, prepare_edit, prepare_post, read_edit, read_text
from events.writing.misspellings import require_none_misspelt
from events.writing.narrowing import narrowings
from events.writing.opening import Pledge, require_room, settle
from events.writing.reviews import require_reviewed
from events.writing.threads import resume
from events.writing.writer import Actor, Writer, command
from rules.audience import TABLE, key
from rules.refusal import Refused
from rules.table.characters.appearing import Appear, strangers

_AS_ONESELF, _SERVER_ROLL = Voice(), Pledge()


def publish(
    actor: Actor, thread: int, text: str, voice: Voice = _AS_ONESELF, pledge: Pledge = _SERVER_ROLL
) -> int:
    """Gives the new post's id, which is also the position of its declaration if it rolls."""
    return _write(
        actor,
        _publishing(thread, voice),
        text,
        pledge,
        lambda w, draft: _prepare_typed(w, thread, text, draft, voice),
    )


class Overtaken(Exception):
    """Others have posted since the writer last looked."""


def reply(
    actor: Actor, thread: int, text: str, voice: Voice, pledge: Pledge, known: int | None
) -> tuple[int, int]:
    """Publishes, unless the writer has missed a post since the thread had `known`. Gives its id and place."""
    place = None

    def prepare(writer: Writer, draft: markup.Draft) -> Prepared:
        nonlocal place
        place = count_posts(writer.con, writer.build(STORY), thread)
        if known is not None and known < place and missed_posts(writer, thread, known):
            raise Overtaken
        return _prepare_typed(writer, thread, text, draft, voice)

    post = _write(actor, _publishing(thread, voice), text, pledge, prepare)
    if place is None:  # It was sent before.
        with open_view(actor.site, actor.game, actor.account, STORY) as view:
            place = find_post(view, post).place
    return post, place


def edit(actor: Actor, post: int, text: str, pledge: Pledge = _SERVER_ROLL, version: str = "") -> int:
    """Gives the position of the new revision. `version` is that of the post which `text` was made from."""

    def prepare(writer: Writer, draft: markup.Draft) -> Prepared:
        _require_unedited(writer, own_post(writer, post), version, markup.clean(text))
        return prepare_edit(writer, post, draft)

    def read(actor: Actor, text: str) -> markup.Draft:
        with open_view(actor.site, actor.game, actor.account, STORY) as view:
            return read_edit(view, post, text)

    return _write(actor, ["edit", post], text, pledge, prepare, read)


@command
def delete(writer: Writer, number: int) -> None:
    post = deletable(writer, number)
    if not post.deleted_by:
        writer.append("change", PostDeleted(key("thread", post.thread), writer.reader.member, post.id))


def deletable(view: GameView, number: int) -> Post:
    view.require_admitted()
    post = find_post(view, number)
    writer = post.attributed if post.imported else post.member
    if not (view.reader.gm or 0 < writer == view.reader.member):
        raise Forbidden("Only its author or a GM can delete a post.")
    return post


def log_post(writer: Writer, text: str, prepared: Prepared, pledge: Pledge = _SERVER_ROLL) -> None:
    """Logs the post, and then who appears in it, the calls that it answers and what it makes private."""
    require_reviewed(writer, prepared.planner)
    # Worked out before any die is drawn: a failure afterwards would be a free reroll.
    answers = answers_in(writer, prepared)
    narrowed = narrowings(writer, prepared)
    _declare(writer, text, prepared, pledge)
    posted = prepared.posted
    for hearers in prepared.hearers():
        if strangers(writer.state.table, hearers, [posted.speaker]):
            give(writer, Appear(posted.speaker, posted.thread), audience=hearers)
    for answer in answers:
        give(writer, answer)
    if narrowed:
        writer.append("change", *narrowed)
    resume(writer, prepared.posted.thread, prepared.posted.post)


def _prepare_typed(writer: Writer, thread: int, text: str, draft: markup.Draft, voice: Voice) -> Prepared:
    prepared = prepare_post(writer, thread, draft, voice)
    require_none_misspelt(writer, prepared, markup.clean(text))
    return prepared


def _publishing(thread: int, voice: Voice) -> list[object]:
    """What an idempotency key stands for, which is stored."""
    return ["publish", thread, voice[:2] if voice.npc is None else voice]


def _require_unedited(view: GameView, post: Post, version: str, text: str) -> None:
    """A post's version is its `changed`. A merge of two texts could part a secret from its whisper."""
    if not re.fullmatch("[0-9]{0,9}", version):
        raise Refused(NOT_OURS)
    if version and post.revision.event > int(version) and (saved := typed_text(view, post)) != text:
        message = "This post was edited somewhere else after you opened it, so your edit isn't saved yet."
        raise Clash(message, [FieldDifference(("text",), "text", text, saved)], str(post.changed))


def _declare(writer: Writer, text: str, prepared: Prepared, pledge: Pledge) -> None:
    """Declares the post's rolls and, where no nonce is awaited, opens them too."""
    posted, planner = prepared.posted, prepared.planner
    typed = Text(key("member", posted.member), text)
    parts: list[Part] = [typed, *prepared.parts(writer.id)]
    rolling = [line for line in planner.lines if line.declared.move.rolls]
    if not rolling:
        writer.append("post", *parts)
        return
    witnessed = pledge.witnessed or (writer.reader.gm and writer.state.game.options.witness_gms)
    if witnessed and not any(
        m.role != "gone" and m.id != posted.member for m in writer.state.game.members.values()
    ):
        raise Refused("A witnessed roll needs another member in the game to witness it.")
    if pledge.commitment or witnessed:
        require_room(writer)
    drawn = [secrets.token_bytes(32) for _ in rolling]
    stakes = tuple(
        Stake(tag, declared.move.sender.number, commit_secret(secret), declared.numbers, declared.sealed)
        for (tag, declared, _, _), secret in zip(rolling, drawn, strict=True)
    )
    declaration = Declaration(
        TABLE, writer.position, posted.member, writer.system.revision, stakes, pledge.commitment, witnessed
    )
    event = writer.append("declaration", declaration, *parts)
    if event.position in writer.state.game.pending:
        row = {"game": writer.id, "position": event.position, "secrets": b"".join(drawn)}
        insert(writer.con, pending_secrets, [row])
    else:
        settle(writer, event, drawn)


def _write(
    actor: Actor,
    content: list[object],
    text: str,
    pledge: Pledge,
    prepare: Callable[[Writer, markup.Draft], Prepared],
    read: Callable[[Actor, str], markup.Draft] | None = None,
) -> int:
    if len(pledge.commitment) not in (0, 32):
        raise Refused("A nonce's commitment is 32 bytes.")
    text = markup.clean(text)
    draft = (read or _read_unlocked)(actor, text)
    also = [f"nonce:{pledge.commitment.hex()}"] if pledge.commitment else []
    return actor.write([*content, text], lambda w: log_post(w, text, prepare(w, draft), pledge), also)


def _read_unlocked(actor: Actor, text: str) -> markup.Draft:
    """Markdown is the slow part, so it is read before the game is locked. Only a reader gets a refusal."""
    if system := actor.site.states.system_of(actor.game):
        with suppress(Refused):
            return read_text(system, text)
    with open_view(actor.site, actor.game, actor.account) as view:
        system = view.system.key
    return read_text(system, text)
