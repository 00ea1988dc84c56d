"""The pages and posts that link to a page, in passages that the reader can see."""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby

from events.game.state import WikiPage
from events.projections.page_terms import link_term
from events.reading.links import pages_by_name
from events.reading.search import SearchPhrase, Wanted, find_posts
from events.view import GameView


def backlinks(view: GameView, page: WikiPage) -> Iterator[int]:
    """Their numbers, newest first. The view needs the search index."""
    names = [name for name, number in pages_by_name(view).items() if number == page.id]
    searches = (find_posts(view, Wanted((SearchPhrase((link_term(name),)),))) for name in names)
    found = merge(*((hit.post for hit in hits) for hits in searches), reverse=True)
    return (
        number for number, _ in groupby(found) if number != page.id and number not in view.state.game.deleted
    )
