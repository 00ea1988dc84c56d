"""Reads posts back from the story."""

import sqlalchemy as sa
from msgspec import json
from sqlalchemy import bindparam as given

from events.projections.acts import share_dice
from events.projections.posts import Post
from events.projections.story.tables import posts, threads
from events.store.queries import Query

POST_COLUMNS = posts.c.post, posts.c.thread, posts.c.place
_decode = json.Decoder(Post).decode
_POST = Query(sa.select(*POST_COLUMNS).where(posts.c.build == given("build"), posts.c.id == given("id")))
_COUNT = Query(
    sa.select(threads.c.posts).where(threads.c.build == given("build"), threads.c.id == given("id"))
)
_BULKY = 20_000
"""Bytes of a post that may have thousands of dice."""


def decode_post(data: bytes, thread: int, place: int) -> Post:
    """From `POST_COLUMNS`. An imported post is moved by its columns alone."""
    post = _decode(data)
    post.thread, post.place = thread, place
    if len(data) > _BULKY:
        share_dice(post.acts)
    return post


def stored_post(con: sa.Connection, build: int, post: int) -> tuple[bytes, int, int] | None:
    """Its `POST_COLUMNS`."""
    found: tuple[bytes, int, int] | None = _POST.first(con, {"build": build, "id": post})
    return found


def read_post(con: sa.Connection, build: int, post: int) -> Post | None:
    found = stored_post(con, build, post)
    return None if found is None else decode_post(*found)


def read_posts_by_id(con: sa.Connection, build: int, ids: list[int]) -> list[Post]:
    """In the order asked for. Each must exist."""
    query = sa.select(*POST_COLUMNS).where(posts.c.build == build, posts.c.id.in_(ids))
    found = {post.id: post for post in (decode_post(*row) for row in con.execute(query))}
    return [found[post] for post in ids]


def count_posts(con: sa.Connection, build: int, thread: int) -> int:
    return _COUNT.scalar(con, {"build": build, "id": thread}) or 0
