import pytest

from forum.web.minifying import minified

pytest.importorskip("minify")


def test_a_destructuring_stays_after_the_declaration_that_it_reads():
    source = (
        "export async function f(g) {\nconst a = await g();\nconst { b } = await a.h();\nreturn [a, b]; }"
    )
    made = minified("f.js", source)
    assert made.index("await") < made.index("{b")
    assert "debugger" not in made
