"""Checks that what an event names exists, so that no made-up log can be imported to break pages."""

import re

from msgspec.structs import replace

from events.audit.findings import Wrong
from events.game.changes import BannerSet, MemberSeated, Narrowed, OptionsSet, SpeechColourSet, ThreadSet
from events.game.pages import PageSet
from events.game.state import Game, Member, Thread
from events.log.event import Event
from events.log.parts import Posted, Segment, Texts, position_of
from rules.audience import GMS, both, key
from rules.state import Table
from rules.texts import NO_TEXT, TextId

READERS = re.compile(r"table|gms|member:[0-9]{1,9}(\|member:[0-9]{1,9})*")
LISTENERS = re.compile(r"table|member:[0-9]{1,9}(\|(gms|(member|character):[0-9]{1,9}))*")


def check_change(position: int, game: Game, table: Table, change: object) -> None:
    by = game.members.get(getattr(change, "by", 0))
    gm = bool(by and by.role == "gm")
    if type(change) is MemberSeated:
        seat = change.member
        if not 1 <= seat.id <= len(game.members) + 1 or not re.fullmatch("[0-9a-z]{0,64}", seat.account):
            raise Wrong(position, "it seats a member that no site would.")
        was = game.members.get(seat.id)
        if not (gm or change.by == seat.id or (was and was.role == seat.role)):
            raise Wrong(position, "a role is given by neither its member nor a GM.")
    elif type(change) is ThreadSet:
        thread = change.thread
        imported = game.thread_imports.get(thread.id)
        is_new = thread.id == position or (imported and imported.finished and imported.thread == thread.id)
        if not (is_new or thread.id in game.threads) or not READERS.fullmatch(thread.readers):
            raise Wrong(position, "it changes a thread that was never opened, or has no such readers.")
        if not by or not _may_set(by, game.threads.get(thread.id), thread):
            raise Wrong(position, "its thread is changed by someone who couldn't do that.")
    elif type(change) is OptionsSet and change.by and not gm:
        raise Wrong(position, "the game's options are set by someone who isn't a GM.")
    elif type(change) is BannerSet and change.picture and not (gm and change.picture == position):
        raise Wrong(position, "the game's banner is set by someone who isn't a GM, or isn't its picture.")
    elif type(change) is SpeechColourSet:
        character = table.characters.get(change.character)
        if not (by and character and (gm or character.player == by.id)):
            raise Wrong(position, "a speech colour is set by neither its character's player nor a GM.")
    elif type(change) is Narrowed and change.readers != GMS and not LISTENERS.fullmatch(change.readers):
        raise Wrong(position, "it leaves a text to readers that no whisper has.")


def _may_set(by: Member, old: Thread | None, new: Thread) -> bool:
    """A player may rename or move their own thread, and any post may resume one."""
    if old is None:
        return new.member == by.id
    if by.role == "gm":
        return new.member == old.member
    if old.member == by.id:
        old = replace(old, title=new.title, section=new.section)
    return new == replace(old, resumed=new.resumed)


def check_texts(game: Game, event: Event, *, whole: bool) -> None:
    """Whatever has a name keeps it, or takes one from this event. `whole` has no gaps."""
    named: list[tuple[TextId, TextId]] = []
    for part in event.parts:
        match part:
            case MemberSeated(member=seat):
                named.append((seat.name, game.members[seat.id].name if seat.id in game.members else NO_TEXT))
            case ThreadSet(thread=new):
                named.append((new.title, game.threads[new.id].title if new.id in game.threads else NO_TEXT))
            case PageSet(page=page):
                named.append((page.title, game.pages[page.id].title if page.id in game.pages else NO_TEXT))
            case OptionsSet(options=options):
                named += (options.name, game.options.name), (options.about, game.options.about)
    given = {new for new, old in named if new not in (old, NO_TEXT)}
    held = {text for part in event.all(Texts) for text in part.texts}
    if any(position_of(text) != event.position for text in given) or (whole and named and given != held):
        raise Wrong(event.position, "its names aren't those of its texts.")


def check_post(game: Game, event: Event, at: int) -> None:
    """`at` is the index of the part that says whose post it is. The segments follow it."""
    posted = event.parts[at]
    if type(posted) is not Posted:
        return
    if posted.member not in game.members or posted.thread not in game.threads:
        raise Wrong(event.position, "its post has no such author or thread.")
    if not 0 < posted.post <= event.position or not 0 <= posted.whispers < len(event.parts) - at - 1:
        raise Wrong(event.position, "it revises no such post, or lacks a whisper.")
    text, opening = event.parts[at - 1], event.parts[at + 1]
    if (
        posted.to != key("thread", posted.thread)
        or (text and text.to != key("member", posted.member))
        or (opening and opening.to != both(posted.to, key("post", posted.post)))
    ):
        raise Wrong(event.position, "its text is for another author, thread or post.")
    for number, part in enumerate(event.parts[at + 1 :]):
        if part and (part.number if type(part) is Segment else -1) != (
            number if number <= posted.whispers else -1
        ):
            raise Wrong(event.position, "its segments are out of order.")
