"""The page on which a GM says who each name is, and sees the first posts as they will look."""

from itertools import islice
from typing import NamedTuple

from flask import request
from msgspec.structs import replace

from events import markup
from events.imports.casting import NEW_CHARACTER, casting_of, guess_parts, parts_on_offer
from events.imports.composing import OldPost, PostComposer
from events.imports.history import digest
from events.imports.summary import FileSummary, ImportOptions, readers_of
from events.reading.posts import SeenOrigin, SeenPost, Whisper, listeners
from events.transcripts import OldVoice
from events.view import GameView
from forum.play.threads.readers import asked_readers
from forum.web.context import number_in
from forum.web.submission import typed

FIRST_POSTS = 5
MOST_NAMES = 900
"""The busiest are asked about, and the rest are guessed."""
MOST_OPTIONS = 20_000
"""In all the lists together. Past this, the quieter names are offered no NPC but their own."""


class NameRow(NamedTuple):
    field: str
    voice: OldVoice
    messages: int
    part: str
    offered: dict[str, str]


def first_options(view: GameView, summary: FileSummary, options: ImportOptions) -> ImportOptions:
    """As the form first shows them."""
    if options.parts:
        return options
    parts = guess_parts(view, (voice for voice, _ in summary.voices[:MOST_NAMES]), loosely=True)
    readers = readers_of(options, was_private=summary.was_private)
    return replace(
        options,
        title=summary.title,
        readers=readers,
        thread=summary.thread,
        join=summary.is_chat,
        parts=parts,
    )


def asked_options(view: GameView, summary: FileSummary, options: ImportOptions) -> ImportOptions:
    """As the form was sent, but for its readers, which may be refused."""
    first = first_options(view, summary, options)
    parts = {key: typed(_field(view, key)) or part for key, part in first.parts.items()}
    thread = number_in(request.form, "thread")
    thread = first.thread if thread is None else thread
    return replace(
        first, title=typed("title").strip(), thread=thread, join="join" in request.form, parts=parts
    )


def with_readers(options: ImportOptions) -> ImportOptions:
    return replace(options, readers=asked_readers())


def name_rows(view: GameView, summary: FileSummary, options: ImportOptions) -> list[NameRow]:
    offered = parts_on_offer(view)
    npcs = {f"character:{each.id}" for each in view.characters.values() if not each.player}
    few = dict(islice(((part, name) for part, name in offered.items() if part not in npcs), 30))
    rows = []
    for number, (voice, messages) in enumerate(summary.voices[:MOST_NAMES]):
        part = options.parts[voice.key]
        own = {part: offered[part]} if part in offered else {}
        shown = offered if number * len(offered) < MOST_OPTIONS else few | own
        rows.append(NameRow(_field(view, voice.key), voice, messages, part, shown))
    return rows


def first_posts(view: GameView, summary: FileSummary, options: ImportOptions) -> list[SeenPost]:
    offered = parts_on_offer(view)
    parts = {key: part for key, part in options.parts.items() if part in offered or ":" not in part}
    known = {part: casting_of(view, part) for part in {NEW_CHARACTER, *parts.values()}}
    cast = {voice: known[parts.get(voice.key, NEW_CHARACTER)] for voice, _ in summary.voices}
    posts = PostComposer(view.id, view.reader.member, cast, lambda _: 0).posts(
        summary.first, join=options.join
    )
    return [_seen(view, post) for post in islice(posts, FIRST_POSTS)]


def _seen(view: GameView, post: OldPost) -> SeenPost:
    opening, *whispers = (markup.render(segment.source) for segment in post.segments)

    def filled(piece: str | int) -> str | Whisper:
        if isinstance(piece, str):
            return piece
        whisper = whispers[-piece - 1]
        return Whisper(
            listeners(view, post.segments[-piece].to), whisper.inline, tuple(map(str, whisper.pieces))
        )

    member, character = post.casting.member, post.casting.character
    return SeenPost(
        id=0,
        thread=0,
        place=0,
        member=view.reader.member,
        author=view.member_name(view.reader.member),
        speaker=character,
        name=post.name or "Someone",
        portrait=view.portrait(character),
        narrator=post.casting.narrator,
        overdue=False,
        ooc=opening.ooc,
        time=post.written,
        revised=0,
        deleted_by="",
        body=tuple(map(filled, opening.pieces)),
        loose=(),
        acts=(),
        changed=0,
        withheld="",
        imported=SeenOrigin(member, view.member_name(member) if member else "", post.rolls),
    )


def _field(view: GameView, key: str) -> str:
    return f"who-{digest(view.id, key).hex()}"
