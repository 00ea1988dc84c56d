"""A post's text, taken apart and planned against the game, but not yet logged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from events import markup
from events.errors import Forbidden
from events.log.parts import Part, Posted, Segment, Showing, TagId, first_text_id
from events.projections.posts import Post, listening
from events.reading.pictures import pictures_in
from events.reading.posts import typed_text
from events.reading.threads import find_post
from events.store.log import read_event
from events.view import GameView
from events.writing.links import require_links_meant
from events.writing.npcs import npc_name
from events.writing.planning import Planner
from events.writing.post_tags import EarlierTags, PostTags
from events.writing.whispers import (
    Whispered,
    addressees,
    earlier_whispers,
    require_listeners_in,
    whisper_audience,
)
from rules.audience import GMS, Audience, both, key
from rules.refusal import Refused
from rules.registry import SYSTEMS

MOST_REVISIONS, MOST_TAGS_EVER = 500, 500
"""A post keeps every revision and every tag, and its page draws them."""


class Voice(NamedTuple):
    """Who a post is written as: a character, the narrator, a passing NPC or, with none, its author."""

    character: int = 0
    narrator: bool = False
    npc: str | None = None


class Prepared(NamedTuple):
    posted: Posted
    segments: list[Segment]
    planner: Planner
    draft: markup.Draft
    """With a tag for each slot, so that a mob's is written out."""

    def parts(self, game: str) -> list[Part]:
        """All but the typed text and the declaration."""
        showings = [
            Showing(segment.to, self.posted.member, tuple(sorted(numbers)))
            for segment in self.segments
            if (numbers := pictures_in(game, segment.source))
        ]
        return [self.posted, *self.segments, *showings, *self.planner.parts()]

    def hearers(self) -> list[Audience]:
        """The thread's readers or, where the post is all whispers, those of each whisper."""
        if not self._all_whispers:
            return [self.posted.to]
        return [both(self.posted.to, listening(whisper.to)) for whisper in self.segments[1:]]

    def voicing(self, npc: str) -> "Prepared":
        """Only those who hear a passing NPC learn its name."""
        unheard = self._all_whispers
        named = [replace(each, npc=npc) if bool(each.number) == unheard else each for each in self.segments]
        return self._replace(segments=named)

    @property
    def _all_whispers(self) -> bool:
        opening, *whispers = self.segments
        return bool(whispers) and not markup.refill(opening.source, lambda n: "" if n < 0 else "tag").strip()


def read_text(system: str, text: str, earlier: markup.Earlier | None = None) -> markup.Draft:
    """`text` must be clean."""
    if not text.strip():
        raise Refused("The post is empty. Write something first.")
    return markup.read(text, _verbs(system), earlier)


def read_edit(view: GameView, number: int, text: str) -> markup.Draft:
    """What was a tag or a whisper in the post stays one, and what was text stays text."""
    post = find_post(view, number)
    return read_text(
        view.system.key, text, _earlier(view, post) if post.member == view.reader.member else None
    )


def read_called(system: str, tag: str) -> markup.FoundTag:
    return markup.read_tag(tag, _verbs(system))


def prepare_post(
    view: GameView, thread: int, draft: markup.Draft, voice: Voice, *, overdue: bool = False
) -> Prepared:
    view.require_player()
    if not overdue:
        _require_open(view, thread)
    if voice.narrator and (voice.character or not view.reader.gm):
        raise Refused("Only a GM can post as the narrator, and not as a character at the same time.")
    if voice.npc is not None and (voice.character or not view.reader.gm):
        raise Refused("Only a GM can voice a passing NPC, and not as a character at the same time.")
    if voice.character:
        character = view.state.table.characters.get(voice.character)
        if character is None or (
            character.player != view.reader.member and not (view.reader.gm and not character.player)
        ):
            raise Refused("You can post as your own characters, and a GM as an NPC too.")
    npc = "" if voice.npc is None else npc_name(view, voice.npc)
    byline = voice.character, voice.narrator or bool(npc), overdue
    posted = Posted(key("thread", thread), view.state.size, thread, view.reader.member, (), *byline)
    return _prepare(view, posted, draft, EarlierTags(), {}).voicing(npc)


def prepare_edit(view: GameView, number: int, draft: markup.Draft) -> Prepared:
    """Tags that the post has ever had keep their rolls, in order. Only the others are planned."""
    post = own_post(view, number)
    view.texts.preload(first_text_id(act.event, act.tag) for act in post.acts)
    sources = {TagId(act.event, act.tag): view.spell(first_text_id(act.event, act.tag)) for act in post.acts}
    if len(post.earlier) + 1 >= MOST_REVISIONS:
        raise Refused(f"A post can have {MOST_REVISIONS} versions at most. Write a new post instead.")
    posted = Posted(
        key("thread", post.thread), post.id, post.thread, post.member, (), post.speaker, post.narrator
    )
    typed, whispered = partial(typed_text, view, post), {}
    if len(draft.segments) > 1 and len(post.revision.passages) > 1:
        whispered = earlier_whispers(post.revision, typed(), _earlier(view, post))
    prepared = _prepare(view, posted, draft, EarlierTags(sources.items(), typed), whispered, typed)
    if (added := len(prepared.planner.lines)) and len(post.acts) + added > MOST_TAGS_EVER:
        raise Refused(f"A post keeps every tag it ever had, up to {MOST_TAGS_EVER}. Put these in a new post.")
    return prepared.voicing(post.npc)


def own_post(view: GameView, number: int) -> Post:
    """A post that the visitor may edit."""
    view.require_player()
    post = find_post(view, number)
    if post.imported:
        raise Forbidden("An imported post can be deleted, but not edited.")
    if post.member != view.reader.member or post.overdue:
        raise Forbidden("Only its author can edit a post.")
    if post.deleted_by:
        raise Refused("This post is deleted, so it can't be edited.")
    _require_open(view, post.thread)
    return post


def _earlier(view: GameView, post: Post) -> markup.Earlier:
    segments = read_event(view.con, view.head, post.revision.event).all(Segment)
    tags = [view.spell(first_text_id(*slot)) for slot in post.revision.slots]
    return markup.Earlier({segment.number: segment.source for segment in segments}, tags)


def _prepare(
    view: GameView,
    posted: Posted,
    draft: markup.Draft,
    earlier_tags: EarlierTags,
    whispered: dict[frozenset[str], Whispered],
    before: Callable[[], str] = str,
) -> Prepared:
    audiences, writing = (
        [posted.to],
        {"speaker": posted.speaker, "thread": posted.thread, "post": posted.post},
    )
    require_links_meant(view, draft, before, view.sender(**writing, audience=posted.to))
    for whisper in draft.segments[1:]:
        with _pointing_at(whisper):
            earlier = whispered.get(addressees(whisper.to))
            to = earlier.to if earlier else whisper_audience(view, whisper.to)
            if not (earlier and whisper.source in earlier.sources):
                require_listeners_in(view, posted.thread, to)
            audiences.append(both(posted.to, to))
    tags = PostTags(view, draft, earlier_tags)
    for found in draft.tags:
        narrower = {"secret": key("member", posted.member), "blind": GMS}.get(found.secrecy, posted.to)
        sender = view.sender(
            **writing,
            audience=both(audiences[found.segment], narrower),
            blind=found.secrecy == "blind",
            overdue=posted.overdue,
        )
        with _pointing_at(found):
            tags.add(found, sender)
    slots, draft = tuple(tags.slots), tags.draft
    segments = [
        Segment(both(to, key("post", posted.post)), number, segment.source)
        for number, (to, segment) in enumerate(zip(audiences, draft.segments, strict=True))
    ]
    links = any("[[" in segment.source for segment in segments)
    posted = replace(posted, slots=slots, whispers=len(segments) - 1, links=links)
    return Prepared(posted, segments, tags.planner, draft)


def _require_open(view: GameView, thread: int) -> None:
    if view.is_shut_out_of(view.thread(thread).id):
        raise Refused("This thread is closed. A GM can reopen it.")


@contextmanager
def _pointing_at(place: markup.FoundTag | markup.DraftSegment) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise place.refuse(refusal) from None


@cache
def _verbs(system: str) -> frozenset[str]:
    return frozenset(SYSTEMS[system].verbs)
