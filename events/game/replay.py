"""Applies one event to the state, telling what each fact did."""

from typing import Any, NamedTuple

from events.errors import Unreadable
from events.game.changes import Change
from events.game.state import State
from events.log.event import Event
from events.log.parts import Facts
from rules.audience import Audience
from rules.moves import Entry


class Told(NamedTuple):
    to: Audience
    tag: int
    entry: Entry


class Replayed(NamedTuple):
    event: Event
    told: list[Told]
    after: State
    conflicts: dict[int, Any]
    """The table just after the event last told of each conflict, which it may since have forgotten."""


def replay(state: State, event: Event) -> Replayed:
    _, game, table = state
    told, conflicts = [], {}
    try:
        for part in event.parts:
            if isinstance(part, Facts):
                for fact in part.facts:
                    before, table = table, fact.evolve(table)
                    if entry := fact.tell(before, table):
                        told.append(Told(part.to, part.tag, entry))
                        if entry.conflict and entry.conflict in table.conflict_ids():
                            conflicts[entry.conflict] = table
            elif isinstance(part, Change) and part.folds():
                game = part.evolve(game)
    except Exception as error:
        raise Unreadable(event.position) from error
    return Replayed(event, told, State(event.position + 1, game, table), conflicts)
