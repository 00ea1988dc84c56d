import pytest

from forum.web import paging


@pytest.mark.parametrize("page_bytes", [1, 2000, 10**6])
def test_a_list_is_the_same_whole_and_by_the_page(table, monkeypatch, page_bytes):
    post = table.gale.post(table.thread, "One.")["id"]
    for text in ("Two.", "Three []."):
        table.gale.api("PATCH", f"/posts/{post}", text=text)
    lists = {f"/posts/{post}/history": "revisions", f"/threads/{table.thread}/actions": "offers"}
    wholes = {path: table.gale.api("GET", path) for path in lists}
    monkeypatch.setattr(paging, "PAGE_BYTES", page_bytes)
    for path, name in lists.items():
        pages = [table.gale.api("GET", f"{path}?skip=0")]
        while pages[-1]["next"]:
            pages.append(table.gale.api("GET", pages[-1]["next"]))
        items = [item for page in pages for item in page[name]]
        assert len(items) >= 3
        assert table.gale.api("GET", path) == wholes[path] == {name: items, "next": None}
        assert page_bytes > 1 or len(pages) == len(items)
