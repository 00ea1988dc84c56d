import json

from playwright.sync_api import expect

from forum.web.assets import asset_url
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.push import env  # noqa: F401
from tests.support.rolling import go, sending
from tests.support.servers import eventually
from tests.support.weighing import gzipped_sizes, watch_loads

CONTROLLED = "() => navigator.serviceWorker.controller"
CACHED = """async () => {
  const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return all.flat().map(({ url }) => new URL(url).pathname);
}"""
# Subscribing for real would reach the browser's own push service, so it is handed the mock's subscription.
SUBSCRIBING = """
  const held = { toJSON: () => (%s), unsubscribe: async () => localStorage.removeItem("mock") };
  PushManager.prototype.subscribe = async () => (localStorage.mock = "on") && held;
  PushManager.prototype.getSubscription = async () => (localStorage.mock ? held : null);
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
"""


def post(page, text=None):
    if text:
        page.get_by_label("Your post").fill(text)
    with page.expect_navigation():
        page.get_by_role("button", name="Post", exact=True).click()


def test_a_thread_with_rolls_loads_under_50_kb_of_scripts_and_styles(table, seat):
    post(go(seat(table.bo), f"/threads/{table.thread}"), "I listen. [roll 2d6]")
    page = seat(table.ann, service_workers="allow")
    page.wait_for_function(CONTROLLED)
    asked = watch_loads(page.context)
    # Routing turns the browser's cache off.
    page.route("**/nothing", lambda route: route.abort())
    post(go(page, f"/threads/{table.thread}"), "I look. [roll 1d20]")
    expect(page.locator(".act[data-check=sound]")).to_have_count(2)
    page.wait_for_selector("html[data-marks-checked]")
    origin = page.evaluate("origin")
    by_the_worker = [
        each for each in ["/service-worker.js", *page.evaluate(CACHED)] if each.endswith((".js", ".css"))
    ]
    sizes = gzipped_sizes(page.context, asked | {origin + each for each in by_the_worker})
    print(sum(sizes.values()), sizes)
    assert asset_url("js/dice/checking.js") in sizes
    assert sum(sizes.values()) < 50_000, sizes


def test_offline_the_app_says_so_and_the_draft_goes_on_and_is_posted_once(table, seat, app):
    page, thread = seat(table.ann, service_workers="allow", viewport=PHONE), f"/threads/{table.thread}"
    page.wait_for_function(CONTROLLED)
    go(page, thread).get_by_label("Your post").fill("I climb.")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline. Your draft is kept")).to_be_visible()
    page.goto("/")
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(page.get_by_label("At the gate")).to_have_value("I climb.")
    expect(page.get_by_text("Your post went through.")).to_be_hidden()
    page.get_by_label("At the gate").fill("I climb the wall. [roll 1d20]")
    page.reload()
    expect(page.get_by_label("At the gate")).to_have_value("I climb the wall. [roll 1d20]")
    assert_accessible(page)

    page.context.set_offline(False)
    page.get_by_role("link", name="Open the thread").click()
    expect(page.get_by_label("Your post")).to_have_value("I climb the wall. [roll 1d20]")
    post(page)
    expect(page.locator(".act[data-check=sound]")).to_have_count(1)
    assert len(table.rolls(table.ann)) == 1
    kept = ["/offline", *map(asset_url, ("thread.css", "js/app/offline.js", "die.svg"))]
    assert sorted(page.evaluate(CACHED)) == sorted(kept)
    expect(page.goto("/offline") and page.locator("textarea")).to_have_count(0)

    go(page, thread).get_by_label("Your post").fill("A secret plan.")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.context.clear_cookies()
    go(page, "/login")
    assert "secret plan" not in page.evaluate("JSON.stringify(localStorage)")

    for icon in page.request.get(page.get_attribute("[rel=manifest]", "href")).json()["icons"]:
        assert page.request.get(icon["src"]).headers["content-type"] == "image/png"
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []


def test_a_push_goes_from_a_real_worker_to_the_service_worker_until_sign_out(table, server, service, tabs):
    page = tabs(server, viewport=PHONE, service_workers="allow", permissions=["notifications"])
    subscription = service.subscription(table.bo.api("GET", "/push")["key"])
    page.context.add_init_script(SUBSCRIBING % json.dumps(subscription))
    sign_in(page, "bo")
    post(go(page, f"/threads/{table.thread}"), "I wait.")
    page.get_by_role("link", name="Turn on push notifications").wait_for()
    page.get_by_role("link", name="Turn on push notifications").click()
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("Pushes are on.")).to_be_visible()
    page.get_by_role("button", name="Send a test").click()
    table.ann.post(table.thread, "Look out, @bo!")
    assert_accessible(page)
    expect(page.get_by_text("has taken the test")).to_be_visible()
    eventually(lambda: len(service.messages) == 2)
    message = service.messages[1]

    (worker,) = page.context.service_workers
    # A browser with no window can neither show a notification nor have one tapped.
    worker.evaluate("""() => {
        self.shown = new Promise((done) => (registration.showNotification = async (...all) => done(all)));
        self.opened = new Promise((done) => (clients.openWindow = async (path) => done(path)));
    }""")
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and found)
    to = {"origin": server, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
    title, shown = worker.evaluate("shown")
    assert (title, shown["body"]) == ("The Salt Road: ann mentioned you in “At the gate”", "Look out, @bo!")
    tap = """(data) => {
        const tapped = { notification: { data, close() {} }, waitUntil() {} };
        dispatchEvent(Object.assign(new Event("notificationclick"), tapped));
        return opened;
    }"""
    page.goto(worker.evaluate(tap, shown["data"]))
    expect(page.get_by_text("Look out,")).to_be_visible()

    page.get_by_role("navigation", name="Site").get_by_text("bo", exact=True).click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_function("() => !localStorage.mock")
    sign_in(page, "bo")
    page.wait_for_function("() => localStorage['rollbook/subscribed']")
    assert page.request.get("/api/push").json()["on"]


def test_a_connection_that_drops_before_the_dice_says_that_the_post_is_made_and_goes_on(table, seat):
    page = seat(table.ann, service_workers="allow", viewport=PHONE)
    page.wait_for_function(CONTROLLED)
    go(page, f"/threads/{table.thread}")
    page.context.route(
        "**/rolls/*/open", lambda route: (page.context.set_offline(True), route.abort()), times=1
    )
    post(page, "I leap. [roll 1d20]")
    expect(page.get_by_text("Your post went through.")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".act[data-check=sound]")).to_have_count(1)


def test_after_an_upgrade_no_navigation_waits_for_the_new_service_worker(table, seat, monkeypatch):
    page = seat(table.ann, service_workers="allow")
    page.wait_for_function(CONTROLLED)
    monkeypatch.setattr("forum.web.assets._version", lambda: "upgraded00")
    page.evaluate("""async () => {
        const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
        if (!waiting) await new Promise((done) => (installing.onstatechange = done));
    }""")
    go(page, "/")
    assert page.evaluate("async () => (await navigator.serviceWorker.ready).waiting?.state") == "installed"
    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()


def test_a_page_from_before_an_upgrade_says_so_and_loses_no_roll_or_text(table, seat, monkeypatch):
    page, thread = seat(table.ann, viewport=PHONE), f"/threads/{table.thread}"
    go(page, thread).get_by_label("Your post").fill("I leap. [roll 1d20]")
    duck = sending(table, "I duck. [roll 1d6]")
    monkeypatch.setattr("forum.web.assets._version", lambda: "upgraded00")
    # The dice are left pending, and finishing them takes a script that the page hasn't loaded.
    page.route("**/rolls/*/open", lambda route: route.abort())
    assert "error" not in page.evaluate(duck)
    assert "error" in page.evaluate(duck)
    expect(page.get_by_text("This page is out of date. Reload it. Your draft is kept.")).to_be_visible()
    page.unroute("**/rolls/*/open")
    page.reload()
    expect(page.get_by_label("Your post")).to_have_value("I leap. [roll 1d20]")
    expect(page.locator(".act[data-check=sound]")).to_have_count(1)
    assert len(table.rolls(table.ann)) == 1
