"""What a GM is shown of a file before importing it, and what they then choose."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from events.imports import history
from events.imports.bundle import Bundle
from events.imports.casting import reader_voice
from events.imports.pictures import missing_pictures
from events.transcripts import Choices, Message, OldVoice, Question, Transcript, open_transcript
from events.view import GameView, open_view
from events.writing.threads import LONGEST_TITLE, checked_title
from events.writing.writer import Actor
from rules.names import fold
from rules.refusal import Refused

FIRST_MESSAGES = 20
MOST_READERS = 1000
_MOST_LISTED = 20
WAS_PRIVATE = "This was a private conversation, so its thread is for the GMs alone unless you let others in."


class ImportOptions(Struct, frozen=True):
    choices: Choices = Choices()
    title: str = ""
    """Empty for the file's own."""
    file_name: str = ""
    readers: list[int] | UnsetType | None = UNSET
    """Of a new thread, as well as the GMs. None is everyone."""
    thread: int | None = None
    """To add to: 0 for a new one, and None for whichever an earlier export went into."""
    join: bool = False
    parts: dict[str, str] = {}
    """By each voice's key. One that is left out is guessed."""


class FileSummary(Struct, frozen=True):
    questions: tuple[Question, ...] = ()
    warnings: tuple[str, ...] = ()
    title: str = ""
    is_chat: bool = False
    was_private: bool = False
    voices: list[tuple[OldVoice, int]] = []
    """With their numbers of messages, the most first. Those with none are only whispered to."""
    thread: int = 0
    """Where an earlier export went."""
    count: int = 0
    fresh: int = 0
    """The messages that `thread` lacks."""
    first: list[Message] = []
    """Of those."""


def summary_of(actor: Actor, bundle: Bundle, options: ImportOptions) -> FileSummary:
    transcript = open_transcript(bundle.export, options.choices)
    if transcript.questions:
        return FileSummary(transcript.questions)
    with open_view(actor.site, actor.game, actor.account) as view:
        thread = history.thread_from(view, transcript)
        known = history.messages_in(view, thread)
    fresh = missing = 0
    first: list[Message] = []
    readers: dict[str, None] = {}
    for message in transcript.messages():
        if history.message_digest(actor.game, transcript, message.id) not in known:
            fresh += 1
            first += [message] if fresh <= FIRST_MESSAGES else []
            missing += sum(bundle.entry_for(picture.path) is None for picture in message.pictures)
            if len(readers) < MOST_READERS:
                readers |= dict.fromkeys(_readers_in(message))
    voices = sorted(transcript.voices.items(), key=lambda each: -each[1])
    return FileSummary(
        warnings=(
            *transcript.warnings,
            *[WAS_PRIVATE] * (transcript.was_private and not thread),
            *missing_pictures(missing),
        ),
        title=title_of(transcript, options),
        is_chat=transcript.source in ("discord", "telegram"),
        was_private=transcript.was_private,
        voices=[*voices, *((voice, 0) for voice in silent_readers(transcript, readers))],
        thread=thread,
        count=transcript.count,
        fresh=fresh,
        first=first,
    )


def _readers_in(message: Message) -> list[str]:
    named = [*(each.readers for each in message.passages), *(each.readers or () for each in message.pictures)]
    return [name for names in named for name in names]


def read_answered(export: Path, choices: Choices) -> tuple[Transcript, tuple[str, ...]]:
    """With its warnings. Refuses, saying what may be chosen, if a question has no safe default."""
    transcript, assumed = open_transcript(export, choices), []
    if [question.choice for question in transcript.questions] == ["zone"]:
        transcript = open_transcript(export, replace(choices, zone="UTC"))
        assumed.append("The file's times have no zone, and were taken to be in UTC.")
    for question in (each for each in transcript.questions if each.options):
        listed = "; ".join(f"{value} for {label}" for value, label in question.options[:_MOST_LISTED])
        more = "; or another's name" if len(question.options) > _MOST_LISTED else ""
        raise Refused(f"{question.text} Give “{question.choice}” as {listed}{more}.")
    return transcript, (*transcript.warnings, *assumed)


def silent_readers(transcript: Transcript, names: Iterable[str]) -> list[OldVoice]:
    """Those of the names that a private passage may be for, under which nobody speaks."""
    speakers = {fold(voice.name) for voice in transcript.voices}
    return list({fold(name): reader_voice(name) for name in names if fold(name) not in speakers}.values())


def require_thread(view: GameView, options: ImportOptions) -> None:
    if options.thread and options.thread not in view.state.game.threads:
        raise Refused("This game has no such thread to add to.")


def asked_privacy(private: bool | None) -> list[int] | UnsetType | None:
    """The readers, for a program that says only whether a thread is for the GMs alone."""
    return UNSET if private is None else [] if private else None


def readers_of(options: ImportOptions, *, was_private: bool) -> list[int] | None:
    if options.readers is UNSET:
        return [] if was_private else None
    return options.readers


def title_of(transcript: Transcript, options: ImportOptions) -> str:
    own = transcript.title.strip() or Path(options.file_name).stem.strip() or "Imported thread"
    return checked_title(options.title or own[:LONGEST_TITLE])
