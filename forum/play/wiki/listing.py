"""The wiki's lists, a screenful at a time: its pages, a page's versions, and what links to it."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

from events.game.state import WikiPage
from events.projections.story import STORY, read_posts_by_id
from events.reading.backlinks import backlinks
from events.reading.links import readable_pages
from events.reading.pages import SeenVersion, see_versions, title_of
from events.view import GameView
from rules.names import fold

T = TypeVar("T")

PAGES_SHOWN, VERSIONS_SHOWN, LINKS_SHOWN = 100, 20, 50


class Backlink(NamedTuple):
    number: int
    title: str
    """Of the page, or of the post's thread."""
    author: str = ""
    """A page has none."""
    time: int = 0


def list_pages(view: GameView, skip: int) -> tuple[list[WikiPage], int]:
    """By title, with any that are deleted last. Also gives what the next screenful skips, or 0."""
    pages = sorted(readable_pages(view), key=lambda page: (page.deleted, fold(title_of(view, page))))
    return _screenful(pages, skip, PAGES_SHOWN)


def list_versions(view: GameView, page: WikiPage, start: int) -> tuple[list[SeenVersion], int]:
    """Newest first. Also gives the version that the next screenful starts with, or 0."""
    found = list(islice(see_versions(view, page, start), VERSIONS_SHOWN + 1))
    return found[:VERSIONS_SHOWN], found[-1].id if len(found) > VERSIONS_SHOWN else 0


def list_backlinks(view: GameView, page: WikiPage, skip: int) -> tuple[list[Backlink], int]:
    """The view needs the story and the search index."""
    (numbers, more), wiki = _screenful(backlinks(view, page), skip, LINKS_SHOWN), view.state.game.pages
    posts = read_posts_by_id(view.con, view.build(STORY), [each for each in numbers if each not in wiki])
    view.preload_names(view.thread(post.thread).title for post in posts)
    found = [Backlink(each, title_of(view, wiki[each])) for each in numbers if each in wiki]
    found += [
        Backlink(p.id, view.title(view.thread(p.thread)), view.member_name(p.member), p.time) for p in posts
    ]
    return found, more


def _screenful(every: Iterable[T], skip: int, most: int) -> tuple[list[T], int]:
    found = list(islice(every, skip, skip + most + 1))
    return found[:most], skip + most if len(found) > most else 0
