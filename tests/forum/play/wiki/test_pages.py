"""A game's wiki, as its members use it."""

import re
from io import BytesIO

import pytest
from PIL import Image

from events.writing.forgetting import forget_member
from forum.app import create_app
from tests.events.audit.forging import site_at
from tests.support.cast import add_character
from tests.support.logs import finish_work, logged
from tests.support.people import Person
from tests.support.routes import Caller


def make(table, person, title, text="", **more):
    return person.api("POST", f"/games/{table.game}/pages", title=title, text=text, **more)["id"]


def read(person, page):
    return person.api("GET", f"/pages/{page}")


def save(person, page, text, **more):
    return person.api("PUT", f"/pages/{page}/text", text=text, **more)


def history(person, page):
    versions = person.api("GET", f"/pages/{page}/history")["versions"]
    return [person.api("GET", f"/pages/{page}/history/{each['version']}")["text"] for each in versions]


def found(table, person, words):
    return [each["title"] for each in person.api("GET", f"/search?game={table.game}&q={words}")["pages"]]


def links_in(html):
    return re.findall(r'<a href="/pages/([\w-]+)">([^<]*)</a>', html)


@pytest.mark.both_databases
def test_links_lead_to_a_page_however_it_is_spelt_or_renamed(fursona):
    gale, ann, bo = fursona.gale, fursona.ann, fursona.bo
    post = ann.post(
        fursona.thread, "[[Map of  VÁRN]], [[Map of Varn|<it>]], `[[Map of Varn]]`, \\[[Map of Varn]] [[1d6]]"
    )
    assert len(post["rolls"]) == 1
    assert ann.page(f"/threads/{fursona.thread}").count('class="unwritten"') == 2
    page = make(fursona, gale, "Map of Varn", "Salt.")
    other = make(fursona, bo, "Roads", "[whisper GM]See [[The Chart]].[/whisper] Long.")
    ann.api("PATCH", f"/pages/{page}", title="The Chart")
    assert links_in(ann.page(f"/threads/{fursona.thread}")) == [(page, "Map of  VÁRN"), (page, "&lt;it&gt;")]
    for person, pages in [(ann, []), (bo, [other])]:
        backlinks = person.api("GET", f"/pages/{page}/links")
        assert ([each["id"] for each in backlinks["pages"]], backlinks["posts"]) == (pages, [post["id"]])
    assert [found(fursona, ann, words) for words in ("salt", "chart", "varn")] == [["The Chart"]] * 2 + [[]]
    assert "<mark>Salt</mark>" in ann.page(f"/search?game={fursona.game}&q=salt")


def test_a_hidden_page_is_no_different_from_a_missing_one(fursona):
    post = fursona.ann.post(fursona.thread, "[[Vault]]")
    page = make(fursona, fursona.gale, "Vault", "Gold.", readers=[])
    assert fursona.ann.api("GET", f"/posts/{post['id']}")["html"] == post["html"]
    assert fursona.ann.request("GET", f"/pages/{page}").status_code == 404
    assert found(fursona, fursona.ann, "vault") == []
    make(fursona, fursona.ann, "vault")
    refused = fursona.bo.request("POST", f"/games/{fursona.game}/pages", title=" VAULT ")
    assert refused.json["message"] == "There is already a page called “vault”."


@pytest.mark.parametrize(
    ("written", "shown", "typed", "saved"),
    [
        ("A.\n\n{}\n\nB.", "A.\n\nB.", "New.\n\nA. More.\n\nC.", "New.\n\nA. More.\n\n{}\n\nC."),
        ("The cook {} is kind.", "The cook is kind.", "The old cook is cruel.", "The old cook {} is cruel."),
        ("{}\n\nB.", "B.", "A. B.", "{}\n\nA. B."),
        ("A.\n\n{}", "A.", "Z.", "Z.\n\n{}"),
    ],
)
def test_an_editor_neither_sees_nor_destroys_a_whisper(fursona, written, shown, typed, saved):
    secret = "[whisper @bo]a spy[/whisper]"
    page = make(fursona, fursona.gale, "Cook", written.format(secret))
    assert read(fursona.ann, page)["text"] == shown
    save(fursona.ann, page, typed)
    assert read(fursona.gale, page)["text"] == saved.format(secret)
    assert read(fursona.bo, page)["text"] == saved.format(secret.replace("bo", "gale"))


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("A.\n\n{}\n\nB.", "```\nA.\n\nB.\n```"),
        ("A.\n\n{}\n\nB.", "[code]A.\n\nB.[/code]"),
        ("A.\n\n{}", "```\nA."),
        ("The cook{} is kind.", "The cook\\ is kind."),
        ("The cook {} is kind.", "`The cook is kind.`"),
        ("The cook {} is kind.", "[The cook is kind.](/)"),
    ],
)
def test_no_edit_puts_an_unseen_whisper_where_the_next_would_publish_it(fursona, written, typed):
    gale, ann = fursona.gale, fursona.ann
    page = make(fursona, gale, "Cook", written.format("[whisper GM]a spy[/whisper]"))
    assert save(ann, page, typed)["text"] == typed
    assert "a spy" in save(gale, page, f"New.\n\n{read(gale, page)['text']}")["html"]
    assert read(ann, page)["text"] == f"New.\n\n{typed}"


def test_history_hides_what_has_moved_into_a_whisper(fursona):
    page = make(fursona, fursona.gale, "Cook", "Kind.")
    save(fursona.gale, page, "Kind.\nHe poisoned the duke.")
    save(fursona.gale, page, "Kind.\n[whisper GM]The killer.[/whisper]")
    save(fursona.gale, page, "Kind.\n[whisper GM]The only killer.[/whisper]")
    assert history(fursona.ann, page) == ["Kind."]
    assert len(history(fursona.gale, page)) == 4


def test_two_edits_at_once_are_merged_or_both_shown(fursona):
    page = make(fursona, fursona.ann, "Inn", "One.\n\nTwo.")
    version = read(fursona.ann, page)["text_version"]
    save(fursona.ann, page, "First.\n\nTwo.\nAnn's.", version=version)
    assert save(fursona.bo, page, "One.\n\nSecond.", version=version)["text"] == "First.\n\nSecond.\nAnn's."
    clash = fursona.gale.submit(f"/pages/{page}/edit", text="Uno.\n\nTwo.", version=version)
    assert (clash.status_code, "Uno." in clash.text, "Second." in clash.text) == (409, True, True)
    assert "Uno." in fursona.gale.page(f"/pages/{page}/edit")
    assert fursona.gale.submit(f"/pages/{page}/history/{version}").status_code == 303
    assert "<del>First</del><ins>One</ins>" in fursona.bo.page(
        f"/pages/{page}/history/{read(fursona.bo, page)['text_version']}"
    )


def test_tags_are_text_in_a_page_and_the_preview_says_so(fursona):
    page = make(fursona, fursona.ann, "Loot", "[roll 1d6] [[1d4]]")
    assert (read(fursona.ann, page)["html"], fursona.rolls(fursona.ann)) == (
        "<p>[roll 1d6] [[1d4]]</p>\n",
        [],
    )
    assert (
        "does nothing in a page"
        in fursona.ann.submit(f"/pages/{page}/edit", text="[roll 1d6]", preview="").text
    )


def test_a_picture_stays_when_another_edits_the_page(app, fursona):
    Image.new("RGB", (4, 4)).save(upload := BytesIO(), "PNG")
    headers = {"Authorization": f"Bearer {fursona.ann.token}"}
    picture = (
        app.test_client()
        .post(f"/api/games/{fursona.game}/images", data=upload.getvalue(), headers=headers)
        .json
    )
    assert fursona.bo.browser.get(picture["url"]).status_code == 404
    page = make(fursona, fursona.ann, "Map", f"{picture['markdown']}\n\nGold is here.")
    save(fursona.gale, page, f"{picture['markdown']}\n\n[whisper GM]Gold is here.[/whisper]")
    assert fursona.bo.browser.get(picture["url"]).status_code == 200


def test_a_forgotten_members_versions_and_whispers_are_erased(fursona):
    page = make(fursona, fursona.gale, "Inn", "Warm.")
    save(fursona.ann, page, "Warm. [whisper GM]Zzaside[/whisper]")
    save(fursona.bo, page, "Hot.")
    save(fursona.ann, page, read(fursona.ann, page)["text"] + " Zzopen")
    make(fursona, fursona.ann, "Zztitle", "Zztext")
    assert found(fursona, fursona.gale, "zzaside") == ["Inn"]
    list(forget_member(fursona.ann.actor(fursona.game), lambda *_: True))
    finish_work(fursona.site, fursona.game)
    assert re.findall("Zz(?:aside|open|title|text)", str(logged(fursona.site, fursona.game))) == []
    assert [found(fursona, fursona.gale, each) for each in ("zza", "zzo", "zzt", "hot")] == [
        [],
        [],
        [],
        ["Inn"],
    ]
    assert history(fursona.gale, page) == ["Hot.", "Warm."]
    assert save(fursona.bo, page, "Cold.")["text"] == read(fursona.gale, page)["text"] == "Cold."


def test_guests_read_only_the_pages_made_since_the_game_was_public(app, fursona):
    before = make(fursona, fursona.gale, "Before", "Old.")
    fursona.gale.api("PATCH", f"/games/{fursona.game}", public=True)
    after = make(fursona, fursona.gale, "After", "[[Before]] [whisper ann]Psst[/whisper]")
    guest = Caller(app)
    assert guest.send("GET", f"/api/pages/{before}").status_code == 404
    assert (
        guest.send("GET", f"/api/pages/{after}").json["html"]
        == '<p><span class="unwritten">Before</span></p>\n'
    )


def test_a_sheet_shows_markdown_and_links(fursona):
    page = make(fursona, fursona.gale, "Varn")
    add_character(fursona, fursona.ann, "Mara", **{"about-species": "**Fox** of [[varn]] <b> 2*3*4"})
    sheet = fursona.ann.page(f"/characters/{fursona.game}-1")
    assert f'<strong>Fox</strong> of <a href="/pages/{page}">varn</a> &lt;b&gt; 2*3*4' in sheet


def test_pages_travel_in_the_archive_and_the_story(fursona, tmp_path, sqlite_template):
    gale, text = fursona.gale, "[[Inn]] is warm. [whisper GM]A trap.[/whisper]"
    page = make(fursona, gale, "Inn", text)
    story = fursona.ann.request("GET", f"/games/{fursona.game}/export/story").text
    assert f'<a href="#page-{page.partition("-")[2]}">Inn</a> is warm.</p>' in story
    archive = gale.request("GET", f"/games/{fursona.game}/export").data
    with site_at(tmp_path / "other", sqlite_template) as other:
        host = Person(create_app(other), "host")
        headers = {"Authorization": f"Bearer {host.token}"}
        assert (
            host.app.test_client().post("/api/games/import", data=archive, headers=headers).status_code == 201
        )
        assert read(host, page)["text"].startswith("[[Inn]] is warm. [whisper ")
        assert found(fursona, host, "trap") == ["Inn"]
