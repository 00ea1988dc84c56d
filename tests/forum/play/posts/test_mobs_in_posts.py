"""A mob's tag in a post, an edit and a button, and in each reader's audit."""

from io import BytesIO

import pytest

from events.archive.verify import verify_archive
from events.audit.findings import Wrong
from events.writing import post_tags
from rules.scene import Tag
from rules.table.tags.mobs import Mob, member_keys
from tests.support.cast import add_character, characters

ROLL = "[roll sum 4d1000000 as mob Imp]"


@pytest.fixture
def imps(fursona):
    add_character(fursona, fursona.gale, "Imp")
    fursona.gale.post(fursona.thread, "[mob Imp 3]")
    return fursona


def audit(table, person):
    return verify_archive(BytesIO(person.request("GET", f"/games/{table.game}/export").data)).report


def faces(post):
    return [(roll["number"], roll["faces"]) for roll in post["rolls"]]


def test_each_member_has_its_own_roll_where_the_tag_stood(imps):
    text = f"Before {ROLL} between [roll sum 1d6: last] after."
    preview = imps.gale.api("POST", f"/threads/{imps.thread}/preview", text=text)
    assert [tag["source"] for tag in preview["tags"]][:3] == [
        f"[roll sum 4d1000000 as Imp {n}]" for n in (1, 2, 3)
    ]
    html = imps.gale.post(imps.thread, text)["html"]
    places = [html.index(each) for each in ("Before", "Imp 1", "Imp 2", "Imp 3", "between", "last", "after.")]
    assert places == sorted(places)
    assert len({tuple(roll["faces"]) for roll in imps.rolls(imps.ann)}) == 4


@pytest.mark.parametrize("since", ["Nothing.", "[retire Imp 2]", "[mob Imp 2]", "[rename mob Imp: Guard]"])
def test_an_edit_keeps_the_rolls_whatever_has_become_of_the_mob(imps, since):
    post = imps.gale.post(imps.thread, f"They lep. {ROLL}")
    imps.gale.post(imps.thread, since)
    edited = imps.gale.api("PATCH", f"/posts/{post['id']}", text=f"They leap. {ROLL}")
    assert faces(edited) == faces(post)
    assert len(imps.rolls(imps.gale)) == 3
    assert "removed from the text" not in edited["html"]


def test_an_edit_does_not_rename_a_mob_again(imps):
    post = imps.gale.post(imps.thread, "Unmaskd! [rename mob Imp: Guard]")
    imps.gale.api("PATCH", f"/posts/{post['id']}", text="Unmasked! [rename mob Imp: Guard]")
    assert [*characters(imps)][-3:] == ["Guard 1", "Guard 2", "Guard 3"]


def test_a_secret_roll_names_none_of_them_to_a_player(imps):
    imps.gale.post(imps.thread, "[secret roll sum 1d6 as mob Imp]")
    assert "Imp 1" in imps.gale.page(f"/threads/{imps.thread}")
    assert "Imp 1" not in imps.ann.page(f"/threads/{imps.thread}")


def test_a_button_for_a_mob_is_one_action(imps):
    imps.gale.api("POST", f"/games/{imps.game}/actions", tag="[retire mob Imp]")
    assert [characters(imps)[f"Imp {n}"][1] for n in (1, 2, 3)] == ["retired"] * 3


def test_every_copy_is_read_again_by_an_audit(imps):
    before = audit(imps, imps.gale).tags
    imps.gale.post(
        imps.thread,
        f"{ROLL} [SECRET roll sum 1d6 as Mob “imp”: all 3] [whisper ann][award mob Imp 2 tokens][/whisper]"
        ' [rename mob Imp: Guard] [rename mob Guard to "Unit 7"] [show mob Unit 7]',
    )
    assert audit(imps, imps.gale).tags == before + 18
    assert audit(imps, imps.ann).errata == {}


@pytest.mark.parametrize("copy", ["[roll sum 1d20 as Imp 1]", "[roll sum 1d6 as Orc 1]", "[show Imp 1]"])
def test_an_audit_catches_a_tag_that_is_no_copy_of_the_mobs(imps, monkeypatch, copy):
    imps.gale.post(imps.thread, "[mob Imp 1: Orc]")
    verb, _, text = copy.strip("[]").partition(" ")
    monkeypatch.setattr(Mob, "copies", lambda mob, tag: [Tag(verb, text)] * 3)
    assert "can't be used for a whole mob" in str(imps.gale.refused(imps.thread, "[roll sum 1d6 as mob Imp]"))
    monkeypatch.setattr(post_tags, "mob_keys", lambda _: member_keys(copy))
    imps.gale.post(imps.thread, "[roll sum 1d6 as mob Imp]")
    with pytest.raises(Wrong, match="its tag isn't in the post"):
        audit(imps, imps.gale)


def test_a_label_is_shown_with_what_its_tag_did_and_is_as_hidden_as_the_tag(imps):
    imps.gale.post(imps.thread, "[retire Imp 1] [recall Imp 1: a <b>twin</b>] [show Imp 2: unmasked]")
    gales, anns = (each.page(f"/threads/{imps.thread}") for each in (imps.gale, imps.ann))
    assert 'class="note comment">a &lt;b&gt;twin' in gales
    assert 'class="note comment">unmasked<' in anns
    assert "twin" not in anns
    assert b"twin" not in imps.ann.request("GET", f"/games/{imps.game}/export").data
    assert audit(imps, imps.gale).errata == audit(imps, imps.ann).errata == {}
