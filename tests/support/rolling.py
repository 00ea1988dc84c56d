"""Players' browsers, driving the scripts in js/dice/."""

import json

import pytest
from playwright.sync_api import expect

from forum.web.assets import asset_url, linker
from tests.support.hosts import hosting


def module(name):
    """JavaScript for one of our modules, as pages load it."""
    path = f"js/dice/{name}.js"
    return f"(await {linker().late_import(path, asset_url(path))})"


@pytest.fixture
def seat(app, table, tabs):
    """Opens a new browser for a person, at a light page of the table's game."""
    with hosting(app) as url:

        def sit(person, prepare="", **options):
            page = tabs(url, **options)
            cookie = person.browser.get_cookie("rollbook")
            page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
            page.context.add_init_script(prepare)
            return go(page, f"/games/{table.game}")

        yield sit


def go(page, path):
    """Loads a page, and waits until its scripts have looked at the log."""
    page.goto(path)
    page.wait_for_selector("html[data-watched]")
    return page


def sending(table, text, key="form", **more):
    """JavaScript that posts as the reply box does, and gives the post or the error."""
    arguments = json.dumps(["POST", f"/api/threads/{table.thread}/posts", {"text": text, **more}, key])
    return f"(async () => {module('send')}.send(...{arguments}).catch((e) => ({{error: e.message}})))()"


def send(page, table, text, key="form", **more):
    return page.evaluate(sending(table, text, key, **more))


def marks(page, path):
    """Loads a page, and gives what the browser found of each roll on it."""
    go(page, path)
    expect(page.locator(".act[data-status]:not([data-check])")).to_have_count(0, timeout=60_000)
    return page.eval_on_selector_all(".act[data-status]", "(acts) => acts.map((act) => act.dataset.check)")


def doubts(page):
    """The rolls that are neither ticked nor without dice, each with its reason."""
    return page.locator(".act[data-check]:not([data-check=sound], [data-check=diceless])").evaluate_all(
        "(acts) => acts.map((act) => `${act.textContent} ${act.querySelector('.doubt')?.title ?? ''}`)"
    )


def clear_storage(page):
    wanted = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wanted)


def verdict(page, table, number=1):
    """What a roll's page concludes, and the reason for a failure."""
    page.goto(f"/games/{table.game}/rolls/{number}")
    expect(page.locator("#check[data-verdict]")).to_be_visible()
    return page.get_attribute("#check", "data-verdict"), page.text_content("#check .reason")


def checked_marks(page, table):
    """Loads the table's thread, and waits until its posts have been held to their signatures."""
    page.goto(f"/threads/{table.thread}")
    page.wait_for_selector("html[data-marks-checked]")
    return page
