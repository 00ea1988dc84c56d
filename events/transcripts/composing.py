"""From a raw message to the messages that a thread can store."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import structs

from events import markup
from events.markup.draft import LONGEST_POST
from events.markup.source import MARK
from events.markup.whispers import MOST_WHISPERS
from events.transcripts.hypertext import from_html
from events.transcripts.inert import inert, literal
from events.transcripts.message import Message, OldPassage, OldPicture
from events.transcripts.private import cut_private
from events.transcripts.survey import RawMessage

LONGEST_TEXT = LONGEST_POST - 5_000
"""It leaves room for the tags of whispers."""

# What a post may be refused for, or may read otherwise than `inert` did. Other text is spared the parsing.
_DOUBTFUL = re.compile(r"\[(?:code|ooc|table)|\|[ \t]*+:?-|-:?[ \t]*+\||=[^\]\n]{0,2000}?[\s*_=][/!(<{]")
_NESTING = re.compile(
    r"\[(?:quote|list|[ou]l|cent|left|right|align|spoiler)|>|\|\||(?<!\S)(?:[-+*]|\d+[.)])[ \t]"
)
_IN_A_BLOCK = re.compile(r"^[ \t]*+(?:>|[-+*] |\d+[.)] )|\[(?:quote|list|[ou]l)", re.M)
_SPOILER = re.compile(r"\[ ?(/?) ?(?:i?spoil|sblock|details)|\|\||>!", re.I)


def messages_of(entry: RawMessage) -> Iterator[Message]:
    text = markup.clean(entry.text.replace(MARK, "\ufffd"))
    if entry.is_html:
        text = markup.clean(from_html(text).replace(MARK, "\ufffd"))
    passages = cut_private(text.strip())
    if entry.readers is not None:
        passages = [_narrowed(passage, entry.readers) for passage in passages]
    # What is attached follows the words, and so is as private as the last of them.
    readers = passages[-1].readers if passages and passages[-1].private else entry.readers
    pictures = tuple(structs.replace(picture, readers=readers) for picture in entry.pictures)
    for number, (post, shown) in enumerate(_posts(_merged(passages))):
        if number:
            yield Message(f"{entry.id}+{number}", entry.voice, entry.at, post, shown)
        elif post or shown or pictures or entry.rolls:
            yield Message(entry.id, entry.voice, entry.at, post, (*shown, *pictures), entry.rolls)


def _narrowed(passage: OldPassage, readers: tuple[str, ...]) -> OldPassage:
    kept = (name for name in readers if not passage.private or name in passage.readers)
    return OldPassage(passage.text, True, tuple(kept))


def _merged(passages: list[OldPassage]) -> list[OldPassage]:
    """No whisper is empty, and no two neighbours have the same readers."""
    if len(passages) == 1 and not passages[0].private:
        return passages
    runs = groupby(
        passages, lambda each: (True, each.readers) if each.private and each.text.strip() else (False, ())
    )
    return [OldPassage("".join(each.text for each in run), *audience) for audience, run in runs]


def _posts(passages: list[OldPassage]) -> Iterator[tuple[tuple[OldPassage, ...], tuple[OldPicture, ...]]]:
    size = sum(len(passage.text) for passage in passages)
    if size <= LONGEST_TEXT and sum(passage.private for passage in passages) <= MOST_WHISPERS:
        pictures: list[OldPicture] = []
        post = _inert(passages, pictures)
        if not _is_sound(post):
            post, pictures = _literal(passages), []
        if sum(len(passage.text) for passage in post) <= LONGEST_TEXT:
            yield post if any(passage.text.strip() for passage in post) else (), tuple(pictures)
            return
    for half in _halves(passages):
        yield from _posts(half)


def _inert(passages: list[OldPassage], pictures: list[OldPicture]) -> tuple[OldPassage, ...]:
    """The open text is one whole, since its formatting may reach across a whisper."""
    private = [passage for passage in passages if passage.private]
    first, *rest = inert("".join(MARK if each.private else each.text for each in passages), pictures).split(
        MARK
    )
    post = [OldPassage(first)]
    for passage, after in zip(private, rest, strict=True):
        held: list[OldPicture] = []
        # A bracket straight after a whisper's tag could make a link of it.
        text = re.sub(r"^\(", r"\\(", inert(passage.text, held))
        post += structs.replace(passage, text=text if text.strip() else ""), OldPassage(after)
        pictures += (structs.replace(picture, readers=passage.readers) for picture in held)
    return tuple(passage for passage in post if passage.text)


def _literal(passages: list[OldPassage]) -> tuple[OldPassage, ...]:
    """The last resort shows the markup as it was typed, and so has to hide all of it if any was hidden."""
    hides = any(_SPOILER.search(passage.text) for passage in passages)
    wrapper = "[spoiler]{}[/spoiler]" if hides else "{}"
    return tuple(structs.replace(each, text=wrapper.format(literal(each.text))) for each in passages)


def _is_sound(post: tuple[OldPassage, ...]) -> bool:
    text = "".join(f"[whisper GM]{each.text}[/whisper]" if each.private else each.text for each in post)
    whispers = sum(passage.private for passage in post)
    is_doubtful = (
        (whispers and re.search(r"[`|<]|\[url|\]\(", text))
        or _DOUBTFUL.search(text)
        or ("[spoiler" in text and _IN_A_BLOCK.search(text))
        or len(_NESTING.findall(text)) > 10
    )
    if not is_doubtful or len(text) > LONGEST_POST:
        return True
    try:
        draft = markup.read(text, frozenset())
    except markup.TagError:
        return False
    return not draft.tags and len(draft.segments) == whispers + 1


def _halves(passages: list[OldPassage]) -> tuple[list[OldPassage], list[OldPassage]]:
    """Between passages, or else at a break near the middle. A spoiler that is cut goes on in the second."""
    middle = len(passages) // 2
    first, second = passages[:middle], passages[middle:]
    if not first:
        text = second[0].text
        ends = (text.rfind(gap, len(text) // 4, len(text) * 3 // 4) for gap in ("\n\n", "\n", " "))
        end = next((end for end in ends if end > 0), len(text) // 2)
        first, second = ([structs.replace(second[0], text=half)] for half in (text[:end], text[end:]))
    audience = first[-1].private if not middle else False
    signs = [sign[1] for each in first if each.private == audience for sign in _SPOILER.finditer(each.text)]
    if signs.count("") > signs.count("/"):
        second = _merged([OldPassage("[spoiler]", audience, second[0].readers if audience else ()), *second])
    return first, second
