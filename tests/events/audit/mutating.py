"""Changes each number of an archive in turn, seals the event again, and has the audit go on from before it.

The log is cut after the changed event, as if the forger played on honestly from there. So no change fails
merely because it spoils the dice of later rolls.
"""

import copy
import json
from array import array
from io import BytesIO
from typing import NamedTuple

import msgspec

from events.archive.lines import Archive
from events.archive.verify import final_sight
from events.audit.auditor import Auditor
from events.audit.findings import Report, Wrong
from events.log.event import Sealed, Stored, read_header
from events.log.hashing import seal
from events.log.merkle import leaf_hash
from rules.table.resources.balance import BALANCES
from rules.table.sheets.state import SHEETS


class Mutation(NamedTuple):
    position: int
    index: int
    kind: str
    """Of the part, without its version."""
    path: tuple
    names: str
    """The path in words, with the kind of each fact, step or command on the way."""
    fails: bool
    listed: bool
    changes_a_sheet: bool
    """It passed, and left a sheet or a balance other than the honest event does."""

    @property
    def is_die(self):
        return self.kind == "dice" and not {"drawn", "throws", "faces"}.isdisjoint(self.path)


def mutations(archive, chosen=lambda: True, *, withhold=False):
    """With `withhold`, the plans behind the changed part are left out too."""
    opened = Archive(BytesIO(archive))
    log = list(opened.events())
    auditor = Auditor(log[0], member=opened.opening.reader, sees=final_sight(Archive(BytesIO(archive))))
    before = []
    for position, stored in enumerate(log):
        before.append(_fork(auditor))
        auditor.feed(stored)
        parts = {index: json.loads(part.data) for index, part in enumerate(stored.parts) if part}
        start = parts.get(0, {}).get("declaration", position) if withhold else position
        for index, part in parts.items():
            kind = part["part"].partition("/")[0]
            for path, names in numbers_in(part) if not withhold or kind in ("dice", "facts") else ():
                if chosen():
                    events = [*log[start:position], changed(stored, index, path)]
                    if withhold:
                        events[0] = _without_plans(events[0], part["tag"])
                    events += _signatures(log[position + 1 : position + 2], events[-1])
                    found = _audit(before[start], events, position, honest=auditor)
                    yield Mutation(position, index, kind, path, names, *found)


def changed(stored, index, path):
    salt, data = stored.parts[index]
    holder = part = json.loads(data)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] += 1
    parts, header = [*stored.parts], read_header(stored.header)
    parts[index] = Sealed(salt, msgspec.json.encode(part))
    seals = (*header.seals[:index], seal(*parts[index]), *header.seals[index + 1 :])
    return Stored(msgspec.json.encode(msgspec.structs.replace(header, seals=seals)), parts)


def numbers_in(value, path=(), names=""):
    if type(value) is int:
        yield path, names
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from numbers_in(each, (*path, index), names)
    elif isinstance(value, dict):
        kind = next((v for v in list(value.values())[:1] if isinstance(v, str) and "/" in v), "")
        for name, each in value.items():
            yield from numbers_in(each, (*path, name), f"{names} {kind}.{name}")


def _without_plans(stored, tag):
    def hidden(part):
        return part["part"].startswith(("plan/", "sources/")) and part["tag"] == tag

    return Stored(stored.header, [p and (None if hidden(json.loads(p.data)) else p) for p in stored.parts])


def _signatures(following, forged):
    """The next event, if members sign in it. The forger can chain it on, but can't sign for them."""
    for header, parts in following:
        if parts[0] and json.loads(parts[0].data)["part"] == "signed/1":
            chained = msgspec.structs.replace(read_header(header), previous=leaf_hash(forged.header))
            yield Stored(msgspec.json.encode(chained), parts)


def _audit(start, events, position, honest):
    auditor = _fork(start)
    try:
        for stored in events:
            auditor.feed(stored)
    except Wrong:
        return True, False, False
    lists = [*(each.events for each in auditor.report.trusted), *auditor.report.errata.values()]
    return False, any(position in each for each in lists), _sheets(auditor) != _sheets(honest)


def _sheets(auditor):
    table = auditor.state.table
    balances = {
        (to, name): each.now for to, held in BALANCES.held(table).items() for name, each in held.items()
    }
    return balances, SHEETS.held(table)


def _fork(value, forked=None):
    """A copy of an auditor, with an empty report. What it holds of the game is never changed in place."""
    forked = {} if forked is None else forked
    if id(value) not in forked:
        if isinstance(value, Report):
            forked[id(value)] = Report()
        elif type(value).__module__.startswith("events.audit"):
            forked[id(value)] = twin = copy.copy(value)
            vars(twin).update({name: _fork(each, forked) for name, each in vars(value).items()})
        else:
            return copy.copy(value) if isinstance(value, dict | list | set | bytearray | array) else value
    return forked[id(value)]
