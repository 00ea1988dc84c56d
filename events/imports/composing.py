"""Turns messages into posts. Their text is never searched for tags, so whatever it holds stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from events import markup
from events.audit.seals import LATEST_TIME
from events.game.imports import UncheckedRoll, VoiceCasting
from events.markup.draft import LONGEST_POST
from events.markup.segments import cut_at
from events.markup.whispers import MOST_WHISPERS
from events.transcripts import Message, OldPicture, OldVoice
from rules.audience import TABLE, Audience, key
from rules.names import fold

LONGEST_PAUSE = timedelta(minutes=10)
"""Between two lines that are joined."""
LONGEST_OLD_NAME = 100

PictureFinder = Callable[[OldPicture], int]
"""Gives a picture's number in the game, or 0 if it can't be had."""


class OldSegment(NamedTuple):
    to: Audience
    """Of the thread's readers."""
    source: str
    pictures: tuple[int, ...]


class OldPost(NamedTuple):
    name: str
    casting: VoiceCasting
    written: int
    segments: list[OldSegment]
    rolls: tuple[UncheckedRoll, ...]
    rolls_to: Audience
    messages: list[str]
    """Their ids. Where a message takes several posts, only the last has it."""


@dataclass
class _Piece:
    to: Audience
    text: str
    pictures: list[int] = field(default_factory=list)


class PostComposer:
    def __init__(
        self, game: str, importer: int, cast: Mapping[OldVoice, VoiceCasting], find: PictureFinder
    ) -> None:
        self._game, self._importer, self._cast, self._find = game, importer, cast, find
        self._by_name: dict[str, set[VoiceCasting]] = {}
        for voice, casting in cast.items():
            self._by_name.setdefault(fold(voice.name), set()).add(casting)

    def posts(self, messages: Iterable[Message], *, join: bool) -> Iterator[OldPost]:
        run: list[Message] = []
        length = 0
        for message in messages:
            if self._cast[message.voice].left_out:
                continue
            own = sum(len(passage.text) for passage in message.passages) + 100 * len(message.pictures) + 2
            if run and not (join and length + own < LONGEST_POST and _goes_on(run[-1], message)):
                yield from self._posts_of(run)
                run, length = [], 0
            run.append(message)
            length += own
        if run:
            yield from self._posts_of(run)

    def _posts_of(self, run: list[Message]) -> Iterator[OldPost]:
        first, last = run[0], run[-1]
        pieces = self._pieces_of(first)
        for message in run[1:]:
            pieces += _Piece(TABLE, "\n\n"), *self._pieces_of(message)
        name = " ".join(markup.clean(first.voice.name).split())[:LONGEST_OLD_NAME]
        head = name, self._cast[first.voice], min(max(int(first.at.timestamp()), 0), LATEST_TIME - 1)
        private = [at for at, piece in enumerate(pieces) if piece.to != TABLE]
        start = 0
        for stop in private[MOST_WHISPERS::MOST_WHISPERS]:
            yield OldPost(*head, _segments(pieces[start:stop]), (), TABLE, [])
            start = stop
        rolls = tuple(
            UncheckedRoll(markup.clean(r.label), markup.clean(r.formula), markup.clean(r.dice), r.total)
            for r in last.rolls
        )
        yield OldPost(*head, _segments(pieces[start:]), rolls, self._audience_of(last), [m.id for m in run])

    def _pieces_of(self, message: Message) -> list[_Piece]:
        pieces = [
            _Piece(self._readers(message, each.readers) if each.private else TABLE, markup.clean(each.text))
            for each in message.passages
        ]
        for readers, pictures in groupby(message.pictures, lambda picture: picture.readers):
            to = TABLE if readers is None else self._readers(message, readers)
            pieces += [] if pieces and pieces[-1].to == to else [_Piece(to, "")]
            shown = pieces[-1]
            for picture in pictures:
                number, name = self._find(picture), _literal(picture.name) or "picture"
                text = f"![{name}](/images/{self._game}-{number})" if number else f"*({name})*"
                shown.text += f"\n\n[spoiler]{text}[/spoiler]" if picture.spoiler else f"\n\n{text}"
                shown.pictures += [number] if number else []
        return pieces

    def _audience_of(self, message: Message) -> Audience:
        """Of its rolls, which are private if all its words are."""
        said = [each for each in message.passages if each.text.strip()]
        if not said or not all(each.private for each in said):
            return TABLE
        audiences = {self._readers(message, each.readers) for each in said}
        return audiences.pop() if len(audiences) == 1 else key("member", self._importer)

    def _readers(self, message: Message, readers: Iterable[str]) -> Audience:
        """Its writer and its readers, as far as they are known. A name that could be two people is not."""
        named = [self._cast[message.voice]]
        for name in readers:
            if len(found := self._by_name.get(fold(name), ())) == 1:
                named += found
        keys = [
            key("character", each.character) if each.character else key("member", each.member)
            for each in named
            if each.character or each.member
        ]
        return "|".join(dict.fromkeys([key("member", self._importer), *keys]))


def _goes_on(before: Message, message: Message) -> bool:
    """A post's rolls are shown at its end."""
    return before.voice == message.voice and not before.rolls and abs(message.at - before.at) <= LONGEST_PAUSE


def _segments(pieces: list[_Piece]) -> list[OldSegment]:
    spans, at = [], 0
    for piece in pieces:
        if piece.to != TABLE:
            spans.append((at, at + len(piece.text)))
        at += len(piece.text)
    opening, *whispers = cut_at("".join(piece.text for piece in pieces), spans)
    shown = tuple(number for piece in pieces if piece.to == TABLE for number in piece.pictures)
    private = zip((piece for piece in pieces if piece.to != TABLE), whispers, strict=True)
    return [
        OldSegment(TABLE, opening, shown),
        *(OldSegment(piece.to, source, tuple(piece.pictures)) for piece, source in private),
    ]


def _literal(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(markup.clean(text).split())[:200])
