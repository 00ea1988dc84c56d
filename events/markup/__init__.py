"""A post's text: its tags, its whispers and its HTML.

`read` cuts cleaned text into segments, one for each audience, with slots where the tags and whispers stood.
The log stores each segment's source, and `render` needs nothing else.
"""

from events.markup.copies import with_copies
from events.markup.cutting import is_complete
from events.markup.draft import Draft, DraftSegment, FoundTag, read, read_tag, tags_in
from events.markup.editing import Earlier, whispered_to
from events.markup.errors import TagError
from events.markup.mentions import MENTION, Names
from events.markup.rendering import Rendered, render, wording
from events.markup.source import clean, quote, refill
from events.markup.strays import Stray, misspelt, strays

__all__ = [
    "MENTION",
    "Draft",
    "DraftSegment",
    "Earlier",
    "FoundTag",
    "Names",
    "Rendered",
    "Stray",
    "TagError",
    "clean",
    "is_complete",
    "misspelt",
    "quote",
    "read",
    "read_tag",
    "refill",
    "render",
    "strays",
    "tags_in",
    "whispered_to",
    "with_copies",
    "wording",
]
