"""Who has reacted to which posts, as far as a reader may know."""

import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.errors import Forbidden, Missing
from events.log.parts import first_text_id
from events.projections.posts import Post
from events.projections.story import STORY
from events.reading.threads import find_post
from events.store.database import insert_new
from events.store.queries import Query
from events.view import GameView, open_view
from events.writing.writer import Actor
from forum.play.reactions.tables import reactions
from rules.audience import TABLE
from rules.refusal import Refused

SIGNS = {"love": "❤️", "laugh": "😂", "gasp": "😮", "cry": "😢", "bravo": "👏"}

_BETWEEN = Query(
    sa.select(*reactions.c["post", "name", "member"])
    .where(reactions.c.game == given("game"), reactions.c.post.between(given("first"), given("last")))
    .where(reactions.c.thread == given("thread"))
    .order_by(*reactions.c["post", "member"])
)


class SeenReaction(NamedTuple):
    name: str
    members: tuple[str, ...]
    mine: bool


class Reactions(NamedTuple):
    """To one post."""

    given: tuple[SeenReaction, ...] = ()
    open: bool = False
    """The reader may react."""


def read_reactions(view: GameView, posts: Sequence[Post]) -> dict[int, Reactions]:
    """To those of one thread's `posts` that the reader has something to read in, with one query."""
    readable = {post.id: post for post in posts if _readable(view, post)}
    if not readable:
        return {}
    members: dict[int, dict[str, list[int]]] = {post: {} for post in readable}
    for post, name, member in reactions_between(view, posts[0].thread, min(readable), max(readable)):
        if post in readable and _may_know(view, readable[post], member):
            members[post].setdefault(name, []).append(member)
    me = view.reader.member
    may_react = bool(me) and not view.state.game.options.archived

    def seen(by: dict[str, list[int]]) -> tuple[SeenReaction, ...]:
        names = (name for name in SIGNS if name in by)
        return tuple(
            SeenReaction(name, tuple(map(view.member_name, by[name])), me in by[name]) for name in names
        )

    return {post: Reactions(seen(by) if by else (), may_react) for post, by in members.items()}


def reactions_between(view: GameView, thread: int, first: int, last: int) -> list[tuple[int, str, int]]:
    """Each one's post, name and member, whoever may know of it."""
    span = {"game": view.id, "thread": thread, "first": first, "last": last}
    return [(post, name, member) for post, name, member in _BETWEEN.all(view.con, span)]


def stamp_of(found: Mapping[int, Reactions]) -> int:
    """Changes when they do, so that an open page can ask whether they have."""
    return zlib.crc32(repr([(post, each.given) for post, each in found.items() if each.given]).encode()) >> 3


def react(actor: Actor, number: int, name: str, *, on: bool) -> None:
    with open_view(actor.site, actor.game, actor.account, STORY) as view:
        post, name = find_post(view, number), name.strip().lower()
        if not _readable(view, post):
            raise Missing
        if not view.reader.member:
            raise Forbidden("Only this game's members can react to its posts.")
        if view.state.game.options.archived:
            raise Refused("This game is archived. A GM can reopen it in the game's settings.")
        if name not in SIGNS:
            raise Refused(f"There is no such reaction. Choose from {', '.join(SIGNS)}.")
    row = {"game": view.id, "thread": post.thread, "post": number, "member": view.reader.member, "name": name}
    with actor.site.database.write() as con:
        if on:
            insert_new(con, reactions, row | {"account": actor.account})
        else:
            con.execute(reactions.delete().filter_by(**row))


def _readable(view: GameView, post: Post) -> bool:
    if post.deleted_by or post.id < view.reader.since or 0 not in post.revision.passages:
        return False
    return view.reader.reads(first_text_id(post.revision.event), post.audience)


def _may_know(view: GameView, post: Post, member: int) -> bool:
    """A reaction to a post that is all whispers would tell one listener who another is."""
    if view.reader.gm or view.reader.member in (member, post.member) or post.audience == TABLE:
        return True
    return member == post.member or member in view.state.game.gms
