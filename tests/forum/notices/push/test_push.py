import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from forum.notices.notifications.following import follow_logs
from forum.notices.push.sending import Pusher
from forum.notices.push.services import service_of
from forum.notices.push.tables import devices, pushes
from forum.people.accounts.deletion import delete_account
from forum.people.accounts.tables import accounts
from rules.refusal import Refused
from tests.forum.notices.notifications.doing import call, private_thread, set_readers
from tests.rules.fursona.cast import TOBIN
from tests.support.cast import add_character
from tests.support.clock import let_pass
from tests.support.people import PASSWORD, csrf_token
from tests.support.push import env, push_service  # noqa: F401
from tests.support.servers import eventually


def ask(person, method, path="", **body):
    headers = {"X-CSRFToken": csrf_token(person.page("/display"))}
    return person.browser.open(f"/api/push{path}", method=method, headers=headers, json=body or None)


def turn_on(person, service):
    subscription = service.subscription(ask(person, "GET").json["key"])
    assert ask(person, "PUT", **subscription).status_code == 204
    return subscription


def work(site):
    follow_logs(site)
    (pusher := Pusher(site)).send_waiting()
    for thread in pusher.threads.values():
        thread.join()


def pushed(table, service):
    for _ in range(3):
        work(table.site)
    return [(each["title"].removeprefix("The Salt Road: "), each["body"]) for each in service.take()]


def count(site, table):
    with site.database.read() as con:
        return con.scalar(sa.select(sa.func.count()).select_from(table))


@pytest.mark.both_databases
def test_a_mention_and_a_whisper_are_pushed_once_with_their_own_links_and_no_secret(table, service):
    turn_on(table.bo, service)
    table.ann.post(table.thread, "A plain post. [whisper GM]I distrust @bo.[/whisper]")
    post = table.ann.post(table.thread, "Look, @bo. [whisper GM]A trap.[/whisper]")
    table.ann.post(table.thread, "[whisper bo]Run.[/whisper]")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, [table.site] * 3))
    work(table.site)
    listed = table.bo.api("GET", "/notifications")["notifications"]
    assert all(any(each["url"].endswith(sent["path"]) for each in listed) for sent in service.messages)
    assert pushed(table, service) == [
        ("ann mentioned you in “At the gate”", "Look, @bo."),
        ("ann whispered in “At the gate”", "(whispered: Run.)"),
    ]
    table.ann.api("PATCH", f"/posts/{post['id']}", text="Look again, @bo.")
    assert pushed(table, service) == []


def test_a_call_and_a_turn_are_pushed_but_not_a_call_that_was_withdrawn(fursona, service):
    turn_on(fursona.bo, service)
    for person, name in ((fursona.ann, "Mara"), (fursona.bo, "Tobin")):
        tobin = add_character(fursona, person, name, **{key: str(value) for key, value in TOBIN.items()})
    withdrawn = call(fursona, [tobin])
    follow_logs(fursona.site)
    fursona.gale.submit(f"/games/{fursona.game}/calls/{withdrawn}/withdraw")
    call(fursona, [tobin])
    assert [title for title, _ in pushed(fursona, service)] == [
        "gale calls for a post from Tobin in “At the gate”"
    ]
    fursona.gale.post(fursona.thread, "[session start] [conflict Athletics + Physical: Tobin vs Mara]")
    assert "The game is waiting on you" in [title for title, _ in pushed(fursona, service)]


@pytest.mark.parametrize(
    "since", ["read", "deleted", "edited out", "narrowed", "shut out", "removed", "a day"]
)
def test_what_was_overtaken_while_it_waited_is_not_pushed(table, service, monkeypatch, since):
    turn_on(table.bo, service)
    thread = private_thread(table, 2, 3)
    path = f"/posts/{table.ann.post(thread, 'The key is under the mat, @bo.')['id']}"
    follow_logs(table.site)
    assert count(table.site, pushes) == 1
    {
        "read": lambda: table.bo.page(f"/threads/{thread}"),
        "deleted": lambda: table.ann.api("DELETE", path),
        "edited out": lambda: table.ann.api("PATCH", path, text="Never mind."),
        "narrowed": lambda: table.ann.api(
            "PATCH", path, text="[whisper GM]The key is under the mat, @bo.[/whisper]"
        ),
        "removed": lambda: table.gale.api("PATCH", f"/games/{table.game}/members/3", role="gone"),
        "shut out": lambda: set_readers(table, thread, 2),
        "a day": lambda: let_pass(monkeypatch, 24 * 3600 + 1),
    }[since]()
    monkeypatch.setattr(f"{__name__}.follow_logs", lambda site: None)
    assert (pushed(table, service), count(table.site, pushes)) == ([], 0)


@pytest.mark.parametrize(
    "ending",
    ["turned off", "sign-out", "everywhere", "password", "expiry", "ban", "erasure", "another account"],
)
def test_pushes_stop_with_the_sign_in(table, service, monkeypatch, ending):
    bo = table.bo
    turn_on(bo, service)
    if ending == "expiry":
        let_pass(monkeypatch, 30 * 24 * 3600 + 1)
    table.ann.post(table.thread, "Hello, @bo.")
    follow_logs(table.site)
    assert count(table.site, pushes) == 1

    def ban():
        with table.site.database.write() as con:
            con.execute(accounts.update().where(accounts.c.name == "bo").values(banned_until=2**40))

    {
        "turned off": lambda: ask(bo, "DELETE"),
        "sign-out": lambda: bo.submit("/logout"),
        "everywhere": lambda: bo.api("DELETE", "/account/sessions"),
        "password": lambda: bo.api(
            "POST", "/account/password", password=PASSWORD, new="quince lantern mossy 81"
        ),
        "expiry": lambda: None,
        "ban": ban,
        "erasure": lambda: delete_account(table.site, bo.account),
        "another account": lambda: bo.submit("/login", username="ann", password=PASSWORD),
    }[ending]()
    assert (pushed(table, service), service.paths, count(table.site, devices)) == ([], [], 0)


def test_a_browser_is_pushed_only_for_the_last_account_that_subscribed_with_it(table, service):
    assert ask(table.gale, "PUT", **turn_on(table.bo, service)).status_code == 204
    table.ann.post(table.thread, "[whisper bo]Run.[/whisper] Hello.")
    assert (len(pushed(table, service)), ask(table.bo, "GET").json["on"]) == (1, False)


def test_failures_are_retried_within_bounds_and_no_redirect_is_followed(table, service, monkeypatch):
    turn_on(table.bo, service)
    service.replies = [(503, {"Retry-After": "100"})]
    table.ann.post(table.thread, "One, @bo.")
    assert (pushed(table, service), ask(table.bo, "GET").json["failure"]) == (
        [],
        "The push service answered 503.",
    )
    let_pass(monkeypatch, 90)
    assert pushed(table, service) == []
    let_pass(monkeypatch, 11)
    assert [body for _, body in pushed(table, service)] == ["One, @bo."]

    service.replies, service.paths = [(307, {"Location": f"{service.origin}/elsewhere"})], []
    ask(table.bo, "POST", "/test")
    assert (pushed(table, service), len(service.paths), count(table.site, pushes)) == ([], 1, 0)

    service.replies, service.paths = [(500, {})] * 20, []
    table.ann.post(table.thread, "Two, @bo.")
    for _ in range(12):
        work(table.site)
        let_pass(monkeypatch, 4 * 3600)
    assert (len(service.paths), count(table.site, pushes)) == (6, 0)

    service.replies = [(410, {})]
    ask(table.bo, "POST", "/test")
    assert (pushed(table, service), count(table.site, devices)) == ([], 0)


def test_a_slow_service_holds_up_no_other_and_is_given_up_on(table, service, monkeypatch):
    monkeypatch.setattr("forum.notices.push.posting.TIMEOUT", 1)
    with push_service() as slow:
        monkeypatch.setenv("ROLLBOOK_PUSH_HOSTS", f"{service.origin} {slow.origin}")
        slow.answering.clear()
        turn_on(table.gale, slow)
        turn_on(table.bo, service)
        pusher = Pusher(table.site)
        ask(table.gale, "POST", "/test")
        ask(table.bo, "POST", "/test")
        pusher.send_waiting()
        eventually(lambda: service.messages)
        assert pusher.threads[slow.origin].is_alive()
        pusher.threads[slow.origin].join()
    assert ask(table.gale, "GET").json["failure"] == "The push service didn't answer in time."


def test_a_service_that_is_no_longer_listed_is_sent_nothing(table, service, monkeypatch):
    turn_on(table.bo, service)
    monkeypatch.delenv("ROLLBOOK_PUSH_HOSTS")
    ask(table.bo, "POST", "/test")
    assert (pushed(table, service), service.paths, count(table.site, devices)) == ([], [], 0)


def test_a_bad_subscription_is_refused_with_its_cause(table, service):
    good = service.subscription("")
    for keys in ({"auth": "short"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "é" * 87}):
        assert "P-256" in ask(table.bo, "PUT", **good | {"keys": good["keys"] | keys}).json["message"]
    assert "API token" in table.bo.request("PUT", "/push", **good).json["message"]
    assert "Turn them on" in ask(table.bo, "POST", "/test").json["message"]


def test_only_known_and_listed_services_are_allowed(monkeypatch):
    """It only decides, and connects to nothing."""
    monkeypatch.setenv("ROLLBOOK_PUSH_HOSTS", "push.example.test:8443")
    for endpoint, entry in {
        "https://fcm.googleapis.com/fcm/send/a:b": "fcm.googleapis.com",
        "https://updates.push.services.mozilla.com:443/wpush/v2/a": "updates.push.services.mozilla.com",
        "https://WEB.push.apple.com/a": "*.push.apple.com",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b": "*.notify.windows.com",
        "https://push.example.test:8443/a": "https://push.example.test:8443",
    }.items():
        assert service_of(endpoint) == entry
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "fcm.googleapis.com/a://b",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.test/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://fcm.googleapis.com\\@example.test/a",
        "https://fcm.googleapis.com/a\r\nHost: example.test",
        "https://notpush.apple.com/a",
        "https://*.push.apple.com/a",
        "https://push.example.test/a",
        "https://fcm.googleapis.com/" + "a" * 2000,
        "",
    ):
        with pytest.raises(Refused):
            service_of(endpoint)


def test_the_web_process_never_loads_the_library_that_sends():
    code = "import sys, forum.app, forum.notices.push.api, forum.notices.push.chores"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'pywebpush' not in sys.modules"], check=True)
