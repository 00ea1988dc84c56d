import re
from collections import Counter

import pytest

from forum.web import assets
from forum.web.minifying import minified

pytest.importorskip("minify")


def test_a_destructuring_stays_after_the_declaration_that_it_reads():
    source = (
        "export async function f(g) {\nconst a = await g();\nconst { b } = await a.h();\nreturn [a, b]; }"
    )
    made = minified("f.js", source)
    assert made.index("await") < made.index("{b")
    assert "debugger" not in made


def test_no_script_loses_a_call():
    """The minifier takes some expressions to do nothing, such as `void (a ??= b())`, and drops them."""

    def calls(script):
        return Counter(re.findall(r"(?<!\.\.)(?<!Math)\.([A-Za-z]\w*)(?:\?\.)?\(|\b(await)\b", script))

    for name, source in assets.linker().files().items():
        assert not calls(re.sub(r"(?m)^ *//.*", "", source)) - calls(assets.content(name).decode()), name
