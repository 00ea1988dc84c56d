"""Opens and changes threads."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from events.errors import Forbidden
from events.game.changes import ThreadSet
from events.game.state import Thread, ThreadSection
from events.view import GameView
from events.writing.clashes import Value, Values, changes, in_words
from events.writing.limits import line
from events.writing.writer import Writer, command
from rules.audience import GMS, TABLE, Audience, key
from rules.refusal import Refused

MOST_THREADS = 2000
LONGEST_TITLE = 150
_NOT_YOURS = "You can rename or move a thread that you opened. Other changes are for a GM."
_LABELS = {"title": "Title", "readers": "Who can read it", "section": "Section"}


@command
def open_thread(
    writer: Writer, title: str, readers: Sequence[int] | None = None, section: ThreadSection = "story"
) -> None:
    """`readers` makes it private to those members, its author and the GMs."""
    writer.require_player()
    thread = new_thread(writer, writer.position, title, readers, section)
    writer.append("change", ThreadSet(key("thread", thread.id), thread.member, thread))


def new_thread(
    writer: Writer, number: int, title: str, readers: Sequence[int] | None, section: ThreadSection = "story"
) -> Thread:
    """For the next event to set."""
    audience = new_readers(writer, readers)
    named = writer.store_text(checked_title(title), key("thread", number))
    return Thread(number, named, writer.reader.member, audience, section=section)


def new_readers(view: GameView, readers: Sequence[int] | None) -> Audience:
    """Refuses if the game has no room for a new thread."""
    if len(view.state.game.threads) == MOST_THREADS:
        raise Refused(f"A game can have {MOST_THREADS:,} threads at most.")
    if readers is None:
        return TABLE
    return audience_of(view, readers if view.reader.gm else [view.reader.member, *readers])


def checked_title(title: str) -> str:
    return line(title, "A thread's title", LONGEST_TITLE)


@command
def change_thread(
    writer: Writer,
    number: int,
    title: str | None = None,
    pinned: bool | None = None,
    closed: bool | None = None,
    readers: Sequence[int] | None = None,
    private: bool | None = None,
    version: str = "",
    section: ThreadSection | None = None,
) -> None:
    """Changes what is given. A thread's author may rename it or move it; the rest is for GMs."""
    before, to, audience = require_keeper(writer, number), key("thread", number), None
    if private is False:
        audience = TABLE
    elif readers is not None or (private and before.readers == TABLE):
        audience = audience_of(writer, readers or ())
    shown = audience and audience_shown(writer, audience)
    given: Values = {"title": title, "pinned": pinned, "closed": closed, "readers": shown, "section": section}
    changed = changes(
        version, given, settings_of(writer, before), _LABELS, partial(audience_in_words, writer)
    )
    if not writer.reader.gm and changed.keys() - {"title", "section"}:
        raise Forbidden(_NOT_YOURS)
    if "title" in changed:
        changed["title"] = writer.store_text(checked_title(changed["title"]), to)
    if "readers" in changed:
        changed["readers"] = audience
    thread = replace(before, **changed)
    if thread != before:
        writer.append("change", ThreadSet(to, writer.reader.member, thread))


def settings_of(view: GameView, thread: Thread) -> Values:
    return {
        "title": view.title(thread),
        "pinned": thread.pinned,
        "closed": thread.closed,
        "readers": audience_shown(view, thread.readers),
        "section": thread.section,
    }


def resume(writer: Writer, number: int, post: int) -> None:
    """The first post since the game was made public shows guests the thread, from there on."""
    thread = writer.state.game.threads[number]
    if max(number, thread.resumed) < writer.state.game.options.public_from <= post:
        resumed = replace(thread, resumed=post)
        writer.append("change", ThreadSet(key("thread", number), writer.reader.member, resumed))


def require_keeper(view: GameView, number: int) -> Thread:
    """A thread that the visitor opened, or any for a GM."""
    thread = view.thread(number)
    view.require_player()
    if not view.reader.gm and thread.member != view.reader.member:
        raise Forbidden(_NOT_YOURS)
    return thread


def audience_of(view: GameView, members: Sequence[int]) -> Audience:
    if not set(members) <= view.state.game.members.keys():
        raise Refused("Those whom you choose must be members of the game.")
    return "|".join(key("member", member) for member in sorted(set(members))) or GMS


def audience_shown(view: GameView, readers: Audience) -> list[int] | bool:
    """True for everyone. GMs, and members who have left, have no box to tick."""
    seats = (m.id for m in view.state.game.members.values() if m.role in ("player", "spectator"))
    return readers == TABLE or [seat for seat in seats if key("member", seat) in readers.split("|")]


def audience_in_words(view: GameView, value: Value) -> str:
    if isinstance(value, list):
        return ", ".join([*map(view.member_name, value), "the GMs"])
    return "everyone" if value is True else in_words(value)
