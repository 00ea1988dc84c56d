"""Settles whether `[[attack Grub]]` or `[[Private Ryan]]` was meant as a link."""

from collections.abc import Callable
from functools import cache

from events import markup
from events.markup.draft import MOST_TAGS
from events.reading.links import pages_by_name
from events.view import GameView
from events.writing.whispers import require_spoilers_meant
from rules.moves import Sender
from rules.names import fold
from rules.refusal import Refused


def require_links_meant(
    view: GameView, draft: markup.Draft, before: Callable[[], str], sender: Sender | None = None
) -> None:
    """Only pages that the writer can read count. A link that was there `before` is let be."""
    earlier = cache(before)
    require_spoilers_meant(view, draft, earlier)
    for roll in draft.tags:
        title = roll.source[2:-2]
        is_title = roll.source.startswith("[[") and title[:1].isupper()
        if is_title and fold(title) in pages_by_name(view) and roll.source not in earlier():
            message = "This would be rolled, but a page has that title. Say which you mean."
            raise roll.refuse(Refused(message, f"[[{title}|{title}]]", roll.tag.spelt()))
    unknown = {
        each.title: each
        for each in reversed(draft.doubts)
        if fold(each.title) not in pages_by_name(view) and f"[[{each.title}]]" not in earlier()
    }
    for tried, doubt in enumerate(sorted(unknown.values(), key=lambda each: each.refusal.start)):
        if doubt.tag is None or tried >= MOST_TAGS or view.system.accepts(view.scene(sender), doubt.tag):
            raise doubt.refusal
