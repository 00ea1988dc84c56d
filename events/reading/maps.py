"""A thread's map as its reader sees it, now or as a post left it."""

from collections.abc import Iterator
from typing import NamedTuple

from events.errors import Missing
from events.game.reader import as_written_at
from events.log.event import Event
from events.log.parts import Facts, position_of
from events.reading.pictures import has_picture
from events.reading.threads import find_post
from events.store.log import find_closing, read_event
from events.store.states import state_at
from events.view import GameView
from rules.state import Table
from rules.table.maps.facts import MAP_FACTS
from rules.table.maps.fog import Fog, either_fog
from rules.table.maps.grid import Square
from rules.table.maps.showing import ShownMap, shown_map
from rules.table.maps.state import MAPS, Backdrop, thread_readers
from rules.views import Fighter


class Trail(NamedTuple):
    character: int
    size: int
    start: Square
    end: Square


class SeenMap(NamedTuple):
    thread: int
    post: int
    """0 for the map as it is now."""
    shown: ShownMap
    backdrop: Backdrop | None
    """None too where the picture is erased, or older than what the reader may read."""
    blanked: Fog
    """The squares that are cut out of the picture for this reader."""
    fighters: dict[int, Fighter]
    trails: list[Trail]


def first_mapped_post(view: GameView, thread: int) -> int:
    """The position from which the thread has had a map, or 0."""
    return position_of(min(MAPS.peek(view.state.table, thread_readers(thread)).maps, default=0))


def map_now(view: GameView, thread: int) -> SeenMap:
    view.thread(thread)
    return _seen(view, thread, 0, view.state.table, view.state.table, [])


def map_after(view: GameView, number: int) -> SeenMap:
    """After the post, or after its last edit that changed the map. The view needs the story."""
    post = find_post(view, number)
    events = [read_event(view.con, view.head, at) for at in sorted({act.event for act in post.acts})]
    events = [event for event in events if any(_changes_map(view, part) for part in event.all(Facts))]
    trails: list[tuple[int, Trail]] = []
    state = None
    for event in events:
        state = state_at(view.con, view.head, event.position, state)
        trails += _trails(view, post.thread, event, state.table)
    at = events[-1].position if events else post.id
    state = state_at(view.con, view.head, at + 1, state)
    # Wounds wait for the dice, but tokens mustn't: someone else may have moved meanwhile.
    settled = state_at(view.con, view.head, (find_closing(view.con, view.id, at) or at) + 1, state)
    return _seen(view, post.thread, post.id, state.table, settled.table, trails)


def _seen(
    view: GameView, thread: int, post: int, table: Table, settled: Table, trails: list[tuple[int, Trail]]
) -> SeenMap:
    view.preload_names()
    if (shown := shown_map(view.scene(table=table), thread)) is None:
        raise Missing
    backdrop, readers = shown.backdrop, thread_readers(thread)
    if backdrop and not (
        view.reader.sees(as_written_at(backdrop.picture, readers)) and has_picture(view, backdrop.picture)
    ):
        backdrop = None
    # What the GM has covered since stays covered, or an old post would undo that.
    today = MAPS.peek(view.state.table, readers).maps[shown.id].fog
    blanked = b"" if view.reader.gm else either_fog(shown.fog, today)
    fighters = view.system.fighters(view.scene(table=settled), thread, [t.character for t in shown.tokens])
    return SeenMap(
        thread, post, shown, backdrop, blanked, fighters, [trail for on, trail in trails if on == shown.id]
    )


def _changes_map(view: GameView, part: Facts) -> bool:
    return view.reader.sees(part.to) and any(isinstance(fact, MAP_FACTS) for fact in part.facts)


def _trails(view: GameView, thread: int, event: Event, table: Table) -> Iterator[tuple[int, Trail]]:
    """From the `table` before, with their maps. A move shows only to a reader who saw both of its ends."""
    before = shown_map(view.scene(table=table), thread)
    for tag in dict.fromkeys(part.tag for part in event.all(Facts)):
        for part in (part for part in event.all(Facts) if part.tag == tag):
            for fact in part.facts:
                table = fact.evolve(table, part.to)
        after = shown_map(view.scene(table=table), thread)
        if before and after and before.id == after.id:
            was = {token.character: token.at for token in before.tokens}
            for token in after.tokens:
                if (start := was.get(token.character, token.at)) != token.at:
                    yield after.id, Trail(token.character, token.size, start, token.at)
        before = after
