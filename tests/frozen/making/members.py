"""Fills the tables that lie outside the logs, as members and an admin would."""

from events.audit.schedule import request_audit
from forum.notices.notifications.chores import follow_logs
from tests.forum.people.passkeys.steps import add_passkey, turn_on
from tests.support.logs import log_size
from tests.support.people import PASSWORD, Person, csrf_token


def use_the_site(play, channel, pushes):
    """`channel` and `pushes` are mocks, which are sent nothing."""
    _reach(play, channel, pushes)
    _read_and_write(play)
    _apply(play)
    _moderate(play)
    add_passkey(play.bo)
    turn_on(play.bo)
    follow_logs(play.site)
    with play.site.database.write() as con:
        request_audit(con, play.game)


def _reach(play, channel, pushes):
    ann = play.ann
    play.gale.api("PUT", f"{play.home}/webhook", url=f"{channel.origin}/hooks/1/frozen")
    ann.api("PUT", "/notifications/address", address="ann@example.test", password=PASSWORD)
    ann.api("PATCH", "/notifications/settings", every_post=True)
    form = {"X-CSRFToken": csrf_token(ann.page("/display"))}
    subscription = pushes.subscription(ann.browser.get("/api/push").json["key"])
    assert ann.browser.put("/api/push", headers=form, json=subscription).status_code == 204
    play.bo.api("PUT", "/me/away", version="")


def _read_and_write(play):
    post = play.gale.api(
        "POST", f"/threads/{play.thread}/posts", {"Idempotency-Key": "once"}, text="@ann, the gate opens."
    )["id"]
    play.ann.api("PUT", f"/posts/{post}/reactions/love")
    play.ann.api("POST", f"/threads/{play.thread}/read", posts=[post])
    play.ann.api("PUT", f"/threads/{play.thread}/draft", text="Half a thought")
    play.gale.api("PUT", f"{play.home}/desk/reviewed", size=log_size(play.site, play.game))
    waiting = play.cast("bo", "Wren", {}, approved=False)
    play.gale.page(f"/characters/{play.game}-{waiting}")


def _apply(play):
    directory, app = f"/api/directory/{play.game}", play.gale.app
    Person(app, "cy").api("PUT", f"{directory}/application", text="I play a bard.")
    newcomer = {"username": "di", "password": PASSWORD, "text": "I am new to this."}
    answer = app.test_client().post(f"{directory}/newcomer", json=newcomer)
    assert answer.status_code < 300, answer.text
    play.gale.api("PUT", "/admin/registration", mode="closed")


def _moderate(play):
    for text in ("Buy my boots.", "Buy my hats."):
        play.ann.api("POST", f"/posts/{play.bo.post(play.thread, text)['id']}/reports", text="An advert.")
    report = play.gale.api("GET", "/admin/reports")["reports"][0]
    play.gale.api("POST", f"/admin/reports/{report['id']}", outcome="take-down", note="No selling.")
