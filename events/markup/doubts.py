"""Links that could be something else: `[[Map of Varn]]` and `[[attack Grub]]` both begin with a verb.

Spelling can't tell a page from a tag or a whisper in one pair of brackets too many, but the wiki can.
"""

import re
from typing import NamedTuple

from events.markup.brackets import TagBracket, as_text
from events.markup.errors import TagError
from events.markup.rewording import FORM
from rules.scene import Tag

_AS_LINK = "To link to a page that isn't written yet, add | and the link's words."


class DoubtfulLink(NamedTuple):
    title: str
    refusal: TagError
    """For when no page has that title."""
    tag: Tag | None = None
    """Where it is spelt like a title and hides nothing: it is in doubt only if the rules would take this."""


def maybe_whisper(link: re.Match[str]) -> DoubtfulLink:
    message = f"This looks like something private, but everyone could read it. Only {FORM} hides text."
    return _doubt(link, message)


def maybe_tag(link: re.Match[str], tag: TagBracket) -> DoubtfulLink:
    fixes = tag.fixes if tag.problem else (link.string[tag.start : tag.end],)
    doubt = _doubt(link, tag.problem or "A tag has one pair of brackets, and no page has this title.", *fixes)
    is_title = link["title"].strip()[0].isupper() and not (tag.secrecy or tag.problem)
    return doubt._replace(tag=tag.tag) if is_title else doubt


def _doubt(link: re.Match[str], message: str, *fixes: str) -> DoubtfulLink:
    title, (start, end) = link["title"].strip(), link.span()
    fixes = *fixes, f"[[{title}|{title}]]"
    refusal = TagError(f"{message} {_AS_LINK}", *fixes, start=start, end=end, as_text=as_text(link[0]))
    return DoubtfulLink(title, refusal)
