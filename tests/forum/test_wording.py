"""Reads the demo as its players do, and looks for the engine's words, which the glossary replaces."""

import re
from html import unescape

from forum.hosting.demo.games import PEOPLE, play_games
from tests.forum.notices.notifications.doing import work
from tests.support.people import PASSWORD, csrf_token

ENGINE = re.compile(
    r"№|\d ?→|\b(?:events?|positions?|declar\w+|nonces?|seats?|projections?|origins?|partitions?|audiences?"
    r"|lapse[sd]?|revisions?|the mob|sealed(?! parcel))\b",
    re.IGNORECASE,
)
# A roll's working is for whoever has asked for the technical detail.
UNREAD = re.compile(r'<(script|style)\b.*?</\1>|<details id="working">.*?</details>', re.DOTALL)
ELSEWHERE = re.compile(r"/(help|admin|static|images|api)\b")


def words_of(page):
    page = UNREAD.sub("", page)
    spoken = re.findall(r'\b(?:aria-label|title|placeholder|alt)="([^"]*)"', page)
    return " ".join(unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken])).split())


def kind_of(path):
    """Every thread is read, and one page of each other kind in each game."""
    path = path.partition("?")[0]
    return path if re.fullmatch(r"/threads/[^/]+", path) else re.sub(r"(?<=[/-])\d+\b", "N", path)


def crawl(browser):
    waiting, seen = ["/"], {"/"}
    for path in waiting:
        response = browser.get(path, follow_redirects=True)
        if response.mimetype != "text/html" or response.status_code != 200:
            continue
        yield path, words_of(response.text)
        for link in map(unescape, re.findall(r'<a [^>]*?href="(/[^"#]*)', response.text)):
            if not ELSEWHERE.match(link) and kind_of(link) not in seen:
                seen.add(kind_of(link))
                waiting.append(link)


def test_no_page_of_the_demo_shows_a_player_the_engines_words(app, site):
    play_games(site, PASSWORD)
    work(site)
    browser = app.test_client()
    token = csrf_token(browser.get("/login").text)
    browser.post("/login", data={"username": PEOPLE[1], "password": PASSWORD, "csrf_token": token})
    pages = dict(crawl(browser))
    for ending in ("/ledger", "/notifications", r"/rolls/\d+", r"/characters/[^/]+", r"/threads/[^/]+"):
        assert any(re.search(rf"{ending}$", path) for path in pages), ending
    found = {
        (path, words[max(0, word.start() - 30) : word.end() + 30])
        for path, words in pages.items()
        for word in ENGINE.finditer(words)
    }
    assert found == set()
