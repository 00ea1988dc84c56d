import pytest

from forum.web import assets
from forum.web.linking import Linker


def test_a_module_is_in_the_first_bundle_that_needs_it_after_what_it_imports():
    sources = {
        "a.js": 'import { b } from "./in/b.js";\nb(() => import("./late.js"));',
        "c.js": 'import { b as other } from "./in/b.js";\nexport const c = other;',
        "in/b.js": "export function b() {}",
        "late.js": "",
    }
    linker = Linker(sources, {"first.js": ["a.js"], "second.js": ["c.js"]})
    assert list(linker.file_of.items()) == [
        ("in/b.js", "first.js"),
        ("a.js", "first.js"),
        ("c.js", "second.js"),
        ("late.js", "late.js"),
    ]
    assert 'from "./first.js"' in linker.files()["second.js"]


@pytest.mark.parametrize(
    "line",
    [
        "export let a;",
        "export default 1;",
        'import * as b from "./b.js";',
        'import { no } from "./b.js";',
        "import(name);",
        'import("./" + name);',
        'import("./b.js", {});',
        'import ("./b.js");',
        "import('./b.js');",
        'import("./missing.js");',
        'import b from "./b.js";',
        ' import { b } from "./b.js";',
        'f(); import "./b.js";',
        "f(import.meta.url);",
        "export { a };",
        'export * from "./b.js";',
        "export const { a } = f();",
        "export const a$ = 1;",
        "export const a = 1, b = 2;",
        "f(); export const a = 1;",
        "const a = await f();",
        "if (a) {\n  await f();\n}",
    ],
)
def test_what_cannot_be_bundled_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"^a\.js "):
        Linker({"a.js": line, "b.js": "export const b = 1;"}, {"all.js": ["a.js", "b.js"]}).files()


def test_a_page_from_another_version_is_refused_the_scripts(app):
    client = app.test_client()
    assert "immutable" in client.get(assets.asset_url("js/page.js")).headers["Cache-Control"]
    assert client.get("/assets/0123456789/js/page.js").status_code == 404
