import re
from base64 import b64encode

from events.log.hashing import commit_nonce
from forum.notices.notifications.excerpts import LONGEST_EXCERPT
from tests.forum.notices.notifications.doing import call, mail_settings, subscribe, told, work
from tests.forum.notices.notifications.mocks import mail_server, webhook_host
from tests.support.cast import add_character
from tests.support.clock import let_pass

NONCE = bytes(32)


def excerpt_of(table, text, reader=None, author=None, **more):
    (author or table.ann).post(table.thread, text, **more)
    return told(reader or table.bo)[-1][1]


def test_a_roll_is_told_with_its_outcome_and_other_tags_by_what_they_did(table):
    mira = add_character(table, table.ann, "Mira")
    assert excerpt_of(table, "Up. [roll 3d1+2: the wall]", character=mira) == (
        "Up. (Mira rolled 3d1+2 for “the wall” and got 5.)"
    )
    assert excerpt_of(table, "Dusk. [session start]", author=table.gale) == "Dusk. (Session 1 starts.)"
    call(table, [mira], "[roll 1d20: Perception]", note="Listen.")
    assert told(table.ann)[-1][1] == "Roll 1d20: Perception. Listen."


def test_a_secret_or_blind_roll_gives_its_outcome_only_to_its_audience(table):
    assert excerpt_of(table, "[secret roll 7d1: Theft]") == "(A hidden roll.)"
    assert told(table.gale)[-1][1] == "(Secretly rolled 7d1 for “Theft” and got 7.)"
    assert excerpt_of(table, "[blind roll 7d1: Trap]", author=table.gale) == "(A hidden roll.)"


def test_a_long_post_keeps_the_outcome_at_its_end_unless_that_is_in_a_spoiler(table):
    found = excerpt_of(table, "word " * 200 + "[roll 2d1] [spoiler][roll 9d1][/spoiler] The end.")
    assert found.endswith("word… (Rolled 2d1 and got 2.)")
    assert len(found) <= 2 * LONGEST_EXCERPT


def test_a_message_waits_a_moment_for_dice_that_are_falling(table, monkeypatch):
    with webhook_host() as channel:
        monkeypatch.setenv("ROLLBOOK_WEBHOOK_HOSTS", channel.origin)
        table.gale.api("PUT", f"/games/{table.game}/webhook", url=f"{channel.origin}/hook")
        work(table.site)
        commitment = b64encode(commit_nonce(NONCE)).decode()
        assert (
            excerpt_of(table, "[roll 2d1]", commitment=commitment) == "(Roll 2d1. The dice have yet to fall.)"
        )
        assert len(channel.messages) == 1
        table.ann.api("POST", f"/games/{table.game}/rolls/1/open", nonce=b64encode(NONCE).decode())
        work(table.site)
        assert "(Rolled 2d1 and got 2.)" in str(channel.messages[-1])
        excerpt_of(table, "[roll 3d1]", commitment=b64encode(commit_nonce(b"1" * 32)).decode())
        let_pass(monkeypatch, 31)
        work(table.site)
        assert "yet to fall" in str(channel.messages[-1])


def test_an_email_waits_for_the_dice_too(table, monkeypatch):
    with mail_server() as box:
        for name, value in mail_settings(box).items():
            monkeypatch.setenv(name, value)
        subscribe(table.bo, box)
        table.bo.api("PATCH", "/notifications/settings", email="at_once")
        excerpt_of(table, "[roll 2d1]", commitment=b64encode(commit_nonce(NONCE)).decode())
        assert box.take() == []
        table.ann.api("POST", f"/games/{table.game}/rolls/1/open", nonce=b64encode(NONCE).decode())
        work(table.site)
        assert "> (Rolled 2d1 and got 2.)" in box.take()[0].text


def test_a_roll_that_the_gm_has_voided_says_so(table):
    excerpt_of(table, "[roll 2d1]")
    table.gale.post(table.thread, "[void #1: wrong thread]")
    assert told(table.bo)[0][1].startswith("(Rolled 2d1 and got 2, since ruled void.")


def test_the_page_groups_by_thread_and_folds_only_plain_posts(table):
    inn = table.gale.api("POST", f"/games/{table.game}/threads", title="The inn")["id"]
    for thread, text in [
        (table.thread, "@bo Zero"),
        (inn, "Ale"),
        *((table.thread, f"No{n}") for n in range(5)),
    ]:
        table.ann.post(thread, text)
    work(table.site)
    found = re.findall(r"At the gate|The inn|Zero|Ale|No\d|2 earlier posts", table.bo.page("/notifications"))
    assert found == [
        "At the gate",
        "No4",
        "No3",
        "No2",
        "Zero",
        "2 earlier posts",
        "No1",
        "No0",
        "The inn",
        "Ale",
    ]


def test_two_outcomes_in_a_row_stay_apart(table):
    assert excerpt_of(table, "[roll 2d1] [roll 3d1]") == "(Rolled 2d1 and got 2.) (Rolled 3d1 and got 3.)"
