"""Text that its own site showed as it was typed."""

import re

from events.markup.brackets import ADDRESS

URL = r"(?i:https?://|www\.)[^\s<>\[\]|`\ufffc]++"

_MARKDOWN = re.compile(
    rf"(?P<url>{URL})|[\\*`~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{{1,32}};)|\((?={ADDRESS})|>(?=!)"
    r"|^[ \t]*+(?:[#>+=-]|[0-9]{1,9}[.)](?=\s))",
    re.M,
)


def as_typed(text: str) -> str:
    """Escapes Markdown. Brackets are left, since the search for private passages has yet to see them."""
    return _MARKDOWN.sub(lambda found: found["url"] or f"{found[0][:-1]}\\{found[0][-1]}", text)
