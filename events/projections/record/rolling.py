"""Records each roll number, the signs that make one worth a look, and the tally of faces."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import json
from msgspec.structs import replace
from sqlalchemy import bindparam as given

from events.game.changes import PostDeleted
from events.game.protocol import Closing, Declaration, WitnessSought
from events.game.replay import Replayed
from events.game.rolls import rolls_numbered
from events.log.parts import Posted, Thrown
from events.projections.acts import Act, close_acts, declared_acts
from events.projections.builds import Batch, RowsByTable
from events.projections.mismatches import Mismatches
from events.projections.record.tables import RollOutcome, Sign, rolls, signs
from events.projections.record.tallying import Tallying
from events.store.log import find_declaration
from events.store.queries import Query
from rules.audience import TABLE, Audience, both, key
from rules.state import Table

REPEAT_WITHIN = LATE_AFTER = 3600

decode_act = json.Decoder(Act).decode

_CAUSE = ("event", "post", "thread", "member", "time")
_SAVED = sa.select(rolls.c.number, rolls.c.act, *rolls.c[_CAUSE]).where(rolls.c.build == given("build"))
# To put these in order, SQLite would read all of the game's rolls.
_OF_POST = Query(_SAVED.where(rolls.c.post == given("post")))
_BEFORE = Query(
    _SAVED.where(rolls.c.member == given("member"), rolls.c.number < given("number"))
    .order_by(rolls.c.number.desc())
    .limit(1)
)


class _Roll(NamedTuple):
    cause: dict[str, int]
    act: Act


class Rolling:
    def __init__(self, batch: Batch, cause_of: Callable[[int], dict[str, int]]) -> None:
        self._con, self._build, self._cause_of = batch.con, batch.build, cause_of
        self._game = batch.head.id
        self._first = batch.steps[0].event.position if batch.steps else 0
        self._rolls: dict[int, _Roll] = {}
        self._numbers: dict[int, list[int]] = defaultdict(list)
        """Those that each member has declared in this batch, in order."""
        self._signs: dict[tuple[int, Sign], tuple[Audience, int]] = {}
        self._position, self._mismatches = self._first, Mismatches(batch)
        self._tallying = Tallying(batch)

    def apply(self, step: Replayed) -> None:
        self._position = step.event.position
        for part in step.event.parts:
            if isinstance(part, Declaration):
                self._declare(step)
            elif isinstance(part, Closing):
                self._close(part.declaration, step)
            elif isinstance(part, WitnessSought):
                for number in self._declared_at(part.declaration):
                    self._sign(number, "passed-on", TABLE)
            elif isinstance(part, PostDeleted):
                self._mark_post(part.post, step.event.position, "deleted")
            elif isinstance(part, Posted) and part.post != step.event.position:
                self._mark_post(part.post, step.event.position, "edited")
        for to, _, entry in step.told:
            if entry.overrules and entry.override:
                self._sign(entry.overrules, "overruled", to)
            # A ruling on a strike bears on its other rolls too, such as the damage of what was a miss.
            about = entry.overrules if entry.rescore else entry.revisits
            if about and (at := find_declaration(self._con, self._game, about)):
                for number, roll in self._declared_at(at).items():
                    if roll.act.covers(about):
                        roll.act.hear(to, entry, self._position)
                        self._rolls[number] = roll

    def rows(self) -> RowsByTable:
        return {
            rolls: [
                {**cause, "number": number, "trust": act.trust, "actor": act.actor}
                | {"outcome": outcome_of(act), "act": json.encode(act)}
                for number, (cause, act) in self._rolls.items()
            ],
            signs: [
                {"number": number, "sign": sign, "audience": to, "position": position}
                for (number, sign), (to, position) in self._signs.items()
            ],
            **self._tallying.rows(),
        }

    def _sign(self, number: int, sign: Sign, to: Audience) -> None:
        self._signs[number, sign] = to, self._position

    def _declare(self, step: Replayed) -> None:
        cause = self._cause_of(step.event.position)
        for act in declared_acts(step, self._mismatches):
            for number in range(act.number, act.number + act.numbers):
                self._rolls[number] = _Roll(cause, replace(act, told=list(act.told)))
                self._numbers[cause["member"]].append(number)
                if mismatched := act.mismatches_of(number):
                    self._sign(number, "typed", mismatched[0].audience)
                if cause["post"] != cause["event"]:
                    self._sign(number, "added", key("thread", cause["thread"]))

    def _close(self, declared: int, step: Replayed) -> None:
        cause, closed = self._cause_of(declared), self._declared_at(declared)
        pending = step.game_before.pending.get(declared)
        late = pending and not pending.witnessed and step.event.time - cause["time"] > LATE_AFTER
        self._rolls |= closed
        close_acts([roll.act for roll in closed.values()], step)
        earlier = self._before(min(closed), cause["member"])
        for number, (_, act) in closed.items():
            act.rolls = rolls_numbered(act.rolls, act.number, act.numbers, number)
            if late and act.status == "done":
                self._sign(number, "late", TABLE)
            if act.status == "void":
                self._sign(number, "void", TABLE)
            elif earlier and _repeats(_Roll(cause, act), earlier, step.after.table):
                self._sign(number, "repeated", both(act.dice_to, earlier.act.dice_to))
        for thrown in step.event.all(Thrown):
            self._tallying.add(cause["member"], cause["thread"], thrown)

    def _declared_at(self, position: int) -> dict[int, _Roll]:
        of_post = self._of_post(self._cause_of(position)["post"])
        return {number: roll for number, roll in of_post.items() if roll.act.event == position}

    def _mark_post(self, post: int, position: int, sign: Sign) -> None:
        for number, (cause, act) in self._of_post(post).items():
            if act.event < position:
                self._sign(number, sign, key("thread", cause["thread"]))

    def _of_post(self, post: int) -> dict[int, _Roll]:
        found = self._saved(_OF_POST, post=post) if post < self._first else {}
        for number, roll in reversed(self._rolls.items()):
            if roll.cause["post"] == post:
                found[number] = roll
            elif post >= self._first and self._first <= roll.act.event < post:
                break
        return found

    def _before(self, number: int, member: int) -> _Roll | None:
        """The member's own roll before `number`."""
        mine = self._numbers[member]
        latest = mine[at - 1] if (at := bisect_left(mine, number)) else 0
        if latest:
            return self._rolls[latest]
        saved = self._saved(_BEFORE, member=member, number=number)
        return next((self._rolls.get(n, roll) for n, roll in saved.items()), None)

    def _saved(self, query: Query, **values: int) -> dict[int, _Roll]:
        return {
            number: _Roll(dict(zip(_CAUSE, cause, strict=True)), decode_act(act))
            for number, act, *cause in query.all(self._con, {"build": self._build, **values})
        }


def outcome_of(act: Act) -> RollOutcome:
    """Of an act that holds one number's rolls."""
    if act.status != "done":
        return act.status
    if not act.rolls:
        return "refused"
    return "rolled" if act.rolls[0].passed is None else "passed" if act.rolls[0].passed else "failed"


def _repeats(roll: _Roll, earlier: _Roll, table: Table) -> bool:
    """The same dice for the same character and thread, soon after, and not as a turn in a conflict."""
    return (
        roll.cause["time"] - earlier.cause["time"] <= REPEAT_WITHIN
        and (roll.cause["thread"], roll.act.actor) == (earlier.cause["thread"], earlier.act.actor)
        and bool({each.formula for each in roll.act.rolls} & {each.formula for each in earlier.act.rolls})
        and not any(entry.conflict or entry.overrules for _, entry in roll.act.told)
        and not _strikes_in_a_fight(roll, table)
    )


def _strikes_in_a_fight(roll: _Roll, table: Table) -> bool:
    """A mob's attack has no one actor."""
    return any(entry.verdict for _, entry in roll.act.told) and any(
        wait.thread == roll.cause["thread"] and roll.act.actor in (0, *wait.present)
        for wait in table.system.waits(table)
    )
