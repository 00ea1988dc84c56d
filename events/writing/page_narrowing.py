"""What an edit moves into a whisper must stop being readable in the page's history.

Text may be reworded on its way in, so an edit that adds or changes a whisper leaves to the GMs each earlier
passage that has a phrase which the edit took from its readers. So too each that has a phrase of the whisper,
which may have been taken out before.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from events import markup
from events.game.changes import Narrowed
from events.game.state import WikiPage
from events.log.parts import first_text_id
from events.projections.terms import words
from events.store.pages import PagePassage, read_versions
from events.writing.writer import Writer
from rules.audience import GMS, Audience, key

_Phrases = set[tuple[str, ...]]


def narrow_history(
    writer: Writer, page: WikiPage, now: Sequence[PagePassage], fresh: Sequence[PagePassage]
) -> None:
    """`page` is from before the edit, and `now` is its new open text and whispers."""
    versions = list(read_versions(writer.con, writer.head, page.id, page.latest))
    passages = [[each.text, *each.whispers.values()] for each in versions]
    to_all = key("page", page.id)

    @cache
    def secrets_from(readers: Audience) -> _Phrases:
        if not (confided := [each for each in fresh if each.to != readers]):
            return set()
        before = [each for each in passages[0] if each.to == readers]
        return _phrases([*before, *confided]) - _phrases(
            [each for each in now if each.to in (readers, to_all)]
        )

    earlier = {first_text_id(each.event): each for held in passages for each in held if each not in now}
    for readers in dict.fromkeys(each.to for each in earlier.values()):
        unnarrowed = (
            text
            for text, each in earlier.items()
            if each.to == readers and text not in writer.state.game.narrowed
        )
        if texts := tuple(text for text in unnarrowed if _has_any(earlier[text], secrets_from(readers))):
            writer.append("change", Narrowed(readers, writer.reader.member, page.id, texts, GMS))


def _has_any(passage: PagePassage, phrases: _Phrases) -> bool:
    return bool(phrases) and not phrases.isdisjoint(_phrases([passage]))


def _phrases(passages: Sequence[PagePassage]) -> _Phrases:
    """Of up to three words in a line, since a long page may have each word of a secret somewhere else."""
    found: _Phrases = set()
    for passage in passages:
        for line in markup.refill(passage.source, lambda _: " ").split("\n"):
            said = words(line)
            found.update(zip(said), pairwise(said), zip(said, said[1:], said[2:], strict=False))
    return found
