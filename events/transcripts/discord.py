"""DiscordChatExporter's JSON. Older files lack many fields, so nearly all have a default."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import TextIO

from msgspec import Struct

from events.transcripts.avrae import META, rolls_in, under_title
from events.transcripts.discord_markdown import converted
from events.transcripts.json_parts import parts, shaped
from events.transcripts.media import attached, link
from events.transcripts.message import OldRoll, OldVoice
from events.transcripts.plain import as_typed
from events.transcripts.survey import RawMessage, Survey

# The exporter writes a number for a kind that it has no name for. 20 and 23 answer a bot's commands.
_NOTICE = re.compile(
    r"(?!(?:0|19|20|23)$)\d+|Call|(?:Recipient|Channel|Guild|Thread|UserPremium|AutoModeration|PollResult)\w*"
)


class _Channel(Struct):
    id: str | int = ""
    name: str = ""
    type: str | int = ""


class _User(Struct, rename="camel"):
    id: str | int = ""
    name: str = ""
    nickname: str = ""
    discriminator: str | int = ""
    is_bot: bool = False
    roles: tuple[object, ...] = ()


class _File(Struct, rename="camel"):
    url: str = ""
    file_name: str = ""


class _Named(Struct):
    """An embed's author, field or footer, or a sticker."""

    name: str = ""
    value: str = ""
    text: str = ""


class _Embed(Struct):
    title: str = ""
    url: str = ""
    description: str = ""
    author: _Named | None = None
    fields: tuple[_Named, ...] = ()
    footer: _Named | None = None
    image: _File | None = None
    images: tuple[_File, ...] = ()


class _Body(Struct, rename="camel", kw_only=True):
    content: str = ""
    attachments: tuple[_File, ...] = ()
    embeds: tuple[_Embed, ...] = ()
    stickers: tuple[_Named, ...] = ()


class _Message(_Body, rename="camel"):
    id: str | int
    timestamp: datetime
    author: _User
    type: str | int = "Default"
    mentions: tuple[_User, ...] = ()
    forwarded_message: _Body | None = None


def read(file: TextIO, survey: Survey) -> None:
    channel, number = _Channel(), 0
    for path, value in parts(file, {"channel", "messages.*", "dateRange", "messageCount"}):
        if path == "channel":
            channel = shaped(value, _Channel, "The channel")
            survey.titles[str(channel.id)] = channel.name
            survey.was_private = "Direct" in str(channel.type) or "Private" in str(channel.type)
        elif path == "dateRange" and value:
            survey.warnings.append("This export was limited to a range of dates, so it may be only a part.")
        elif path == "messages.*":
            number += 1
            message = shaped(value, _Message, f"Message {number:,}")
            if not _NOTICE.fullmatch(str(message.type)):
                survey.add(str(channel.id), _entry(message))
            else:
                survey.left_out[str(channel.id), "notices of joins, pins and the like"] += 1
        elif path == "messageCount" and isinstance(value, int) and value > number:
            survey.warnings.append(f"This file has {number:,} of the {value:,} messages that were exported.")


def _voice(author: _User) -> OldVoice:
    if author.is_bot and not str(author.discriminator).strip("0") and not author.roles:
        return OldVoice(f"{author.id}:{author.name}", author.name, "proxy")
    return OldVoice(
        str(author.id or author.name), author.nickname or author.name, "bot" if author.is_bot else "person"
    )


def _entry(message: _Message) -> RawMessage:
    voice = _voice(message.author)
    names = {str(user.id): user.nickname or user.name for user in message.mentions}
    rolls: list[OldRoll] = []

    def markup(text: str, *labels: str) -> str:
        # Anyone can type what looks like a bot's roll.
        if voice.kind == "bot":
            text, found = rolls_in(text, labels, names)
            rolls.extend(found)
        return converted(text, names)

    def embedded(embed: _Embed) -> str:
        before = len(rolls)
        lines = [markup(embed.description)]
        for field in embed.fields:
            if value := markup(field.value, field.name):
                # After another field, it would read as part of that one without its own heading.
                is_meta = (message.author.name, field.name) == ("Avrae", META) and not lines[1:]
                name = "" if is_meta else field.name.strip()
                lines.append(f"[b]{converted(name, names)}[/b]\n{value}" if name else value)
        lines += (as_typed(embed.footer.text),) if embed.footer else ()
        if in_prose := embed.title and (any(lines) or embed.url or len(rolls) == before):
            lines.insert(0, f"[b]{link(embed.url, converted(embed.title, names))}[/b]")
        # All the rolls come after all the prose, so only its title tells one embed's from another's.
        if not in_prose or message.embeds != (embed,):
            rolls[before:] = [under_title(embed.title, roll) for roll in rolls[before:]]
        lines = [as_typed(embed.author.name) if embed.author else "", *lines]
        return "[quote]\n{}\n[/quote]".format("\n\n".join(filter(None, lines))) if any(lines) else ""

    blocks: list[str] = []
    files: list[tuple[str, str, bool]] = []
    for body in filter(None, (message, message.forwarded_message)):
        # An embed whose address is in the text is Discord's preview of that page, which nobody wrote.
        embeds = [embed for embed in body.embeds if not (embed.url and _previews(body, voice, embed))]
        text = markup(body.content)
        blocks.append(f"[quote]\n{text}\n[/quote]" if text and body is not message else text)
        blocks += (*map(embedded, embeds), *(as_typed(f":{sticker.name}:") for sticker in body.stickers))
        files += _files(body, embeds)
    links, pictures = attached(files)
    text = "\n\n".join(filter(None, (*blocks, *links)))
    return RawMessage(str(message.id), voice, message.timestamp, text, False, pictures, tuple(rolls))


def _previews(body: _Body, voice: OldVoice, embed: _Embed) -> bool:
    return embed.url in body.content or (voice.kind == "person" and "://" in body.content)


def _files(body: _Body, embeds: list[_Embed]) -> Iterator[tuple[str, str, bool]]:
    images = (image for embed in embeds for image in embed.images or filter(None, [embed.image]))
    for file in (*body.attachments, *images):
        yield file.url, file.file_name, file.file_name.startswith("SPOILER_")
