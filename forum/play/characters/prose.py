"""A sheet's text, with its Markdown and its links."""

import re

from markupsafe import Markup

from events import markup
from events.reading.links import with_links
from events.reading.mentions import with_mentions
from events.view import GameView

_TIMES = re.compile(r"(?<=[\w)])\*(?=[\d(@])")
_MARKED_UP = re.compile(
    r"(?<!\\)\*|\b_|_\b|~~|`|\[\[|\]\(|\[/|https?://|www\.|^ *(?:[-+>|]|#+|\d+[.)]) .*\n", re.M
)


def sheet_prose(view: GameView, text: str) -> Markup:
    """Nothing where the text is plain. The star in `2*3` stays a star."""
    source = _TIMES.sub(r"\\*", markup.clean(text))
    if not _MARKED_UP.search(source):
        return Markup()
    return Markup(with_links(view, with_mentions(view, "".join(map(str, markup.render(source).pieces)))))
