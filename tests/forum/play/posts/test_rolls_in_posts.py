"""What happens to a roll when its post is previewed, repeated, edited, deleted or imitated."""

import pytest

from events.log.stream import Stream
from events.projections.catch_up import start_rebuild
from tests.support.logs import finish_work, log_size

BIG = "[roll 4d1000000]"


def faces(post):
    return [(roll["number"], roll["faces"]) for roll in post["rolls"]]


def edit(table, post, text):
    return table.ann.api("PATCH", f"/posts/{post['id']}", text=text)


@pytest.mark.both_databases
def test_a_post_rolls_and_everyone_sees_the_same_dice(table):
    post = table.ann.post(table.thread, "I **leap**. [roll 2d20+5 vs 1: the gap]")
    (roll,) = post["rolls"]
    assert (roll["number"], roll["label"], roll["passed"]) == (1, "the gap", True)
    assert len(roll["faces"]) == 2
    assert roll["value"] == sum(roll["faces"]) + 5
    assert "<strong>leap</strong>" in post["html"]
    assert table.rolls(table.bo) == [roll]
    assert "got the same faces" in table.bo.page(roll["url"])


def test_each_roll_of_a_tag_takes_its_own_number(table):
    table.ann.post(table.thread, "[roll 1d6]")
    post = table.ann.post(table.thread, "[roll 3#1d1000000] and [roll 1d20 hit, 1d8 harm]")
    assert [(roll["number"], roll["label"]) for roll in post["rolls"]] == [
        (2, ""),
        (3, ""),
        (4, ""),
        (5, "hit"),
        (6, "harm"),
    ]
    assert table.rolls(table.bo)[1:] == post["rolls"]
    assert all("got the same faces" in table.bo.page(roll["url"]) for roll in post["rolls"])


def test_a_preview_explains_and_draws_no_die(table):
    before = log_size(table.site, table.game)
    preview = table.ann.api("POST", f"/threads/{table.thread}/preview", text="Well… [roll 4d6kh3]")
    assert preview["tags"][0]["source"] == "[roll 4d6kh3]"
    assert "highest" in preview["tags"][0]["says"]
    assert log_size(table.site, table.game) == before


@pytest.mark.both_databases
def test_a_refused_post_keeps_its_text_and_draws_no_die(table, monkeypatch):
    drawn, before = [], log_size(table.site, table.game)
    monkeypatch.setattr(Stream, "draw", lambda _, sides: drawn.append(sides) or 1)
    text = "A <long> speech. [roll 1d20] Then [roll 5d6>4]"
    refusal = table.ann.refused(table.thread, text)
    assert text[refusal["start"] : refusal["end"]] == "[roll 5d6>4]"
    assert refusal["fixes"] == ["[roll 5d6>=4]", "[roll 5d6>=5]", refusal["as_text"]]
    page = table.ann.submit(f"/threads/{table.thread}", text=text)
    assert page.status_code == 422
    assert "A &lt;long&gt; speech. [roll 1d20] Then [roll 5d6&gt;4]</textarea>" in page.text
    assert (drawn, log_size(table.site, table.game)) == ([], before)
    assert table.ann.post(table.thread, "[roll 1d20]")["rolls"][0]["number"] == 1
    assert drawn == [20]


@pytest.mark.both_databases
def test_sending_twice_makes_one_post_and_other_text_is_a_conflict(table):
    key = {"Idempotency-Key": "once"}
    first = table.ann.post(table.thread, BIG, headers=key)
    assert table.ann.post(table.thread, BIG, headers=key) == first
    assert table.ann.request("POST", f"/threads/{table.thread}/posts", key, text="Other").status_code == 409
    assert table.bo.post(table.thread, BIG, headers=key)["id"] != first["id"]
    assert len(table.rolls(table.gale)) == 2


def test_a_form_sent_twice_makes_one_post(table):
    places = {table.ann.submit(f"/threads/{table.thread}", text=BIG, key="k").location for _ in range(2)}
    assert (len(places), len(table.rolls(table.gale))) == (1, 1)


@pytest.mark.both_databases
def test_editing_the_prose_keeps_the_roll_and_the_old_text(table):
    post = table.ann.post(table.thread, f"I sneak. {BIG}")
    edited = edit(table, post, "I charge!\r\n\r\n[ROLL  4d1000000 ]")
    assert faces(edited) == faces(post)
    assert edited["edited"]
    assert "in an edit" not in edited["html"]
    assert "I sneak." in table.bo.page(post["rolls"][0]["url"])
    history = table.bo.api("GET", f"/posts/{post['id']}/history")["revisions"]
    assert ["I sneak." in revision["html"] for revision in history] == [True, False]


@pytest.mark.parametrize("changed", ["[roll 4d1000000+1]", "[roll 4d1000000: bribe]"])
def test_a_changed_tag_is_a_new_roll_and_the_first_stays(table, changed):
    post = table.ann.post(table.thread, BIG)
    edited = edit(table, post, changed)
    assert edited["rolls"][0] == post["rolls"][0]
    assert [roll["number"] for roll in edited["rolls"]] == [1, 2]
    assert "added in an edit" in edited["html"]
    assert "removed from the text" in edited["html"]


def test_reordered_tags_take_their_rolls_with_them(table):
    post = table.ann.post(table.thread, "[roll 1d20: first] [roll 1d20: second]")
    edited = edit(table, post, "[roll 1d20: second] [roll 1d20: first]")
    assert edited["rolls"] == post["rolls"]
    assert edited["html"].index("second") < edited["html"].index("first")


def test_removing_a_tag_and_typing_it_again_draws_nothing_new(table):
    post = table.ann.post(table.thread, BIG)
    assert faces(edit(table, post, "Nothing to see.")) == faces(post)
    assert faces(edit(table, post, BIG)) == faces(post)


def test_a_deleted_post_leaves_its_rolls_and_only_gms_read_its_text(table):
    post = table.ann.post(table.thread, f"Regrettable words. {BIG}")
    assert faces(table.ann.api("DELETE", f"/posts/{post['id']}")) == faces(post)
    for path in (f"/threads/{table.thread}", f"/posts/{post['id']}/history", post["rolls"][0]["url"]):
        assert "Regrettable" not in table.bo.page(path)
        assert "Regrettable" in table.gale.page(path)
    assert "Regrettable" not in table.gale.api("GET", f"/posts/{post['id']}/quote")["text"]


def test_only_the_author_edits_and_a_gm_may_delete(table):
    path = f"/posts/{table.ann.post(table.thread, 'Mine.')['id']}"
    assert [who.request("PATCH", path, text="Ours.").status_code for who in (table.bo, table.gale)] == [
        403,
        403,
    ]
    assert [who.request("DELETE", path).status_code for who in (table.bo, table.gale)] == [403, 200]


def test_a_result_cannot_be_imitated(table):
    real = table.ann.post(table.thread, "[roll 1d20]")
    fake = table.bo.post(table.thread, real["html"])
    assert fake["rolls"] == []
    assert '<span class="act' in real["html"]
    assert '<span class="act' not in fake["html"]


def test_a_quotation_links_to_the_roll_and_does_not_roll(table):
    post = table.ann.post(table.thread, "I strike. [roll 1d20: a bold *blow*]")
    reply = table.bo.post(table.thread, table.bo.api("GET", f"/posts/{post['id']}/quote")["text"] + "Ouch.")
    assert reply["rolls"] == []
    assert f'href="/games/{table.game}/rolls/1"' in reply["html"]
    assert f"a bold *blow*: {post['rolls'][0]['value']}" in reply["html"]


def test_a_failure_in_the_rules_after_the_dice_is_logged_with_them(table, monkeypatch):
    draw = Stream.draw
    monkeypatch.setattr(Stream, "draw", lambda stream, sides: draw(stream, sides) / 0)
    post = table.ann.post(table.thread, "[roll 1d20]")
    monkeypatch.setattr(Stream, "draw", draw)
    assert post["rolls"][0]["status"] == "refused"
    assert "got the same faces" in table.bo.page(post["rolls"][0]["url"])


def test_a_failure_to_show_a_roll_does_not_undo_it(table, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("events.projections.story.telling.close_acts", lambda *_: 1 / 0)
        assert table.ann.request("POST", f"/threads/{table.thread}/posts", text=BIG).status_code == 503
    assert [len(roll["faces"]) for roll in table.rolls(table.bo)] == [4]
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert "Roll 1" in table.bo.page(f"/threads/{table.thread}")


def test_a_post_holds_a_hundred_rolls_at_most(table):
    assert len(table.ann.post(table.thread, "[roll 50#1d6] [roll 50#1d6]")["rolls"]) == 100
    assert "100 rolls" in table.ann.refused(table.thread, "[roll 50#1d6] [roll 51#1d6]")["message"]


def test_a_roll_that_is_ruled_void_no_longer_looks_passed(table):
    post = table.ann.post(table.thread, "[roll 1d6 vs 1]")["id"]
    assert "outcome passed" in table.bo.page(f"/posts/{post}")
    table.gale.post(table.thread, "[void #1: out of turn]")
    assert '"outcome struck"' in table.bo.page(f"/posts/{post}")
