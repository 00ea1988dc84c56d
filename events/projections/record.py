"""The record: rolls, character histories, the ledger and conflicts. Workers build it; it holds no prose."""

from typing import Any

import sqlalchemy as sa
from msgspec import json
from msgspec.structs import replace
from sqlalchemy import bindparam as given

from events.game.protocol import Closing
from events.game.replay import Replayed
from events.log.event import Event
from events.log.parts import Planned
from events.projections.acts import Act, close_acts, declared_acts, rolls_numbered
from events.projections.builds import Batch, Projection, Rows
from events.store.log import read_event
from events.store.states import code_stamp
from events.store.tables import column, metadata, where


def _cause() -> list[sa.Column[object]]:
    """Who did it, where and when. `post` and `thread` are 0 for what was done from a page."""
    numbers = [column(name, sa.Integer) for name in ("event", "post", "thread", "member")]
    return [*numbers, column("time", sa.BigInteger)]


rolls = sa.Table(
    "record_rolls",
    metadata,
    column("build", sa.Integer, key=True),
    column("number", sa.Integer, key=True),
    *_cause(),
    column("act", sa.LargeBinary),
    sa.Index(None, "build", "event"),
)
entries = sa.Table(
    "record_entries",
    metadata,
    column("build", sa.Integer, key=True),
    column("position", sa.Integer, key=True),
    column("line", sa.Integer, key=True),
    *_cause(),
    column("audience", sa.Text),
    column("character", sa.Integer),
    column("conflict", sa.Integer),
    column("overrules", sa.Integer),
    column("ledger", sa.Boolean),
    column("override", sa.Boolean),
    column("entry", sa.LargeBinary),
    sa.Index(None, "build", "character", "position", "line"),
    sa.Index(None, "build", "conflict", "position", "line"),
    sa.Index(None, "build", "overrules", **where("overrules > 0")),
)
conflicts = sa.Table(
    "record_conflicts",
    metadata,
    column("build", sa.Integer, key=True),
    column("id", sa.Integer, key=True),
    # The last event after which the conflict was still in the state, and that state.
    column("position", sa.Integer),
    column("state", sa.LargeBinary),
)

decode_act = json.Decoder(Act).decode
_DECLARED = sa.select(rolls).where(rolls.c.build == given("build"), rolls.c.event == given("event"))


class _Record:
    def __init__(self, batch: Batch) -> None:
        self._con, self._head, self._build, _ = batch
        self._causes: dict[int, dict[str, int]] = {}
        self._rolls: dict[int, dict[int, Act]] = {}
        self._entries: list[dict[str, Any]] = []
        self._conflicts: dict[int, Replayed] = {}

    def apply(self, step: Replayed) -> None:
        declared = step.event.position
        if closing := step.event.one(Closing):
            declared = closing.declaration
            self._close(declared, step)
        elif step.event.one(Planned):
            self._causes[declared] = _cause_of(step.event)
            self._rolls[declared] = {
                number: replace(act, told=list(act.told))
                for act in declared_acts(step)
                for number in range(act.number, act.number + act.numbers)
            }
        for line, (to, _, entry) in enumerate(step.told):
            self._entries.append(
                self._causes[declared]
                | {"position": step.event.position, "line": line, "audience": to, "entry": json.encode(entry)}
                | {"character": entry.character, "conflict": entry.conflict, "overrules": entry.overrules}
                | {"ledger": bool(entry.resource), "override": entry.override}
            )
            if entry.conflict and entry.conflict in step.after.table.conflict_ids():
                self._conflicts[entry.conflict] = step

    def rows(self) -> Rows:
        return {
            rolls: [
                self._causes[declared] | {"number": number, "act": json.encode(act)}
                for declared, acts in self._rolls.items()
                for number, act in acts.items()
            ],
            entries: self._entries,
            conflicts: [
                {"id": conflict, "position": step.event.position, "state": json.encode(step.after.table)}
                for conflict, step in self._conflicts.items()
            ],
        }

    def _close(self, declared: int, step: Replayed) -> None:
        if declared not in self._rolls:
            self._causes[declared] = _cause_of(read_event(self._con, self._head, declared))
            found = self._con.execute(_DECLARED, {"build": self._build, "event": declared})
            self._rolls[declared] = {row.number: decode_act(row.act) for row in found}
        close_acts(list(self._rolls[declared].values()), step)
        for number, act in self._rolls[declared].items():
            act.rolls = rolls_numbered(act.rolls, act.number, act.numbers, number)


def _cause_of(event: Event) -> dict[str, int]:
    call = event.all(Planned)[0].move.call
    return {
        "event": event.position,
        "post": call.post,
        "thread": call.thread,
        "member": call.member,
        "time": event.time,
    }


def _project(batch: Batch) -> Rows:
    record = _Record(batch)
    for step in batch.steps:
        record.apply(step)
    return record.rows()


RECORD = Projection("record", code_stamp, (rolls, entries, conflicts), _project)
