"""Imports one file. Cut off anywhere and run again, it goes on from the last batch that the log has."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from hashlib import file_digest, sha256
from itertools import chain
from pathlib import Path

from msgspec import UNSET, Struct, json

from events import markup
from events.game.imports import VoiceCasting
from events.imports import history, recording
from events.imports.bundle import Bundle
from events.imports.casting import (
    MOST_NEW_CHARACTERS,
    ImportCast,
    cast_voices,
    guess_parts,
    make_newcomers,
    possible_readers,
)
from events.imports.composing import OldPost, PostComposer
from events.imports.pictures import Encoder, PictureImporter
from events.imports.summary import (
    WAS_PRIVATE,
    ImportOptions,
    read_answered,
    readers_of,
    require_thread,
    silent_readers,
    title_of,
)
from events.projections.catch_up import MOST_WITHIN_A_REQUEST, work
from events.transcripts import Message, OldVoice, Transcript
from events.view import open_view
from events.writing.threads import new_readers
from events.writing.writer import Actor, Writer
from rules.refusal import Refused
from rules.wording import counted

MOST_SEGMENTS, MOST_CHARACTERS = 60, 100_000
"""A batch ends at either. It is rendered before the game is locked, and the renderer remembers 64."""


class ImportOutcome(Struct, frozen=True):
    thread: int
    posts: int
    """Those that are new, which are the thread's last."""
    warnings: tuple[str, ...] = ()


@dataclass
class Importing:
    actor: Actor
    options: ImportOptions
    encode: Encoder
    progress: Callable[[int, int], object]
    """Is told how many messages have been read, and of how many. It may raise, to stop the import."""
    finishing: Callable[[Writer, ImportOutcome], None]
    """Commits with the last step."""
    _known: set[bytes] = field(default_factory=set)
    _resumed: set[bytes] = field(default_factory=set)
    """The digests of the messages that earlier imports hold, and of those that this one had logged."""
    _read: int = 0

    def run(self, bundle: Bundle) -> ImportOutcome:
        actor, options = self.actor, self.options
        transcript, warnings = read_answered(bundle.export, options.choices)
        with open_view(actor.site, actor.game, actor.account) as view:
            recording.require_importer(view)
            require_thread(view, options)
            thread = history.thread_from(view, transcript) if options.thread is None else options.thread
            self._known = history.messages_in(view, thread)
            voices = [*transcript.voices, *silent_readers(transcript, possible_readers(view, options.parts))]
            parts = guess_parts(view, voices) | options.parts
            if not thread:
                new_readers(view, readers_of(options, was_private=transcript.was_private))
                warnings += (WAS_PRIVATE,) if transcript.was_private and options.readers is UNSET else ()
        most_new = MOST_NEW_CHARACTERS
        while True:
            with open_view(actor.site, actor.game, actor.account) as view:
                cast, importer = cast_voices(view, voices, parts, most_new), view.reader.member
            if outcome := self._attempt(bundle, transcript, warnings, thread, importer, cast):
                return outcome
            most_new = 0

    def _attempt(
        self,
        bundle: Bundle,
        transcript: Transcript,
        warnings: tuple[str, ...],
        thread: int,
        importer: int,
        planned: ImportCast,
    ) -> ImportOutcome | None:
        """New characters are made after the posts, so that an import which is cut off leaves none.

        None if another character took one's number meanwhile. They are then made, but the posts are no use.
        """
        actor, options, cast = self.actor, self.options, planned.voices
        title, readers = (
            title_of(transcript, options),
            readers_of(options, was_private=transcript.was_private),
        )
        if planned.unmade:
            unmade = counted(planned.unmade, "character")
            warnings += (f"{unmade} couldn't be made. Their posts keep their names.",)
        wanted = (each for each in self._fresh(transcript) if not cast[each.voice].left_out)
        if (first := next(wanted, None)) is None:
            if not thread:
                raise Refused("There is no message to import.")
            actor.write("import", lambda writer: self.finishing(writer, ImportOutcome(thread, 0, warnings)))
            return ImportOutcome(thread, 0, warnings)
        begun, logged = self._begin(transcript, bundle.export, thread, cast)
        pictures = PictureImporter(actor, begun, bundle, self.encode, partial(self._tell, transcript))
        speakers: set[int] = set()

        def still_to_log() -> Iterator[Message]:
            for message in chain([first], wanted):
                speakers.add(cast[message.voice].character)
                if self._digest(transcript, message.id) not in self._resumed:
                    yield message

        posts = PostComposer(actor.game, importer, cast, pictures.find).posts(
            still_to_log(), join=options.join
        )
        for batch in _batches(posts):
            self._log(transcript, begun, logged, batch)
            logged += len(batch)
        if planned.newcomers and not make_newcomers(actor, planned):
            return None
        outcome = ImportOutcome(thread or begun, logged, (*warnings, *pictures.warnings()))

        def finish(writer: Writer) -> None:
            recording.finish(writer, begun, logged, title, readers, speakers)
            self.finishing(writer, outcome)

        actor.write("import", finish)
        return outcome

    def _begin(
        self, transcript: Transcript, export: Path, thread: int, cast: dict[OldVoice, VoiceCasting]
    ) -> tuple[int, int]:
        """Gives the position at which it began, now or before it was cut off, and its posts so far."""
        actor = self.actor
        by_digest = {history.digest(actor.game, voice.key): casting for voice, casting in cast.items()}
        with export.open("rb") as file:
            content = file_digest(file, "sha256").digest()
        job = sha256(
            json.encode([content, self.options.choices, self.options.join, thread, by_digest])
        ).digest()
        with open_view(actor.site, actor.game, actor.account) as view:
            if begun := recording.under_way(view, job):
                self._resumed = history.messages_of(view, begun)
                return begun, view.state.game.thread_imports[begun].posts
        self._resumed = set()
        source = history.digest(actor.game, transcript.identity)
        return actor.write("import", lambda w: recording.begin(w, thread, source, job, by_digest)), 0

    def _log(self, transcript: Transcript, begun: int, logged: int, batch: list[OldPost]) -> None:
        actor = self.actor
        messages = b"".join(self._digest(transcript, each) for post in batch for each in post.messages)
        for segment in (segment for post in batch for segment in post.segments):
            markup.render(segment.source)
        at = actor.write("import", lambda writer: recording.add_posts(writer, begun, logged, batch, messages))
        # The other projections keep pace, or the game's pages would say that it is being rebuilt.
        work(actor.site, actor.game, at - MOST_WITHIN_A_REQUEST // 4)
        self._tell(transcript)

    def _fresh(self, transcript: Transcript) -> Iterator[Message]:
        for self._read, message in enumerate(transcript.messages(), 1):
            if self._digest(transcript, message.id) not in self._known:
                yield message
            elif self._read % 1000 == 0:
                self._tell(transcript)

    def _digest(self, transcript: Transcript, message: str) -> bytes:
        return history.message_digest(self.actor.game, transcript, message)

    def _tell(self, transcript: Transcript) -> None:
        self.progress(self._read, transcript.count)


def _batches(posts: Iterable[OldPost]) -> Iterator[list[OldPost]]:
    """None ends in the middle of a message."""
    batch: list[OldPost] = []
    segments = characters = 0
    for post in posts:
        batch.append(post)
        segments += len(post.segments)
        characters += sum(len(segment.source) for segment in post.segments)
        if post.messages and (segments >= MOST_SEGMENTS or characters >= MOST_CHARACTERS):
            yield batch
            batch, segments, characters = [], 0, 0
    if batch:
        yield batch
