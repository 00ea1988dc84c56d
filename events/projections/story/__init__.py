"""The story: posts, threads and seats. A write keeps it up to date in its own transaction."""

from events.projections.builds import Batch, Projection, RowsByTable
from events.projections.deeds import deeds
from events.projections.story.fetching import (
    POST_COLUMNS,
    count_posts,
    decode_post,
    read_post,
    read_posts_by_id,
)
from events.projections.story.tables import NARROW, listings, posts, presets, seats, showings, threads
from events.projections.story.telling import Telling
from events.store.states import code_stamp

__all__ = [
    "NARROW",
    "POST_COLUMNS",
    "STORY",
    "count_posts",
    "decode_post",
    "listings",
    "posts",
    "presets",
    "read_post",
    "read_posts_by_id",
    "seats",
    "showings",
    "threads",
]


def _project(batch: Batch) -> RowsByTable:
    story = Telling(batch)
    for step in batch.steps:
        story.apply(step)
    return story.rows()


# Its shape goes up by hand. Any other change to the code may change its words, which are then made afresh
# while the threads stay readable.
_SHAPE = "3/"
STORY = Projection(
    "story",
    lambda: _SHAPE + code_stamp(),
    (posts, threads, seats, listings, presets, showings, deeds),
    _project,
    _SHAPE,
)
