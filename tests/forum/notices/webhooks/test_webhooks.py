import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from markupsafe import escape

from events.errors import CannotStart
from events.projections.catch_up import start_rebuild
from forum.notices.webhooks import settings
from forum.notices.webhooks.tables import webhooks
from forum.people.mail.retrying import WAITS, leased
from tests.forum.notices.notifications.doing import call, checking_link, private_thread, told, work
from tests.forum.notices.notifications.mocks import webhook_host
from tests.support.cast import add_character
from tests.support.clock import let_pass
from tests.support.logs import finish_work
from tests.support.people import Person


@pytest.fixture
def channel():
    with webhook_host() as host:
        yield host


@pytest.fixture
def env(env, channel):
    return env | {"ROLLBOOK_WEBHOOK_HOSTS": channel.origin, "ROLLBOOK_URL": "http://localhost"}


@pytest.fixture
def hooked(table, channel):
    table.hook = f"/games/{table.game}/webhook"
    table.gale.post(table.thread, "From before.")
    table.gale.api("PUT", table.hook, url=f" {channel.origin}/hooks/1/s3cret?wait=false\n")
    assert said(table, channel) == [
        f"**The Salt Road**: new posts and calls will show here\n<http://localhost/games/{table.game}>"
    ]
    return table


def said(table, channel):
    work(table.site)
    messages, channel.messages[:] = channel.messages[:], []
    assert all(message["allowed_mentions"] == {"parse": []} for message in messages)
    assert all(len(message["content"]) <= 2000 for message in messages)
    return [re.fullmatch(r"(?s)(.*)\n\[Check the log\]\(<\S+>\)", each["content"])[1] for each in messages]


@pytest.mark.both_databases
def test_a_post_is_announced_once_as_plain_text_with_no_pings(hooked, channel):
    post = hooked.ann.post(hooked.thread, r"@everyone <@1> \*hi\* \[a\](b)")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [hooked.site] * 4))
    assert said(hooked, channel)[0].split("\n") == [
        "**The Salt Road**: ann posted in “At the gate”",
        "> @\u200beveryone \\<@\u200b1\\> \\*hi\\* \\[a\\](b)",
        f"<http://localhost/posts/{post['id']}>",
    ]
    start_rebuild(hooked.site, hooked.game)
    finish_work(hooked.site, hooked.game)
    assert (said(hooked, channel), channel.paths) == ([], ["/hooks/1/s3cret?wait=true"] * 2)


def test_each_message_links_to_a_check_of_the_log_as_it_stands(hooked, channel):
    hooked.ann.post(hooked.thread, "[roll 1d6]")
    work(hooked.site)
    hooked.gale.api("POST", f"{hooked.hook}/test")
    ends = [message["content"].splitlines()[-1] for message in channel.messages]
    assert ends == [f"[Check the log](<{checking_link(hooked)}>)"] * 2


def test_the_channel_gets_only_what_the_whole_table_may_see(hooked, channel):
    mira, cellar = add_character(hooked, hooked.ann, "Mira"), private_thread(hooked, 2, 3)
    hooked.ann.post(cellar, "hidden")
    call(hooked, [mira], thread=cellar, note="hidden")
    hooked.ann.post(hooked.thread, "[whisper bo]hidden[/whisper]")
    hooked.ann.api("DELETE", f"/posts/{hooked.ann.post(hooked.thread, 'hidden')['id']}")
    assert said(hooked, channel) == []
    hooked.bo.post(
        hooked.thread, "Hm. [whisper ann]hidden[/whisper] [spoiler]hidden[/spoiler] [secret roll 7d13]"
    )
    call(hooked, [mira], "2d6", note="Jump!")
    (message,) = said(hooked, channel)
    assert [line for line in message.split("\n") if line[:1] in ("*", ">")] == [
        "**The Salt Road**: bo posted in “At the gate”",
        r"> Hm. (spoiler) (A hidden roll.)",
        "**The Salt Road**: gale calls for a roll from Mira in “At the gate”",
        r"> Roll 2d6. Jump!",
    ]


def test_a_busy_host_is_retried_when_it_asks_and_gets_every_post_in_order(hooked, channel, monkeypatch):
    channel.replies = [(500, {}, b""), (429, {"Retry-After": "900.5"}, {"message": "Slow down."})]
    for n in range(12):
        hooked.ann.post(hooked.thread, f"Post{n} " + "word " * 100)
    for wait in (0, WAITS[0], 800):
        let_pass(monkeypatch, wait)
        assert said(hooked, channel) == []
    assert (
        hooked.gale.api("GET", hooked.hook)["failure"] == "The webhook answered 429. It said: 429 Slow down."
    )
    let_pass(monkeypatch, 100)
    messages = [message for _ in range(4) for message in said(hooked, channel)]
    assert [w for m in messages for w in m.split() if w.startswith("Post")] == [f"Post{n}" for n in range(12)]
    assert hooked.gale.api("GET", hooked.hook)["failure"] is None


def test_a_redirect_is_not_followed(hooked, channel, monkeypatch):
    channel.replies = [(307, {"Location": f"{channel.origin}/elsewhere"}, b"")]
    hooked.ann.post(hooked.thread, "Hello.")
    work(hooked.site)
    let_pass(monkeypatch, WAITS[-1])
    assert (said(hooked, channel), len(channel.paths)) == ([], 2)
    assert "The webhook answered 307." in hooked.gale.page(hooked.hook)


def test_only_a_gm_sets_a_webhook_and_only_on_a_host_that_is_allowed_when_it_is_used(
    hooked, channel, monkeypatch
):
    with webhook_host() as other:
        for url in (
            f"{other.origin}/x",
            f"{channel.origin}@127.0.0.1:{other.server_port}/x",
            f"{channel.origin}/a b",
            "",
        ):
            assert hooked.gale.request("PUT", hooked.hook, url=url).status_code == 422, url
    for method in ("GET", "PUT", "DELETE"):
        assert hooked.ann.request(method, hooked.hook, url=f"{channel.origin}/x").status_code == 403
    assert "s3cret" not in hooked.gale.page(hooked.hook) + hooked.gale.request("GET", hooked.hook).text
    monkeypatch.delenv("ROLLBOOK_WEBHOOK_HOSTS")
    hooked.ann.post(hooked.thread, "Hello.")
    assert (said(hooked, channel), len(channel.paths)) == ([], 1)
    assert "allows no webhooks" in hooked.gale.request("PUT", hooked.hook, url=f"{channel.origin}/x").text


FAILING = ("The webhook's messages aren't arriving", "The webhook answered 404. It said: 404 Unknown Webhook")


@pytest.mark.both_databases
def test_gms_are_told_once_of_a_dead_webhook_until_a_message_arrives(hooked, channel):
    channel.replies = [(404, {}, {"message": "Unknown\0Webhook", "code": 10015})] * 2
    for _ in range(2):
        hooked.gale.post(hooked.thread, "Hello.")
        work(hooked.site)
    assert (told(hooked.gale), FAILING in told(hooked.ann)) == ([FAILING], False)
    assert hooked.gale.api("POST", f"{hooked.hook}/test") == {"delivered": True, "answer": "200 OK"}
    assert (told(hooked.gale), hooked.gale.api("GET", hooked.hook)["failure"]) == ([], None)


def test_an_outage_shows_in_health_and_a_good_test_releases_what_waits(app, hooked, channel, monkeypatch):
    admin, channel.replies = Person(app, "root", admin=True), [(502, {}, b"<h1>Bad gateway</h1>")] * 4
    hooked.gale.post(hooked.thread, "Kept.")
    notified = []
    for wait in (0, *WAITS[:3]):
        let_pass(monkeypatch, wait)
        notified.append(len(told(hooked.gale)))
    assert notified == [0, 0, 0, 1]
    assert "taking messages" in str(admin.api("GET", "/admin/health")["problems"])
    assert "It said: 200 OK" in hooked.gale.submit(f"{hooked.hook}/test").text
    assert ["Kept." in message for message in said(hooked, channel)] == [False, True]
    assert "taking messages" not in str(admin.api("GET", "/admin/health")["problems"])


def test_a_test_shows_the_hosts_answer_but_none_of_its_pages_and_not_the_address(hooked, channel):
    page = {"Content-Type": "text/html; charset=utf-8"}
    for reply, answer in [
        ((401, {}, {"message": "No <b>/hooks/1/s3cret</b>"}), "It said: 401 No <b>…</b>"),
        ((403, {}, {"private": "Payroll"}), "It said: 403 Forbidden"),
        ((400, {}, b"[" * 50_000), "It said: 400 Bad Request"),
        ((200, page, b"<!doctype html>Payroll"), "a web page, and not to a webhook."),
    ]:
        channel.replies = [reply] * 2
        outcome = hooked.gale.api("POST", f"{hooked.hook}/test")
        assert (outcome["delivered"], outcome["answer"][-len(answer) :]) == (False, answer)
        assert str(escape(answer)) in hooked.gale.submit(f"{hooked.hook}/test").text
    assert told(hooked.gale) == []


def test_a_forum_channel_gets_one_thread_for_the_game(table, channel):
    channel.forum = True
    table.gale.api("PUT", f"/games/{table.game}/webhook", url=f"{channel.origin}/hooks/1/s3cret")
    for text in ("One.", "Two."):
        work(table.site)
        table.ann.post(table.thread, text)
    work(table.site)
    assert (channel.threads, [m["thread"] for m in channel.messages]) == (["The Salt Road"], ["901"] * 3)


@pytest.mark.both_databases
def test_a_test_that_meets_the_first_message_starts_no_second_thread(table, channel):
    channel.forum, hook = True, f"/games/{table.game}/webhook"
    table.gale.api("PUT", hook, url=f"{channel.origin}/hooks/1/s3cret")
    with leased(table.site, webhooks, webhooks.c.game == table.game):
        assert "Another message is on its way" in table.gale.submit(f"{hook}/test").text
        work(table.site)
    assert channel.paths == []
    assert table.gale.api("POST", f"{hook}/test")["delivered"]
    work(table.site)
    assert [message["thread"] for message in channel.messages] == ["901"] * 2


def test_a_thread_is_named_by_its_id_or_any_link_to_it(hooked, channel):
    url, chat = f"<{channel.origin}/hooks/1/s3cret?thread_id=3>", "https://chat.example.test/channels/11"
    for thread in (" 42\n", "４２", "<#42>", f"{chat}/42", f"{chat}/42/77", f"{chat}/22/threads/42", ""):
        hooked.gale.api("PUT", hooked.hook, url=url, thread=thread)
        hooked.gale.api("POST", f"{hooked.hook}/test")
        assert channel.messages[-1]["thread"] == ("42" if thread else "3"), thread
    refused = hooked.gale.submit(hooked.hook, url=url, thread="General chat")
    assert (refused.status_code, 'value="General chat"' in refused.text) == (422, True)
    link = hooked.gale.request("PUT", hooked.hook, url=f"{channel.origin}/channels/11/42")
    assert link.json["message"].startswith("That is a link to a channel.")


def test_a_removed_webhook_gets_nothing_more(hooked, channel):
    hooked.ann.post(hooked.thread, "Hello.")
    hooked.gale.api("DELETE", hooked.hook)
    assert said(hooked, channel) == []


def test_the_list_of_hosts_means_https_unless_it_says_otherwise():
    hosts = settings.read(
        {"ROLLBOOK_WEBHOOK_HOSTS": " Chat.Example.test,https://b.test:443/ http://c.test:81"}
    )
    assert list(map(str, hosts)) == ["https://chat.example.test", "https://b.test", "http://c.test:81"]
    for bad in ("*", "*.a.test", "a.test/hooks", "ftp://a.test", "a.test:99999"):
        with pytest.raises(CannotStart, match="ROLLBOOK_WEBHOOK_HOSTS"):
            settings.read({"ROLLBOOK_WEBHOOK_HOSTS": bad})
