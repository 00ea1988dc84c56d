from concurrent.futures import ThreadPoolExecutor

import pytest

from events.errors import CannotStart
from forum.people.accounts.tables import accounts
from forum.people.mail import settings
from forum.people.mail.outbox import confirmed_address, send_later
from forum.people.mail.retrying import LEASE, WAITS
from forum.people.mail.spelling import checked_address
from rules.refusal import Refused
from tests.forum.notices.notifications.doing import checking_link, link_in, mail_settings, subscribe, work
from tests.forum.notices.notifications.mocks import mail_server
from tests.support.clock import let_pass
from tests.support.people import PASSWORD

DAY = 24 * 3600


@pytest.fixture
def box():
    with mail_server() as server:
        yield server


@pytest.fixture
def env(env, box):
    return env | mail_settings(box)


def mail(table, box):
    work(table.site)
    return box.take()


def address_of(person):
    with person.site.database.read() as con:
        return confirmed_address(con, person.account.id)


def test_an_address_counts_only_once_its_own_account_confirms_it(table, box):
    def ask(password=PASSWORD):
        return table.bo.request(
            "PUT", "/notifications/address", address=" Bo@Example.TEST ", password=password
        )

    assert ask("wrong").json["message"] == "That isn't your current password."
    assert ask().status_code == 204
    table.bo.api("PATCH", "/notifications/settings", email="at_once")
    table.ann.post(table.thread, "Hello.")
    (letter,) = mail(table, box)
    link = link_in(letter, "/notifications/address")
    table.bo.page(link)
    assert (table.ann.submit(link).status_code, address_of(table.bo)) == (422, None)
    assert [table.bo.submit(link).status_code for _ in range(2)] == [303, 422]
    assert address_of(table.bo) == "Bo@example.test"
    assert [ask().status_code for _ in range(5)] == [204, 204, 204, 204, 422]


def test_the_old_address_holds_until_a_new_one_is_confirmed_and_is_then_told(table, box, monkeypatch):
    subscribe(table.bo, box)
    for days, status, address in [(2, 422, "bo@example.test"), (0, 204, "new@example.test")]:
        table.bo.api("PUT", "/notifications/address", address="new@example.test", password=PASSWORD)
        link = link_in(mail(table, box)[0], "/notifications/address")
        let_pass(monkeypatch, days * DAY)
        assert (table.bo.request("POST", link).status_code, address_of(table.bo)) == (status, address)
    assert [letter.recipients for letter in mail(table, box)] == [["bo@example.test"]]
    table.bo.api("DELETE", "/notifications/address")
    assert [letter.recipients for letter in mail(table, box)] == [["new@example.test"]]


@pytest.mark.both_databases
def test_a_mention_is_emailed_once_by_racing_workers_and_one_click_unsubscribes(table, box, app, monkeypatch):
    subscribe(table.bo, box)
    post = table.ann.post(table.thread, "Déjà vu, @bo. [whisper GM]swordfish[/whisper]")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [table.site] * 4))
    let_pass(monkeypatch, 2 * LEASE)
    (message,) = mail(table, box)
    assert (message.recipients, message["Subject"]) == (
        ["bo@example.test"],
        "The Salt Road: ann mentioned you in “At the gate”",
    )
    address = f"http://localhost/threads/{table.thread}/unread?post={post['id'].partition('-')[2]}"
    assert ["> Déjà vu, @bo.", address] == message.text.splitlines()[1:3]
    assert checking_link(table) in message.text.splitlines()
    link = link_in(message, "/unsubscribe")
    assert f"List-Unsubscribe: <http://localhost{link}>\r\n".encode() in box.raw[-1]
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    stranger, chosen = app.test_client(), lambda: table.bo.api("GET", "/notifications/settings")["email"]
    assert stranger.post(link.replace(table.bo.account.id, table.ann.account.id)).status_code == 404
    assert (stranger.get(link).status_code, chosen()) == (200, "at_once")
    assert (stranger.post(link, data={"List-Unsubscribe": "One-Click"}).status_code, chosen()) == (200, "off")
    table.ann.post(table.thread, "@bo?")
    let_pass(monkeypatch, DAY)
    assert mail(table, box) == []


def test_a_digest_comes_once_a_day_with_what_is_still_unread_and_visible(table, box, monkeypatch):
    subscribe(table.bo, box)
    table.bo.api("PATCH", "/notifications/settings", email="digest")
    table.ann.post(table.thread, "Already read.")
    work(table.site)
    table.bo.api("POST", "/notifications/read")
    _, regretted, _ = (table.ann.post(table.thread, text) for text in ("One.", "Regretted.", "Two, @bo."))
    assert mail(table, box) == []
    table.ann.api("DELETE", f"/posts/{regretted['id']}")
    let_pass(monkeypatch, DAY)
    (digest,) = mail(table, box)
    assert [line for line in digest.text.splitlines() if line.startswith(">")] == ["> Two, @bo.", "> One."]
    table.ann.post(table.thread, "Three.")
    let_pass(monkeypatch, DAY - 60)
    assert mail(table, box) == []
    let_pass(monkeypatch, 60)
    assert len(mail(table, box)) == 1


def test_a_banned_account_gets_no_email(table, box):
    subscribe(table.bo, box)
    table.ann.post(table.thread, "Hello.")
    with table.site.database.write() as con:
        con.execute(accounts.update().where(accounts.c.id == table.bo.account.id).values(banned_until=2**40))
    assert mail(table, box) == []


def test_a_refused_email_is_retried_with_the_text_of_that_moment(table, box, monkeypatch):
    subscribe(table.bo, box)
    box.replies = ["451 Try later"]
    post = table.ann.post(table.thread, "Frist.")
    assert mail(table, box) + mail(table, box) == []
    table.ann.api("PATCH", f"/posts/{post['id']}", text="First.")
    let_pass(monkeypatch, WAITS[0])
    assert "> First." in mail(table, box)[0].text


def test_a_letter_outlives_a_dead_worker_and_is_given_up_after_its_last_retry(table, box, monkeypatch):
    def queue(subject):
        with table.site.database.write() as con:
            send_later(con, "bo@example.test", subject, "Text.")

    queue("Kept")
    with monkeypatch.context() as dying, pytest.raises(SystemExit):  # noqa: PT012
        dying.setattr("forum.people.mail.attempts.send", lambda *_: exit())
        work(table.site)
    assert mail(table, box) == []
    let_pass(monkeypatch, LEASE)
    assert [letter["Subject"] for letter in mail(table, box)] == ["Kept"]

    queue("Lost")
    box.replies = ["451 Try later"] * (len(WAITS) + 1)
    for wait in (*WAITS, DAY, DAY):
        assert mail(table, box) == []
        let_pass(monkeypatch, wait)
    assert box.replies == []


def test_an_address_is_read_as_people_paste_it_and_is_only_ever_one():
    for typed in (
        "ann@example.test",
        " ann@EXAMPLE.test\n",
        "Ann Lee <ann@example.test>",
        "mailto:ann@example.test",
        "ann＠example.test",
    ):
        assert checked_address(typed) == "ann@example.test"
    assert checked_address("o'neil+rpg@bücher.test") == "o'neil+rpg@xn--bcher-kva.test"
    for typed in (
        "",
        "ann",
        "ann@",
        "a@b.test, c@d.test",
        "a@b.test\nBcc: c@d.test",
        "a\0@b.test",
        "a@b..test",
        "a" * 300 + "@b.test",
    ):
        with pytest.raises(Refused):
            checked_address(typed)


def test_a_bad_mail_setting_stops_the_start_and_is_named(box):
    for name, value in [
        ("SMTP_URL", "127.0.0.1"),
        ("SMTP_URL", "smtp://127.0.0.1:x"),
        ("SMTP_URL", "smtp://a..test"),
        ("SMTP_URL", "smtp://me:caf%E9@127.0.0.1"),
        ("SMTP_URL", "smtp://me:caf\udce9@127.0.0.1"),
        ("SMTP_URL", "smtp://me:a#b@127.0.0.1"),
        ("MAIL_FROM", ""),
        ("URL", ""),
    ]:
        with pytest.raises(CannotStart, match=f"ROLLBOOK_{name}"):
            settings.read(mail_settings(box) | {f"ROLLBOOK_{name}": value})
