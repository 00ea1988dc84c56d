"""The story as one reader sees it, in one HTML file that asks for nothing from anywhere."""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import IO

from flask import current_app, request
from markupsafe import escape

from events.errors import Missing
from events.game.state import SECTIONS, WikiPage
from events.reading.links import readable_pages
from events.reading.pages import body_of, current_version
from events.reading.pictures import read_picture
from events.reading.posts import SeenPost, Whisper, see_posts
from events.reading.threads import PAGE, ThreadSummary, list_threads, read_posts
from events.view import GameView
from forum.web.assets import stylesheet

_BLANK = "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E"


def write_story(view: GameView, file: IO[bytes]) -> None:
    """The view needs the story. Threads go by section, oldest first, and then the wiki's pages."""

    def posts(summary: ThreadSummary) -> Iterator[SeenPost]:
        for start in range(0, summary.posts, PAGE):
            yield from see_posts(view, read_posts(view, summary.thread.id, start, start + PAGE))

    def body(page: WikiPage) -> list[str | Whisper]:
        version = current_version(view, page)
        return body_of(view, version.source, version.whispers)

    pages = [page for page in readable_pages(view) if not page.deleted]
    threads = sorted(
        list_threads(view), key=lambda each: (SECTIONS.index(each.thread.section), each.thread.id)
    )
    template = current_app.jinja_env.get_template("audit/archives/story.html")
    embed = _Embedder(view)
    for piece in template.generate(
        game=view, threads=threads, posts=posts, pages=pages, body=body, styles=stylesheet(), embed=embed
    ):
        file.write(piece.encode())


class _Embedder:
    """Rewrites a post's addresses. What people typed has its quotes escaped, so only attributes match."""

    def __init__(self, view: GameView) -> None:
        self._view = view
        self._uses: dict[int, int] = {}

    def __call__(self, html: str) -> str:
        rules: list[str] = []

        def source(found: re.Match[str]) -> str:
            # However often a picture shows, the file holds it twice at most: as a source, and in a rule.
            number = int(found[1])
            uses = self._uses[number] = self._uses.get(number, 0) + 1
            if uses == 1:
                return f'src="{self._data(number)}"'
            if uses == 2:
                rules.append(
                    f'<style>[data-picture="{number}"]{{content:url("{self._data(number)}")}}</style>'
                )
            return f'src="{_BLANK}" data-picture="{number}"'

        html = str(html).replace(f' href="/pages/{self._view.id}-', ' href="#page-')
        html = html.replace(' href="/', f' href="{escape(request.host_url)}')
        html = re.sub(f'src="/images/{self._view.id}-([0-9]{{1,9}})"', source, html)
        return "".join(rules) + html

    def _data(self, number: int) -> str:
        try:
            return f"data:image/webp;base64,{b64encode(read_picture(self._view, number).webp).decode()}"
        except Missing:
            return _BLANK
