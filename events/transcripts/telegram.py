"""Telegram Desktop's JSON, of one chat or of a whole account. Only the chats' messages are read."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, TextIO

from msgspec import Struct, field

from events.transcripts.dates import moment
from events.transcripts.json_parts import END, parts, shaped
from events.transcripts.media import attached
from events.transcripts.message import OldRoll, OldVoice
from events.transcripts.survey import RawMessage, Survey
from events.transcripts.telegram_text import markup_of
from events.transcripts.transcript import unreadable

_CHATS = ("", "chats.list.*.", "left_chats.list.*.")
_WANTED = {chat + key: key for chat in _CHATS for key in ("id", "name", "type", "messages.*", END)}
_PERSONAL = ("personal_chat", "saved_messages", "bot_chat")
_SIDES = {"🎲": 6}


class _List(Struct):
    """A poll or a checklist."""

    question: Any = ""
    title: Any = ""
    answers: tuple[dict[str, Any], ...] = ()


class _Dice(Struct):
    value: int
    emoji: str = "🎲"


class _Message(Struct):
    id: int
    type: str = "message"
    date: datetime | None = None
    date_unixtime: str | int = ""
    sender: str = field(name="from", default="")
    from_id: str | int = ""
    author: str = ""
    """Who signed a channel's post."""
    action: str = ""
    title: str = ""
    new_title: str = ""
    reply_to_message_id: int | None = None
    reply_to_peer_id: str | int = ""
    forwarded_from: str = ""
    text: Any = ""
    text_entities: Any = ""
    rich_message: Any = ""
    photo: str = ""
    file: str = ""
    file_name: str = ""
    media_type: str = ""
    media_spoiler: bool = False
    sticker_emoji: str = ""
    place_name: str = ""
    poll: _List | None = None
    todo_list: _List | None = None
    dice: _Dice | None = None


class _Chat:
    def __init__(self) -> None:
        self.id = self.name = self.type = ""
        self.titles: dict[int, str] = {}
        self.topics: dict[int | None, int] = {}
        """The topic of each message that is in one. They all lead back, by replies, to its creation."""

    def key(self, topic: int | None) -> str:
        return f"{self.id}/{topic}" if topic else self.id

    def place(self, message: _Message) -> str:
        topic = None if message.reply_to_peer_id else self.topics.get(message.reply_to_message_id)
        if message.action == "topic_created":
            topic = message.id
            self.titles[topic] = message.title
        if topic:
            self.topics[message.id] = topic
            self.titles[topic] = message.new_title or self.titles[topic]
        return self.key(topic)


def read(file: TextIO, survey: Survey) -> None:
    chat, number = _Chat(), 0
    for path, value in parts(file, _WANTED):
        if _WANTED[path] == "id":
            chat.id = str(value)
        elif _WANTED[path] == "name":
            chat.name = str(value)
        elif _WANTED[path] == "type":
            chat.type = str(value)
        elif _WANTED[path] == END:
            survey.was_private |= chat.type in _PERSONAL and chat.id == survey.chat
            survey.slugs[chat.id] = f"{chat.type} {chat.name}"
            survey.titles.setdefault(chat.id, chat.name)
            survey.titles |= {chat.key(topic): f"{chat.name}: {name}" for topic, name in chat.titles.items()}
            chat = _Chat()
        else:
            number += 1
            message = shaped(value, _Message, f"Message {number:,}")
            key = chat.place(message)
            if message.type != "message":
                survey.left_out[key, "notices of joins, pins and the like"] += 1
            elif (entry := _entry(message)).text or entry.pictures or entry.rolls:
                survey.add(key, entry)
            else:
                survey.left_out[key, "contacts, places, or dice that Telegram didn't export"] += 1


def _entry(message: _Message) -> RawMessage:
    if not (at := moment(str(message.date_unixtime)) if message.date_unixtime else message.date):
        raise unreadable(f"The message with the id {message.id} has no date.")
    name = message.author or message.sender
    key = f"{message.from_id}:{message.author}" if message.author else str(message.from_id or name)
    links, pictures = attached(_files(message))
    said = markup_of(message.text_entities or message.text) or markup_of(message.rich_message)
    if said and message.forwarded_from:
        said = f"[quote={message.forwarded_from.replace('[', '(').replace(']', ')')}]\n{said}\n[/quote]"
    lists = map(_listed, filter(None, (message.poll, message.todo_list)))
    text = "\n\n".join(
        filter(None, (said, message.sticker_emoji, markup_of(message.place_name), *lists, *links))
    )
    rolls = (_roll(message.dice),) if message.dice else ()
    voice = OldVoice(key, name or "Deleted account")
    # Outside a supergroup, each account numbers the messages in its own way.
    return RawMessage(f"{message.id}@{at:%Y-%m-%dT%H:%M:%S}", voice, at, text, False, pictures, rolls)


def _files(message: _Message) -> Iterator[tuple[str, str, bool]]:
    for path, kind in ((message.photo, "photo"), (message.file, message.media_type or "file")):
        # A file that wasn't exported has a sentence in brackets for its path.
        if path.startswith("(") and not message.sticker_emoji:
            yield "", message.file_name or kind.replace("_", " "), message.media_spoiler
        elif path and not message.sticker_emoji:
            yield path, message.file_name, message.media_spoiler


def _listed(listed: _List) -> str:
    lines = [f"[b]{markup_of(listed.question or listed.title)}[/b]\n"]
    for answer in listed.answers:
        votes = f" ({answer['voters']})" if "voters" in answer else ""
        lines.append(f"- {markup_of(answer.get('text', ''))}{votes}")
    return "\n".join(lines)


def _roll(dice: _Dice) -> OldRoll:
    formula = f"1d{_SIDES[dice.emoji]}" if dice.emoji in _SIDES else dice.emoji
    return OldRoll(dice.emoji, formula, f"{formula} ({dice.value})", dice.value)
