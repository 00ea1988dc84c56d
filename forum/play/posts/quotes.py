"""Quotes a post. A quotation holds only what its thread's readers could all see already."""

import re
from functools import partial

from events import markup
from events.reading.acts import SeenAct
from events.reading.posts import open_markdown, see_posts
from events.reading.threads import find_post
from events.view import GameView
from forum.web.refs import Ref
from rules.refusal import Refused


def quotation(view: GameView, number: int, into: int) -> str:
    """Markdown for a reply in the thread `into`."""
    post = find_post(view, number)
    if post.thread != into:
        raise Refused("A post can be quoted only in its own thread.")
    name = _literal(see_posts(view, [post])[0].name)
    text = open_markdown(view, post, partial(_result, view.id)).strip()
    return markup.quote(f"[{name} wrote:](/posts/{Ref(view.id, number)})\n\n{text}").rstrip() + "\n\n"


def _result(game: str, act: SeenAct) -> str:
    links = [(roll.number, f"{roll.label or roll.formula}: {roll.outcome}") for roll in act.rolls]
    if act.number and not links:
        links = [(act.number, "hidden" if act.sealed else act.status)]
    linked = (f"[Roll {number}, {_literal(text)}](/games/{game}/rolls/{number})" for number, text in links)
    return " ".join(linked) or _literal(act.source)


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_~\[\]<>&|!]", r"\\\g<0>", " ".join(text.split()))
