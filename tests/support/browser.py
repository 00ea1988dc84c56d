"""A real Chromium. `tabs(url)` opens one person's browser, where a script or CSP error fails the test."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.people import PASSWORD
from tests.support.servers import serving

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 900}
# The shell comes first: it has no window's worth of processes to start for each tab.
PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome")
# The dark scheme differs in nothing else.
_ON_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}


def chromium_program():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert program, "the browser tests need Chromium on the PATH, or its path in CHROMIUM"
    return program


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_program(), args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def server(env):
    """The address of `rollbook serve`, on the same data as the `site` fixture."""
    with serving(env, "serve", "--processes", "1") as process:
        yield process.url


@pytest.fixture
def tabs(chromium):
    contexts, faults = [], []

    def open_tab(url, name=None, *, scripts=True, viewport=DESKTOP, **options):
        # A test can't intercept what passes through a service worker.
        options.setdefault("service_workers", "block")
        contexts.append(
            chromium.new_context(base_url=url, java_script_enabled=scripts, viewport=viewport, **options)
        )
        contexts[-1].on("weberror", lambda error: faults.append(str(error.error)))
        contexts[-1].on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = contexts[-1].new_page()
        if name:
            sign_in(page, name)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


def sign_in(page, name, password=PASSWORD):
    page.goto("/login")
    page.fill("[name=username]", name)
    page.fill("[name=password]", password)
    press(page, "Sign in")


def press(page, name):
    """Presses a button that leads to a new page."""
    with page.expect_navigation():
        page.get_by_role("main").get_by_role("button", name=name, exact=True).first.click()


def assert_accessible(page):
    """No axe violation in light or dark, and nothing wider than the window."""
    for scheme, rules in (("dark", _ON_COLOURS), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        axe = Axe("") if page.evaluate("'axe' in window") else Axe()
        results = axe.run(page, options={"resultTypes": ["violations"], **rules})
        assert results.violations_count == 0, f"{page.url} ({scheme}): {results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"
