"""Double brackets that could be a link, a tag or a whisper."""

from tests.forum.play.wiki.test_pages import links_in, make, read, save
from tests.support.cast import add_character


def test_a_link_that_reads_as_markup_leads_to_its_page(table):
    titles = [
        "Private Ryan",
        "List",
        "B",
        "Table",
        "Secret",
        "Secret Map",
        "Roll of Honour",
        "Varn (GM only)",
    ]
    pages = [(make(table, table.gale, title), title) for title in titles]
    text = " and ".join(f"[[{title}]]" for title in titles)
    for each in (text, f"{text} [whisper GM]Psst[/whisper]", f"[whisper GM]{text}[/whisper]"):
        assert links_in(table.ann.post(table.thread, each)["html"]) == pages
    assert links_in(read(table.ann, make(table, table.ann, "Index", text))["html"]) == pages


def test_a_tag_or_a_whisper_in_double_brackets_never_passes_as_a_link(table):
    ann, thread = table.ann, table.thread
    add_character(table, ann, "Mara")
    make(table, table.gale, "Private Ryan", readers=[])
    for typed, fix in [
        ("[[attack Grub]]", "[attack Grub]"),
        ("[[Item add rope]]", "[Item add rope]"),
        ("[[Secret item add knife]]", "[Secret item add knife]"),
        ("> Hello\n[[secret item add knife]]", "[secret item add knife]"),
        ("[[secret: I did it]]", "[whisper GM]I did it[/whisper]"),
        ("[[whisper bo]] I did it", "[whisper Name]"),
        ("[[GM only]] I did it", "[whisper Name]"),
        ("[[Private Ryan]]", "[[Private Ryan|Private Ryan]]"),
    ]:
        assert fix in str(ann.refused(thread, typed)), typed
    ann.post(thread, "[[whisper GM]]I did it[[/whisper]] [[secret roll d20]] [[secret roll d6: I did it]]")
    seen = table.bo.api("GET", f"/threads/{thread}/posts")["posts"][0]["html"]
    assert ("I did it" in seen, "d20" in seen) == (False, False)
    post = ann.post(thread, "[[Hand of Glory]] [[Private Ryan|him]] [[Room D4|there]] `[[attack Grub]]`")
    assert (post["html"].count('class="unwritten"'), post["rolls"]) == (3, [])


def test_a_link_whose_page_has_gone_stops_no_edit(table):
    ann, gone = table.ann, make(table, table.gale, "Private Ryan")
    page, post = make(table, ann, "Army", "[[Private Ryan]]"), ann.post(table.thread, "[[Private Ryan]]")
    table.gale.request("DELETE", f"/pages/{gone}")
    assert save(table.bo, page, "Ask [[Private Ryan]]")["text"] == "Ask [[Private Ryan]]"
    assert "Ask" in ann.api("PATCH", f"/posts/{post['id']}", text="Ask [[Private Ryan]]")["html"]


def test_what_looks_private_is_refused_in_a_page_as_in_a_post(table):
    page = make(table, table.gale, "Cook")
    for text in ("[secret: a spy]", "[[secret: a spy]]", "[[whisper ann]] a spy"):
        refused = table.gale.submit(f"/pages/{page}/edit", text=text)
        assert (refused.status_code, f"{text}</textarea>" in refused.text) == (422, True)


def test_a_bar_links_to_any_title_and_a_title_that_looks_like_dice_is_never_rolled_unasked(table):
    titles = ["Room D4", "D20 Modern", "Sword +1", "M*A*S*H", "@bo", "www.varn.com", "OOC", "R&amp;D", "東京"]
    pages = [(make(table, table.gale, title), "it") for title in titles]
    post = table.ann.post(table.thread, " ".join(f"[[{title}|it]]" for title in titles))
    assert (links_in(post["html"]), post["rolls"]) == (pages, [])
    assert table.ann.refused(table.thread, "[[Room D4]]")["fixes"][:2] == [
        "[[Room D4|Room D4]]",
        "[roll Room D4]",
    ]
    assert table.ann.refused(table.thread, "[[?{Bonus|0}+1d20]]")["as_text"].startswith("\\[\\[?")
    for title in ("1d20", "/home", "a|b", "[a]"):
        assert table.ann.request("POST", f"/games/{table.game}/pages", title=title).status_code == 422
