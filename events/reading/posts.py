"""A post with its slots filled for one reader."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from events import markup
from events.errors import Missing
from events.game.imports import UncheckedRoll
from events.game.keyring import KeyStanding, deed_standing
from events.game.state import Colour
from events.log.parts import Segment, TagId, Text, first_text_id
from events.projections.posts import Post, PostVersion, is_blank, revision_of
from events.reading.acts import SeenAct, see_act, texts_of
from events.reading.colours import speech_colour
from events.reading.frames import framed, sizes_in
from events.reading.links import with_links
from events.reading.mentions import with_mentions
from events.reading.pictures import Size
from events.reading.speech import Speech
from events.store.log import read_event
from events.view import DEADLINE, GameView
from rules.audience import Audience

WithheldReason = Literal["", "whispered", "unseen", "erased", "narrowed", "earlier"]

MOST_DICE_DRAWN = 600
"""In a post. One that has more shows only the start of each throw."""


class Whisper(Struct, frozen=True):
    to: tuple[str, ...]
    """Everyone who is in on it besides the GMs, its author first."""
    inline: bool
    body: tuple["str | SeenAct", ...]


class SeenOrigin(Struct, frozen=True):
    """Of an imported post, all on the word of its `author`."""

    member: int
    writer: str
    """That member's name, or empty."""
    rolls: tuple[UncheckedRoll, ...]


class SeenPost(Struct, frozen=True, cache_hash=True):
    id: int
    thread: int
    place: int
    member: int
    author: str
    speaker: int
    name: str
    """Who it is written as."""
    portrait: int
    narrator: bool
    overdue: bool
    ooc: bool
    time: int
    revised: int
    """The time of the revision shown, or 0 if that is the first."""
    deleted_by: str
    body: tuple[str | SeenAct | Whisper, ...]
    """Strings are safe HTML."""
    loose: tuple[SeenAct, ...]
    """Acts that have no slot in what this reader sees."""
    acts: tuple[SeenAct, ...]
    changed: int
    """The position of the last event that touched it."""
    withheld: WithheldReason
    """Why this reader has no text of it."""
    standing: KeyStanding = "signed"
    """The worst of its revisions'. Also `signed` where nothing could have been."""
    imported: SeenOrigin | None = None
    npc: bool = False
    """The narrator voices a passing NPC, whose `name` it has."""
    colour: Colour = ""
    """Of its speech."""

    @property
    def dice_drawn(self) -> int:
        """How many throws of a roll, and dice of a throw, are drawn. A roll's own page has them all."""
        throws = (throw for act in self.acts for roll in act.rolls for throw in roll.throws[:60])
        return 60 if sum(min(len(throw.dice), 60) for throw in throws) <= MOST_DICE_DRAWN else 3


def see_posts(view: GameView, posts: Sequence[Post]) -> list[SeenPost]:
    sizes = preload(view, posts)
    return [see_post(view, post, post.revision, sizes) for post in posts]


def preload(view: GameView, posts: Sequence[Post]) -> dict[str, Size]:
    """Fetches what `see_post` needs for them all, and gives the sizes of their pictures."""
    view.preload_names(text for post in posts for act in post.acts for text in texts_of(act))
    view.texts.preload(first_text_id(post.id) for post in posts if post.imported)
    return sizes_in(view, (post.revision for post in posts))


def see_post(view: GameView, post: Post, revision: PostVersion, sizes: Mapping[str, Size]) -> SeenPost:
    """The post as it stood at `revision`, with its rolls as they stand now.

    Drawings of it are shared, so `events.reading.likeness` must list all that this reads of the view.
    """
    acts: dict[TagId, SeenAct] = {}
    for act in post.acts:
        if act.event <= revision.event and (seen := see_act(view, act, post.thread)):
            slot = TagId(act.event, act.tag)
            shows = bool(seen.source) or view.reader.sees(act.says_to)
            removed = shows and slot not in revision.slots
            acts[slot] = replace(seen, added=act.event != post.id, removed=removed)
    loose = dict(acts)
    readable = view.reader.reads(first_text_id(revision.event))
    named = (each.npc for each in revision.passages.values() if each.npc and view.reader.sees(each.to))
    npc = next(named, "") if readable else ""
    colour = speech_colour(view, post.speaker, npc)

    body = tuple(_filled(view, revision, 0, loose, colour, sizes)) if readable else ()
    author, opening = view.member_name(post.member), revision.passages.get(0)
    withheld: WithheldReason = ""
    if opening is None:
        withheld = "erased"
    elif post.id < view.reader.since:
        withheld = "earlier"
    elif not readable:
        withheld = "narrowed"
    elif not post.deleted_by and all(isinstance(piece, str) and is_blank(piece) for piece in body):
        withheld, body = "whispered" if opening.blank else "unseen" if revision.slots else "", ()
    return SeenPost(
        id=post.id,
        thread=post.thread,
        place=post.place,
        member=post.member,
        author=author,
        speaker=post.speaker,
        name=npc or _written_as(view, post) or author,
        portrait=view.portrait(post.speaker),
        narrator=post.narrator,
        overdue=post.overdue,
        ooc=bool(body and opening and opening.ooc),
        time=post.time,
        revised=revision.time if revision.event != post.id else 0,
        deleted_by=view.member_name(post.deleted_by) if post.deleted_by else "",
        body=body,
        loose=tuple(loose.values()),
        acts=tuple(acts.values()),
        changed=post.changed,
        withheld=withheld,
        standing=_standing(view, post),
        imported=_origin(view, post, revision) if post.imported else None,
        npc=bool(npc),
        colour=colour,
    )


def _filled(
    view: GameView,
    revision: PostVersion,
    number: int,
    loose: dict[TagId, SeenAct],
    colour: Colour,
    sizes: Mapping[str, Size],
) -> list[str | SeenAct | Whisper]:
    """One passage, with the acts that it takes out of `loose`."""
    passage = revision.passages.get(number)
    body: list[str | SeenAct | Whisper] = []
    speech = Speech(colour)
    for piece in passage.pieces if passage and view.reader.sees(passage.to) else ():
        if isinstance(piece, str):
            body.append(speech.tinted(framed(with_links(view, with_mentions(view, piece)), sizes)))
        elif piece >= 0 and revision.slots[piece] in loose:
            body.append(loose.pop(revision.slots[piece]))
        elif piece < 0 and (inner := _filled(view, revision, -piece, loose, colour, sizes)):
            whisper = revision.passages[-piece]
            filled = tuple(each for each in inner if not isinstance(each, Whisper))
            body.append(Whisper(listeners(view, whisper.to), whisper.inline, filled))
    return body


def _origin(view: GameView, post: Post, revision: PostVersion) -> SeenOrigin:
    old = revision.old_rolls
    rolls = old.rolls if old and view.reader.opens(old, post.id) else ()
    return SeenOrigin(post.attributed, view.member_name(post.attributed) if post.attributed else "", rolls)


def _standing(view: GameView, post: Post) -> KeyStanding:
    found = {deed_standing(view.state.game, each.key, each.genuine) for each in post.signatures.values()}
    return "disowned" if "disowned" in found else "unsigned" if "unsigned" in found else "signed"


def _written_as(view: GameView, post: Post) -> str:
    if post.imported:
        return view.spell(first_text_id(post.id)) or "Someone"
    if post.speaker:
        return view.character_name(post.speaker)
    return DEADLINE if post.overdue else "Narrator" if post.narrator else ""


def see_revision(view: GameView, post: Post, event: int) -> SeenPost:
    if event == post.revision.event:
        return see_posts(view, [post])[0]
    revision = revision_of(read_event(view.con, view.head, event))
    return see_post(view, post, revision, sizes_in(view, [revision]))


def typed_text(view: GameView, post: Post) -> str:
    """The latest revision as it was typed, which only its author and the GMs may read."""
    text = read_event(view.con, view.head, post.revision.event).one(Text)
    if text is None or not view.reader.sees(text.to):
        raise Missing
    return text.text


def open_markdown(view: GameView, post: Post, fill: Callable[[SeenAct], str]) -> str:
    """The post's Markdown as everyone in its thread has it: no whispers, and `fill` in place of each tag."""
    everyone = view.seen_by(view.bystander(post.thread))
    segment = read_event(view.con, view.head, post.revision.event).one(Segment)
    if not segment or segment.number or not all(each.reader.sees(segment.to) for each in (view, everyone)):
        return ""
    acts = {TagId(act.event, act.tag): act for act in post.acts}

    def slot(number: int) -> str:
        seen = see_act(everyone, acts[post.revision.slots[number]], post.thread) if number >= 0 else None
        return fill(seen) if seen else ""

    return markup.refill(segment.source, slot)


def listeners(view: GameView, audience: Audience) -> tuple[str, ...]:
    naming = {"member": view.member_name, "character": view.character_name}
    keys = re.findall(r"(\w+):(\d+)", audience)
    return tuple(naming[kind](int(number)) for kind, number in keys if kind in naming)
