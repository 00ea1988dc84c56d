"""The latest passage of a game's story: prose alone, with no whisper, spoiler or table talk."""

import re
from collections.abc import Sequence
from html import escape, unescape
from typing import NamedTuple

from markupsafe import Markup

from events.reading.posts import SeenPost, see_posts
from events.reading.speech import BLOCKS, EMPTY, TOKEN, Speech
from events.reading.threads import PAGE, ThreadSummary, read_posts
from events.view import GameView

LONGEST = 320
MOST_THREADS = 3
_ASIDE = re.compile(r'<(?:blockquote|details|pre|table)\b|<[^>]* class="(?:ooc|spoiler)')


class LatestPassage(NamedTuple):
    post: SeenPost
    thread: ThreadSummary
    html: Markup


def latest_passage(view: GameView, threads: Sequence[ThreadSummary]) -> LatestPassage | None:
    """Looks through the last page's worth of the scenes that were written in last."""
    scenes = [each for each in threads if each.thread.section == "story" and each.thread.readers != "gms"]
    found = None
    for scene in sorted(scenes, key=lambda each: -each.last_post)[:MOST_THREADS]:
        if found is None or scene.last_post > found.post.id:
            passage = _latest_in(view, scene)
            found = passage if passage and (found is None or passage.post.id > found.post.id) else found
    return found


def _latest_in(view: GameView, scene: ThreadSummary) -> LatestPassage | None:
    for post in reversed(read_posts(view, scene.thread.id, scene.posts - PAGE, scene.posts)):
        seen = see_posts(view, [post])[0]
        if not (seen.deleted_by or seen.overdue) and (text := _prose(seen)):
            text = text if len(text) <= LONGEST else text[:LONGEST].rsplit(" ", 1)[0] + "…"
            return LatestPassage(seen, scene, Markup(Speech(seen.colour).tinted(escape(text, quote=False))))
    return None


def _prose(post: SeenPost) -> str:
    words, aside = [], [False]
    for token in TOKEN.finditer(" ".join(piece for piece in post.body if isinstance(piece, str))):
        if not token[2]:
            words.append("" if aside[-1] else token[0])
        elif token[1]:
            aside.pop()
        elif token[2] not in EMPTY:
            aside.append(aside[-1] or bool(_ASIDE.match(token[0])))
        words.append(" " if token[2] in (*BLOCKS, "br") else "")
    text = " ".join(unescape("".join(words)).split())
    return text if any(map(str.isalnum, text)) else ""
