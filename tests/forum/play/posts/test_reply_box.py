import re
from html import unescape

import pytest

from tests.forum.play.threads.scenes import race


@pytest.fixture
def racing(fursona):
    race(fursona)
    return fursona


def part(page, name, until):
    return unescape(page.partition(f'id="{name}"')[2].partition(until)[0])


def test_what_is_owed_shows_whatever_the_voice_and_the_rest_follows_it(racing):
    for voice, rolls, sheet in (("narrator", [], []), ("2", ["Warden rolls"], ["Warden"])):
        page = racing.gale.page(f"/threads/{racing.thread}?voice={voice}")
        assert re.findall(r'aria-label="(.*?)"', part(page, "owed", 'class="writing"')) == [
            "Warden in conflict #1"
        ]
        near = part(page, "offers", "<summary>More")
        assert re.findall(r"<summary>(\w+ rolls)", near) == rolls
        assert re.findall(r'<h2><a href="/characters/.*?">(\w+)', page) == sheet


def test_a_player_is_given_no_voice_or_sheet_but_their_own(racing):
    page = racing.ann.page(f"/threads/{racing.thread}?voice=2")
    assert re.findall(r'<option value="(\w+)"( selected)?', page) == [("1", " selected"), ("self", "")]
    sheet = part(page, "sheet", 'id="reply"')
    assert ("Mara" in sheet, "Warden" in sheet) == (True, False)
    assert racing.ann.submit(f"/threads/{racing.thread}", text="Halt!", voice="2").status_code == 422


def test_every_name_offered_for_a_whisper_reaches_that_player(racing):
    racing.gale.api("POST", f"/games/{racing.game}/actions", tag="[rename Mara: Mara, the Bold]")
    listed = part(racing.gale.page(f"/threads/{racing.thread}"), "listeners", "<textarea")
    heard = []
    for name in re.findall(r'value="(.*?)"', listed):
        post = racing.gale.post(racing.thread, f"[whisper {name}]amethyst[/whisper]")["id"]
        heard.append(
            [p.name for p in (racing.ann, racing.bo) if "amethyst" in p.api("GET", f"/posts/{post}")["html"]]
        )
    assert heard == [["ann"], ["bo"]]


def test_an_offer_is_typed_without_scripts_and_nothing_is_rolled(racing):
    address = f"/threads/{racing.thread}"
    tag = unescape(re.search(r'name="insert" value="(.*?)"', racing.ann.page(address))[1])
    page = racing.ann.submit(address, text="She springs.", voice="1", insert=tag).text
    assert f"She springs.\n\n{tag}</textarea>" in page
    assert "Mara attacks Warden" in page
    assert racing.rolls(racing.gale) == []


def test_each_reader_is_offered_only_what_they_may_do_to_a_post(table):
    table.ann.post(table.thread, "Rain.")
    footers = (
        re.search("<footer>.*?</footer>", who.page(f"/threads/{table.thread}"), re.S)[0]
        for who in (table.ann, table.bo, table.gale)
    )
    assert [re.findall(r">(\w+)</a>", footer) for footer in footers] == [
        ["Quote", "Edit", "Delete"],
        ["Quote", "Report"],
        ["Quote", "Delete", "Report"],
    ]


@pytest.mark.parametrize(
    ("slip", "fix"),
    [
        ("[secret roll Athletics]", "[secret roll Athletics + Physical]"),
        ("[blind roll Atheltics + Physical]", "[blind roll Athletics + Physical]"),
        ("[order attack Wardne]", "[order attack Warden]"),
    ],
)
def test_a_fix_does_no_more_than_the_slip_would_have(racing, slip, fix):
    assert racing.ann.refused(racing.thread, slip)["fixes"][0] == fix
