"""Checks imports of threads: only a GM makes one, and its posts hold nothing but text and pictures."""

from events.audit.findings import Wrong
from events.audit.seals import LATEST_TIME
from events.game.changes import ThreadSet
from events.game.imports import (
    DIGEST_SIZE,
    ImportBegun,
    ImportContinued,
    ImportedPost,
    ImportFinished,
    OldRolls,
    import_audience,
    is_finished,
)
from events.game.state import Game, ThreadImport
from events.log.event import Event
from events.log.parts import Segment, Showing, Texts, first_text_id
from events.markup.source import SLOT
from events.markup.whispers import MOST_WHISPERS
from rules.audience import GMS, both, key
from rules.state import Table
from rules.table.characters.roster import MOST_CHARACTERS

_STEPS = (ImportedPost, ImportBegun, ImportContinued, ImportFinished)


class ImportChecks:
    """Only a `whole` log has the beginning of each import, to which the rest can be held."""

    def __init__(self, *, whole: bool) -> None:
        self._whole = whole
        self._posts = self._last_post = 0
        self._last_speaker: dict[int, int] = {}
        """The highest number in each import. Its new characters are made just before it finishes."""

    def feed(self, event: Event, game: Game, table: Table) -> None:
        """`game` and `table` are from before the event."""
        position, step = event.position, event.parts[0]
        if any(isinstance(part, _STEPS) for part in event.parts[1:]):
            raise Wrong(position, "a step of an import doesn't have the event to itself.")
        if not isinstance(step, _STEPS):
            return
        if step.by not in game.gms:
            raise Wrong(position, "a thread is imported by someone who isn't a GM.")
        if isinstance(step, ImportedPost):
            _check_post(event, step, game)
            self._last_speaker[step.begun] = max(step.speaker, self._last_speaker.get(step.begun, 0))
        elif not _is_laid_out(event, step, game):
            raise Wrong(position, "its import has another place, thread or audience than it says.")
        if isinstance(step, ImportFinished) and self._last_speaker.pop(step.begun, 0) > len(table.characters):
            raise Wrong(position, "its import has a post by a character who doesn't exist.")
        if isinstance(step, ImportBegun):
            self._posts = self._last_post = 0
        elif is_finished(game, step.begun) or (
            self._whole and not self._follows(step, game.thread_imports.get(step.begun))
        ):
            raise Wrong(position, "it isn't the next step of an import that is under way.")
        if isinstance(step, ImportedPost):
            self._posts, self._last_post = self._posts + 1, position

    def _follows(
        self, step: ImportedPost | ImportContinued | ImportFinished, it: ThreadImport | None
    ) -> bool:
        if it is None or it.by != step.by:
            return False
        if isinstance(step, ImportedPost):
            return (step.thread, step.number) == (it.thread, self._posts)
        if not self._posts or (step.posts, step.last_post) != (self._posts, self._last_post):
            return False
        return (
            step.thread == it.thread if isinstance(step, ImportFinished) else step.previous == it.last_batch
        )


def _is_laid_out(event: Event, step: ImportBegun | ImportContinued | ImportFinished, game: Game) -> bool:
    if isinstance(step, ImportFinished):
        opened = [part.thread.id for part in event.all(ThreadSet)]
        return step.to == key("thread", step.thread) and opened == [step.begun] * (step.thread == step.begun)
    if (step.to, step.position, len(event.parts)) != (GMS, event.position, 1):
        return False
    if isinstance(step, ImportContinued):
        return len(step.messages) % DIGEST_SIZE == 0
    return step.thread == event.position or step.thread in game.threads


def _check_post(event: Event, post: ImportedPost, game: Game) -> None:
    position, to = event.position, both(import_audience(post.thread, post.begun), key("post", post.post))
    if (
        post.post != position
        or not 0 <= post.written < LATEST_TIME
        or (post.member and post.member not in game.members)
        or (post.speaker and (post.narrator or not 0 < post.speaker <= MOST_CHARACTERS))
    ):
        raise Wrong(position, "its imported post has no such place, time, member or character.")
    held = [part for part in event.parts[1:] if part]
    if (
        post.to != import_audience(post.thread, post.begun)
        or not all(part.to == to or part.to.startswith(f"{to}&") for part in held)
        or any(part and part.to != to for part in event.parts[1:3])
        or any(part.member != post.by for part in event.all(Showing))
        or any([*part.texts] != [first_text_id(position)] for part in event.all(Texts))
    ):
        raise Wrong(position, "its imported text is for another thread or post.")
    if not 0 <= post.whispers <= min(MOST_WHISPERS, len(event.parts) - 3):
        raise Wrong(position, "its imported post lacks a whisper.")
    for number, part in enumerate(event.parts[2:]):
        if isinstance(part, Segment):
            slots = {int(marker[1]) for marker in SLOT.finditer(part.source)}
            if not slots <= set(range(0 if number else -post.whispers, 0)):
                raise Wrong(position, "its imported post has a slot for a tag.")
        if isinstance(part, Segment | OldRolls | Showing) and (
            part.number if isinstance(part, Segment) else -1
        ) != (number if number <= post.whispers else -1):
            raise Wrong(position, "its segments are out of order.")
