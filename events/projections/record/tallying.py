"""Counts the faces that each member has drawn."""

import sqlalchemy as sa
from msgspec import json
from sqlalchemy import bindparam as given

from events.log.parts import Thrown
from events.projections.builds import Batch, RowsByTable
from events.projections.record.tables import tallies
from events.store.queries import Query
from rules.audience import Audience, key

MOST_SIDES = 100
"""Larger dice are too rare, and have too many faces, to tell anything by."""

Tally = dict[int, dict[int, int]]
decode_tally = json.Decoder(Tally).decode
_SAVED = Query(sa.select(tallies.c.faces).where(*(each == given(each.name) for each in tallies.primary_key)))


class Tallying:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._tallies: dict[tuple[int, Audience], Tally] = {}

    def add(self, member: int, thread: int, thrown: Thrown) -> None:
        # A thread's open rolls share a row. A sealed one has an audience that no other roll has.
        in_thread = key("thread", thread)
        shared = "&" not in thrown.to and thrown.to.startswith(f"{in_thread}|")
        audience = in_thread if shared else thrown.to
        if (member, audience) not in self._tallies:
            self._tallies[member, audience] = self._saved(member, audience) if shared else {}
        tally = self._tallies[member, audience]
        for sides, face in thrown.drawn:
            if 2 <= sides <= MOST_SIDES:
                faces = tally.setdefault(sides, {})
                faces[face] = faces.get(face, 0) + 1

    def rows(self) -> RowsByTable:
        return {
            tallies: [
                {"member": member, "audience": audience, "faces": json.encode(tally)}
                for (member, audience), tally in self._tallies.items()
                if tally
            ]
        }

    def _saved(self, member: int, audience: Audience) -> Tally:
        whose = {"build": self._batch.build, "member": member, "audience": audience}
        return decode_tally(_SAVED.scalar(self._batch.con, whose) or b"{}")
