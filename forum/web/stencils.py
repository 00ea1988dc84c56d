"""HTML that is drawn once with holes in it, and filled many times."""

import re

from markupsafe import Markup

# What people type is escaped, so it can't hold one.
_HOLE = re.compile(rb"<\?(\w+)>")


def hole(name: str) -> Markup:
    return Markup(f"<?{name}>")


def filled(html: Markup, **contents: Markup) -> Markup:
    """For a few holes in a small piece of a page."""
    text = str(html)
    for name, content in contents.items():
        text = text.replace(f"<?{name}>", content)
    return Markup(text)


def stencil(html: str) -> bytes:
    """Fill it with `%`, and a dictionary of safe HTML in UTF-8 by the names of the holes."""
    return _HOLE.sub(rb"%(\1)b", html.encode().replace(b"%", b"%%"))
