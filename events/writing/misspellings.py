"""A tag whose verb is misspelt, which would be posted as text and waste its author's turn."""

from events import markup
from events.view import GameView
from events.writing.drafts import Prepared, read_called
from rules.refusal import Refused
from rules.table.tags.mobs import ForEach


def require_none_misspelt(view: GameView, prepared: Prepared, text: str) -> None:
    """Only where the rules can read the bracket with the near verb. Any other may be prose."""
    system, posted = view.system, prepared.posted
    for segment in prepared.segments:
        for refusal in markup.misspelt(text, segment.source, system.verbs):
            sender = view.sender(speaker=posted.speaker, thread=posted.thread, audience=posted.to)
            try:
                system.read(view.scene(sender), read_called(system.key, refusal.fixes[0]).tag)
            except ForEach:
                pass
            except Refused:
                continue
            raise refusal
