"""Ready-made characters in the API, and a sheet that is sent back."""

import pytest

from tests.events.audit.forging import archive_of, verified
from tests.support.cast import add_character
from tests.support.logs import finish_work
from tests.support.people import Table


def first_character(table):
    made = table.ann.api("GET", f"/games/{table.game}/ready-made")["characters"][1]
    answers = made["answers"] | {"name": "Quill"}
    return table.ann.api("POST", f"/games/{table.game}/forms/character", answers=answers)


def test_a_program_saves_a_ready_made_character_under_its_own_name(app):
    saved = first_character(Table.of(app, "further"))
    fields = {
        f["name"]: f["value"] for each in saved["form"]["sections"] for row in each["rows"] for f in row
    }
    assert (saved["character"]["name"], fields["class-1-name"]) == ("Quill", "Hedge Wizard")
    assert saved["form"]["broken"] == []


def test_the_builder_says_why_a_sheet_was_sent_back_until_it_is_sent_again(app):
    table = Table.of(app, "fursona")
    path = f"/characters/{first_character(table)['character']['id']}"
    table.gale.api("POST", f"/games/{table.game}/actions", tag="[reject Quill: no foxes <here>]")
    for reader in (table.ann, table.gale):
        assert "no foxes &lt;here&gt;" in reader.page(f"{path}/edit")
    assert table.bo.browser.get(f"{path}/edit").status_code == 403
    assert "no foxes" not in table.bo.page(path)
    assert table.ann.api("GET", f"{path}/form")["form"]["sent_back"] == "no foxes <here>"
    table.ann.api("POST", f"{path}/form", answers={"about-species": "Stoat"})
    assert "sent this sheet back" not in table.ann.page(f"{path}/edit")


@pytest.mark.parametrize("words", ["{}", "Well. [whisper @ann]{}[/whisper]"])
def test_only_its_player_and_the_gms_read_why_a_change_was_sent_back(fursona, words):
    table, game = fursona, f"/games/{fursona.game}"
    path = f"/characters/{table.game}-{add_character(table, table.ann, 'Mara')}"
    table.ann.api("POST", f"{path}/form", answers={"ability-mental": "4"})
    post = table.gale.post(table.thread, words.format("[reject Mara: spies are dull]"))["id"]
    finish_work(table.site, table.game)
    for page in (path, f"/threads/{table.thread}"):
        assert "spies are dull" in table.ann.page(page)
    for page in (path, f"{path}/history", f"/threads/{table.thread}", f"/posts/{post}/history", game):
        assert "spies" not in table.bo.browser.get(page).text, page
    assert "spies" not in table.bo.request("GET", f"/posts/{post}").text
    for reader in (table.ann, table.bo):
        verified(archive_of(table.site, table.game, reader.account.id))
