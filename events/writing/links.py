"""Settles whether `[[attack Grub]]` or `[[Private Ryan]]` was meant as a link."""

from events import markup
from events.markup.draft import MOST_TAGS
from events.reading.links import pages_by_name
from events.view import GameView
from rules.moves import Sender
from rules.names import fold


def require_links_meant(
    view: GameView, draft: markup.Draft, sender: Sender | None = None, before: str = ""
) -> None:
    """Only pages that the writer can read count. A link that was there `before` is let be."""
    unknown = {
        each.title: each
        for each in reversed(draft.doubts)
        if fold(each.title) not in pages_by_name(view) and f"[[{each.title}]]" not in before
    }
    for tried, doubt in enumerate(sorted(unknown.values(), key=lambda each: each.refusal.start)):
        if doubt.tag is None or tried >= MOST_TAGS or view.system.accepts(view.scene(sender), doubt.tag):
            raise doubt.refusal
