"""A page of search results, from one game or from all of a member's."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from events.errors import Rebuilding, Unreadable
from events.game.state import WikiPage
from events.projections.search import NARRATOR, SEARCH
from events.projections.story import STORY, read_posts_by_id
from events.reading.games import view_own_games
from events.reading.pages import body_of, current_version, title_of
from events.reading.posts import SeenPost, Whisper, see_posts
from events.reading.search import Hit, Phrases, Wanted, find_posts, phrases_in
from events.view import GameView
from forum.web.context import signed_in, site, view_game
from forum.web.refs import GAME, Ref
from rules.names import fold
from rules.refusal import Refused

PAGE = 10


class Search(Struct):
    q: str = ""
    game: str = ""
    character: str = ""
    author: str = ""
    rolled: bool = False
    before: str = ""
    """From the link to the next page."""


class SearchHit(NamedTuple):
    game: str
    game_name: str
    thread: str
    post: SeenPost


class PageHit(NamedTuple):
    page: Ref
    game_name: str
    title: str
    body: list[str | Whisper]


class Results(NamedTuple):
    found: list[SearchHit | PageHit]
    older: str
    unsearched: list[str]
    """Games whose index is being rebuilt."""


def own_games() -> dict[str, str]:
    with site().database.read() as con:
        return {seen.id: seen.name for seen in view_own_games(site(), con, signed_in().id)}


def search(asked: Search) -> Results:
    phrases, before = phrases_in(asked.q), _cursor(asked.before)
    if asked.game and not re.fullmatch(GAME, asked.game):
        raise Refused("“game” must be a game's id.")
    hits: dict[Hit, SearchHit | PageHit] = {}
    unsearched = []
    for game, name in ({asked.game: "this game"} if asked.game else own_games()).items():
        try:
            with view_game(game, STORY, SEARCH) as seen:
                hits |= _search_game(seen, asked, phrases, before, hits.keys())
        except (Rebuilding, Unreadable):
            unsearched.append(name)
    newest = sorted(hits, reverse=True)
    older = "{}.{}.{}".format(*newest[PAGE - 1]) if len(newest) > PAGE else ""
    return Results([hits[hit] for hit in newest[:PAGE]], older, unsearched)


def _search_game(
    seen: GameView, asked: Search, phrases: Phrases, before: Hit | None, others: Iterable[Hit]
) -> dict[Hit, SearchHit | PageHit]:
    """Only those hits that may make the page, beside the `others` from other games."""
    seen.preload_names()
    members = _named(asked.author, {member: seen.member_name(member) for member in seen.state.game.members})
    cast = {each: seen.character_name(each) for each in seen.characters}
    speakers = _named(asked.character, cast | {NARRATOR: "Narrator"})
    matches = find_posts(seen, Wanted(phrases, members, speakers, asked.rolled), before and before.time)
    hits = list(islice((hit for hit in matches if before is None or hit < before), PAGE + 1))
    hits = [hit for hit in sorted([*hits, *others], reverse=True)[: PAGE + 1] if hit.game == seen.id]
    wiki = seen.state.game.pages
    pages: dict[Hit, SearchHit | PageHit] = {h: _page_hit(seen, wiki[h.post]) for h in hits if h.post in wiki}
    if not (hits := [hit for hit in hits if hit not in pages]):
        return pages
    posts = see_posts(seen, read_posts_by_id(seen.con, seen.build(STORY), [hit.post for hit in hits]))
    seen.texts.preload(seen.thread(post.thread).title for post in posts)
    return pages | {
        hit: SearchHit(seen.id, seen.name, seen.title(seen.thread(post.thread)), post)
        for hit, post in zip(hits, posts, strict=True)
    }


def _page_hit(seen: GameView, page: WikiPage) -> PageHit:
    version = current_version(seen, page)
    body = body_of(seen, version.source, version.whispers)
    return PageHit(Ref(seen.id, page.id), seen.name, title_of(seen, page), body)


def _named(typed: str, names: dict[int, str]) -> list[int] | None:
    """A whole name if any matches, and otherwise every name that contains what was typed."""
    if not (wanted := fold(typed).removeprefix("@")):
        return None
    exact = [number for number, name in names.items() if fold(name) == wanted]
    return exact or [number for number, name in names.items() if wanted in fold(name)]


def _cursor(before: str) -> Hit | None:
    found = re.fullmatch(rf"([0-9]{{1,12}})\.({GAME})\.([0-9]{{1,9}})", before)
    if before and not found:
        raise Refused("“before” must come from the link to the next page of results.")
    return Hit(int(found[1]), found[2], int(found[3])) if found else None
