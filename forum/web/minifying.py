"""Minifies the files that it is sent as JSON, by name.

It is a program of its own, since the minifier brings Go's runtime, which would stay in every web process.
"""

import json
import sys

if __name__ == "__main__":
    import minify

    minified = {
        name: minify.string("text/css" if name.endswith(".css") else "application/javascript", text)
        for name, text in json.load(sys.stdin).items()
    }
    json.dump(minified, sys.stdout)
