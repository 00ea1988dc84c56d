from urllib.parse import urlencode

from flask import request
from msgspec import Struct

from forum.play.posts.api import PostOut, post_out
from forum.play.search.results import PageHit, Search, SearchHit, search
from forum.play.wiki.api import PageLinkOut, page_link
from forum.web.api import call
from forum.web.context import absolute
from forum.web.limits.declaring import limited


class SearchResults(Struct):
    posts: list[PostOut]
    pages: list[PageLinkOut]
    next: str | None
    unsearched: list[str]
    """Games whose index is being rebuilt."""


@call("GET", "/search")
@limited("search", reads=True)
def search_posts(query: Search) -> SearchResults:
    """Search the posts and pages of one game, or of all yours, newest first."""
    found, older, unsearched = search(query)
    onward = urlencode({**request.args, "before": older})
    following = absolute(f"{request.path}?{onward}") if older else None
    posts = [post_out(each.game, each.post) for each in found if isinstance(each, SearchHit)]
    pages = [page_link(each.page, each.title) for each in found if isinstance(each, PageHit)]
    return SearchResults(posts, pages, following, unsearched)
