"""What becomes of a letter that the server refuses, and who gets to know."""

import pytest

from forum.hosting.running.chores import watch
from forum.people.mail.outbox import send_later
from forum.people.mail.refusals import refusal
from forum.people.mail.retrying import WAITS
from tests.forum.notices.notifications.doing import mail_settings, subscribe, told, work
from tests.forum.notices.notifications.mocks import mail_server
from tests.support.clock import let_pass
from tests.support.people import Person
from tests.support.servers import free_port

BO = "bo@example.test"


@pytest.fixture
def box():
    with mail_server() as server:
        yield server


@pytest.fixture
def env(env, box):
    return env | mail_settings(box)


@pytest.fixture
def admin(app):
    return Person(app, "root", admin=True)


def write_to(site, *addresses):
    with site.database.write() as con:
        for address in addresses:
            send_later(con, address, "Hello", "A line.\n.\nAnother.\n")
    work(site)


def trouble(admin):
    return [problem for problem in admin.api("GET", "/admin/health")["problems"] if "Email" in problem]


@pytest.mark.parametrize(
    ("step", "answer", "fault", "dropped"),
    [
        ("recipient", "554 5.7.1 <bo@b.test>: Relay access denied", "policy", False),
        ("recipient", "554 <bo@b.test>: Recipient address rejected: Relay access denied", "policy", False),
        ("recipient", "454 4.7.1 <bo@b.test>: Relay access denied", "policy", False),
        ("recipient", "553 5.7.1 <f@a.test>: Sender address rejected: not owned by user me", "policy", False),
        ("recipient", "550 5.1.0 <f@a.test>: Sender address rejected: User unknown", "policy", False),
        ("recipient", "550 relay not permitted", "policy", False),
        ("recipient", "550 Mailing to remote domains not supported", "policy", False),
        ("recipient", "550 Computer says no", "policy", False),
        ("recipient", "550 5.1.1 <sender@relay.test>: Recipient address rejected", "recipient", True),
        ("recipient", "550 5.1.1 <bo@b.test>: User unknown in relay recipient table", "recipient", True),
        ("recipient", "550 No such user here", "recipient", True),
        ("recipient", "550 Unrouteable address", "recipient", True),
        (
            "recipient",
            "450 4.1.2 <bo@b.test>: Recipient address rejected: Domain not found",
            "recipient",
            False,
        ),
        ("letter", "550 5.7.1 Message rejected as spam", "policy", True),
        ("letter", "552 5.2.2 Mailbox full", "recipient", True),
        ("letter", "554 Message rejected: Email address is not verified", "policy", False),
        ("letter", "550 5.4.5 Daily user sending limit exceeded", "policy", False),
        ("letter", "451 Try later", "policy", False),
        ("sender", "550 5.1.1 User unknown", "server", False),
        ("sign-in", "535 5.7.8 Bad credentials", "server", False),
        ("connection", "554 No service", "server", False),
    ],
)
def test_only_a_refusal_of_its_recipient_or_its_content_drops_a_letter(step, answer, fault, dropped):
    unsent = refusal(step, int(answer[:3]), answer[4:])
    assert (unsent.fault, unsent.final, unsent.answer) == (fault, dropped, answer)


@pytest.mark.both_databases
def test_a_wrong_setting_shows_in_health_and_loses_no_letter(site, admin, box, monkeypatch, caplog):
    box.refusals = {BO: f"554 5.7.1 <{BO}>: Relay access denied"}
    write_to(site, BO, "local@example.test")
    for wait in WAITS[:4]:
        let_pass(monkeypatch, wait)
        work(site)
    assert trouble(admin) == [
        "Email is failing. The mail server refused to pass the email on (554). "
        "It said: 554 5.7.1 <…@…>: Relay access denied"
    ]
    assert "Relay access denied" in admin.page("/admin/email")
    assert ("(554)" in caplog.text, "Relay" in caplog.text, BO in caplog.text) == (True, False, False)
    assert admin.api("GET", "/admin/health")["mail"]["retrying"] == 1

    assert "The test failed" in admin.submit("/admin/email", address=BO).text
    box.refusals = {}
    outcome = admin.api("POST", "/admin/email/test", address="root@example.test")
    assert (outcome, trouble(admin)) == ({"delivered": True, "answer": "250 OK"}, [])
    work(site)
    *_, test, kept = box.take()
    assert (test["Subject"], kept.recipients) == ("A test from Rollbook", [BO])
    assert kept.text.splitlines() == ["A line.", ".", "Another."]


def test_a_mistyped_address_does_not_hide_a_wrong_setting(site, admin, box):
    box.refusals = {BO: "554 5.7.1 Relay access denied", "typo@example.test": "550 5.1.1 User unknown"}
    for address in box.refusals:
        write_to(site, address)
    assert "Relay access denied" in trouble(admin)[0]


def test_a_letter_that_is_refused_for_its_content_is_not_sent_again(site, admin, box, monkeypatch):
    box.replies = ["550 5.7.1 Rejected as spam"]
    write_to(site, BO)
    let_pass(monkeypatch, WAITS[-1])
    work(site)
    assert (box.take(), "Rejected as spam" in trouble(admin)[0]) == ([], True)


def test_a_dead_address_is_its_owners_trouble_until_every_address_looks_dead(table, admin, box):
    subscribe(table.bo, box)
    subscribe(table.ann, box)
    others = ["cy@example.test", "di@example.test"]
    box.refusals = dict.fromkeys([BO, *others], "550 5.1.1 User unknown")
    write_to(table.site, BO, BO, BO)
    shown = ["check its spelling" in who.page("/notifications/settings") for who in (table.bo, table.ann)]
    assert (shown, trouble(admin)) == ([True, False], [])
    write_to(table.site, *others)
    assert "User unknown" in trouble(admin)[0]


def test_a_server_that_is_down_shows_until_it_takes_any_letter(site, admin, box, monkeypatch):
    with monkeypatch.context() as moved:
        moved.setenv("ROLLBOOK_SMTP_URL", f"smtp://127.0.0.1:{free_port()}")
        write_to(site, BO)
    assert trouble(admin) == ["Email is failing. The mail server refused the connection."]
    watch(site)
    assert ("Email is failing", "The mail server refused the connection.") in told(admin)
    write_to(site, "cy@example.test")
    watch(site)
    assert (trouble(admin), "Email" in str(told(admin))) == ([], False)


def test_a_crash_in_the_sender_is_a_failure_like_any_other(site, admin, monkeypatch):
    monkeypatch.setattr("forum.people.mail.smtp.composed", lambda *_: 1 / 0)
    write_to(site, BO)
    assert trouble(admin) == ["Email is failing. Rollbook failed to send an email (ZeroDivisionError)."]


def test_a_test_needs_one_address_and_a_mail_server(admin, box, monkeypatch):
    page = admin.submit("/admin/email", address="root at example.test")
    assert (page.status_code, 'value="root at example.test"' in page.text, box.take()) == (422, True, [])
    monkeypatch.delenv("ROLLBOOK_SMTP_URL")
    assert "ROLLBOOK_SMTP_URL" in admin.page("/admin/email")
    assert admin.request("POST", "/admin/email/test", address=BO).status_code == 422
