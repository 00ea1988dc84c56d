"""A thread's first visit on a slow phone: what it loads, and how soon its text and new dice show."""

from statistics import median

from playwright.sync_api import Browser, sync_playwright

from bench import report
from bench.sites import Workshop, rolling_threads
from tests.support.browser import PHONE, chromium_program, sign_in
from tests.support.weighing import gzipped_sizes, watch_loads

# Lighthouse's slow 4G: 150 ms for each round trip, 1.6 Mbit/s down and 750 kbit/s up.
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
WATCH = """
    addEventListener("submit", () => (sessionStorage.pressed = Date.now()), true);
    (function look() {
        const post = [...document.querySelectorAll("article.post:has(.die)")].at(-1);
        const shown = post?.textContent.includes(sessionStorage.words);
        if (sessionStorage.pressed && (shown || document.querySelector(".composer .notice .die"))) {
            sessionStorage.rolled ??= Date.now() - sessionStorage.pressed;
        } else requestAnimationFrame(look);
    })();
"""


def run(shop: Workshop) -> None:
    env, games = shop.copy(rolling_threads)
    with shop.serving(env) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_program())
        tries = [_visit(browser, server.url, games["1"].address, number) for number in range(5)]
    size, files, readable, rolled = map(median, zip(*tries, strict=True))
    rows = [
        ("Scripts and styles, gzipped", f"{size / 1000:.1f} kB"),
        ("Their files", f"{files:.0f}"),
        ("Until the text is painted", report.ms(readable)),
        ("From Post to the dice", report.ms(rolled)),
    ]
    report.table("A thread on a slow phone", ["", "Median of 5"], rows)


def _visit(browser: Browser, url: str, thread: str, number: int) -> tuple[float, ...]:
    with browser.new_context(base_url=url, java_script_enabled=False) as context:
        sign_in(context.new_page(), f"member{number}")
        cookies = context.storage_state()
    with browser.new_context(base_url=url, viewport=PHONE, storage_state=cookies) as context:
        context.add_init_script(WATCH)
        asked, page = watch_loads(context), context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(f"{thread}?page=last")
        page.wait_for_selector("html[data-marks-checked]")
        page.wait_for_load_state("networkidle")
        readable = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        sizes = gzipped_sizes(context, set(asked))
        page.evaluate("(words) => (sessionStorage.words = words)", words := f"Leap number {number}.")
        page.get_by_label("Your post").fill(f"{words} [roll 2d6]")
        page.wait_for_timeout(1500)
        with page.expect_navigation():
            page.get_by_role("button", name="Post", exact=True).click()
        rolled = page.wait_for_function("() => Number(sessionStorage.rolled)").json_value()
        return sum(sizes.values()), len(sizes), readable / 1000, rolled / 1000
