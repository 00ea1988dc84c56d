"""A GM voices someone who has no sheet."""

import re

from tests.events.audit.forging import archive_of, verified
from tests.support.cast import add_character
from tests.support.logs import finish_work


def test_the_name_survives_a_draft_an_edit_a_quotation_and_a_search(table):
    gale, path = table.gale, f"/threads/{table.thread}"
    gale.submit(path, text="Tuppence.", voice="npc:", npc="Old <Tom>", preview="")
    assert 'name="npc" value="Old &lt;Tom&gt;"' in gale.page(path)
    post = gale.post(table.thread, "Tuppence. [roll 1d6]", npc=" Old  <Tom> ")["id"]
    edited = gale.api("PATCH", f"/posts/{post}", text="Threepence. [roll 1d6]")
    assert (edited["name"], edited["npc"], edited["author"]) == ("Old <Tom>", True, "gale")
    assert '<option value="npc:Old &lt;Tom&gt;"' in gale.page(path)
    assert "Old \\<Tom\\> wrote" in table.ann.api("GET", f"/posts/{post}/quote")["text"]
    finish_work(table.site, table.game)
    assert post in table.ann.request("GET", f"/search?q=tom&game={table.game}").text
    verified(archive_of(table.site, table.game, table.ann.account.id))


def test_only_those_who_hear_a_whisper_learn_the_name(table):
    post = table.gale.post(table.thread, "[whisper @ann]Psst.[/whisper]", npc="Zebedee")["id"]
    assert table.ann.api("GET", f"/posts/{post}")["name"] == "Zebedee"
    assert "Zebedee" not in table.bo.page(f"/threads/{table.thread}")


def test_it_is_nobody_else_and_only_a_gm_voices_it(table):
    add_character(table, table.ann, "Mara")
    for name in ("MÁRA", "ma\u200bra", "Ann", "narrator", " ", "\u200b", "x" * 81):
        assert "name" in table.gale.refused(table.thread, "Hello.", npc=name)["message"]
    for name in ("Mara\u3164", "ann\u2800", "Mara\U000e0020", "\u3164"):
        assert "name" in table.gale.refused(table.thread, "Hello.", npc=name)["message"]
    assert table.gale.post(table.thread, "Hello.", npc="\u202earaM")["name"] == "araM"
    assert "Only a GM" in table.ann.refused(table.thread, "Hello.", npc="Tom")["message"]


def test_a_preview_tints_its_speech_and_a_sheet_takes_its_place_in_the_menu(table):
    gale, path = table.gale, f"/threads/{table.thread}"
    preview = gale.api("POST", f"{path}/preview", text="“Halt.”", npc="Tom")["html"]
    gale.post(table.thread, "“Halt.”", npc="Tom")
    assert re.search('<span class="speech".*?</span>', preview)[0] in gale.page(path)
    assert "Tom</bdi> (NPC)" in table.ann.page(f"/games/{table.game}")
    assert "Tom (passing)" in gale.page(path)
    gale.api("POST", f"/games/{table.game}/forms/npc", answers={"name": "tom"})
    assert "Tom (passing)" not in gale.page(path)
