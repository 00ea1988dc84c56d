"""Minifies the files that it is sent as JSON, by name.

It is a program of its own, since the minifier brings Go's runtime, which would stay in every web process.
"""

import json
import re
import sys

_DESTRUCTURING = re.compile(r"^ *(?=(?:const|let) [\[{])", re.MULTILINE)


def minified(name: str, text: str) -> str:
    import minify

    if name.endswith(".css"):
        return str(minify.string("text/css", text))
    # The minifier joins neighbouring declarations and puts a destructuring one first, ahead of what it
    # reads. A statement between them keeps them apart, and is then taken out.
    apart = minify.string("application/javascript", _DESTRUCTURING.sub("debugger;", text))
    return re.sub(r"\bdebugger;(?=const\b|let\b)", "", apart)


if __name__ == "__main__":
    json.dump({name: minified(name, text) for name, text in json.load(sys.stdin).items()}, sys.stdout)
