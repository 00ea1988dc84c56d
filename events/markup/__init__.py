"""A post's text: its tags, its whispers and its HTML.

`read` cuts cleaned text into segments, one for each audience, with slots where the tags and whispers stood.
The log stores each segment's source, and `render` needs nothing else.
"""

from events.markup.draft import Draft, Found, Segment, read
from events.markup.errors import TagError
from events.markup.rendering import Rendered, mentions, render, wording
from events.markup.source import clean, quote, refill
from events.markup.strays import Stray, strays

__all__ = [
    "Draft",
    "Found",
    "Rendered",
    "Segment",
    "Stray",
    "TagError",
    "clean",
    "mentions",
    "quote",
    "read",
    "refill",
    "render",
    "strays",
    "wording",
]
