"""Checks a result or a void against its declaration: the secrets, every die and the outcome."""

from functools import partial
from typing import Any, NamedTuple

from msgspec import json

from events.audit.decisions import Decisions
from events.audit.findings import Report, Wrong
from events.audit.gaps import Gaps
from events.audit.knowledge import stands_alone, starts_alone
from events.audit.plans import Tags
from events.game.codec import Codec
from events.game.protocol import Declaration, Result, Stake, Void
from events.log.event import Event
from events.log.hashing import commit_secret
from events.log.parts import Part, Planned, Thrown
from events.log.stream import Stream
from events.writing.results import forfeit_tag, resolve_tag, waiting
from rules import play
from rules.audience import key


class Declared(NamedTuple):
    event: Event
    declaration: Declaration
    hidden: bool
    """Some of its plans may be withheld."""

    @property
    def numbers(self) -> int:
        stakes = self.declaration.stakes
        return stakes[-1].number + stakes[-1].numbers - stakes[0].number


class Closings:
    def __init__(self, codec: Codec, decisions: Decisions, gaps: Gaps, report: Report) -> None:
        self._codec, self._decisions, self._gaps, self._report = codec, decisions, gaps, report

    def result(self, position: int, declared: Declared, result: Result, tags: Tags, hidden: bool) -> None:
        stakes = {stake.tag: (order, stake) for order, stake in enumerate(declared.declaration.stakes)}
        plans = self._plans(position, declared, tags)
        if result.witness:
            self._report.witnessed += declared.numbers
        elif not result.nonce:
            self._report.server += declared.numbers
        for tag in sorted({*stakes, *plans, *tags}) if declared.hidden else plans:
            logged, planned = tags.get(tag, []), plans.get(tag)
            order, stake = stakes.get(tag, (0, None))
            thrown = logged[0] if logged else None
            if type(thrown) is not Thrown:
                self._sealed(position, declared, planned, stake, hidden)
                self._decisions.accept(position, logged)
                continue
            if (thrown.secret and commit_secret(thrown.secret)) != (stake.commitment if stake else b""):
                raise Wrong(position, "its secret isn't the one that the host committed to.")
            dice = (thrown.secret, declared.event.leaf, order, result.nonce, result.witness_nonce)
            try:
                if planned is None:
                    self._decisions.accept(position, logged)
                    same = False
                else:
                    decide = partial(self._resolve, planned, dice, thrown.failed)
                    same = self._decisions.judge(position, logged, decide, hidden=hidden)
            except Wrong:
                _check_dice(position, thrown, Stream(*dice))
                raise
            if not same:
                _check_dice(position, thrown, Stream(*dice))
                if planned and not thrown.failed:
                    self._check_rolls(position, planned, thrown, Stream(*dice))
            self._report.derived += stake.numbers if stake else 0

    def void(self, position: int, declared: Declared, void: Void, tags: Tags, hidden: bool) -> None:
        plans = self._plans(position, declared, tags)
        for tag in sorted({*plans, *tags}):
            logged = tags.get(tag, [])
            if tag in plans:
                self._decisions.judge(position, logged, partial(forfeit_tag, plans[tag]), hidden=hidden)
            else:
                self._decisions.accept(position, logged)
        self._report.void += declared.numbers
        self._report.suspect += declared.numbers * void.suspect

    def _plans(self, position: int, declared: Declared, tags: Tags) -> dict[int, Planned[Any]]:
        plans = {planned.tag: planned for planned in waiting(declared.event)}
        if not declared.hidden and not tags.keys() <= plans.keys():
            raise Wrong(position, "it settles a tag that wasn't declared.")
        return plans

    def _resolve(
        self, planned: Planned[Any], dice: tuple[bytes, bytes, int, bytes, bytes], failed: bool, table: Any
    ) -> tuple[Any, list[Part]]:
        return resolve_tag(planned, table, dice[0], Stream(*dice), self._codec if failed else None)

    def _check_rolls(self, position: int, planned: Planned[Any], thrown: Thrown, dice: Stream) -> None:
        """What follows from the step and the dice alone holds whatever else is hidden."""
        whole = stands_alone(planned.move.step)
        if not (self._decisions.current and (whole or starts_alone(planned.move.step))):
            return
        try:
            rolls = play.resolve(self._codec.start.table, planned.move, dice)[1].rolls
        except Exception:
            raise Wrong(position, "the rules can't roll what its plan says.") from None
        if whole:
            same = json.encode(rolls) == json.encode(thrown.rolls) and tuple(dice.drawn) == thrown.drawn
        else:
            same = [(r.value, r.faces[:1]) for r in rolls] == [(r.value, r.faces[:1]) for r in thrown.rolls]
        if not same:
            raise Wrong(position, "its outcome isn't what the rules give for that plan and those dice.")

    def _sealed(
        self,
        position: int,
        declared: Declared,
        planned: Planned[Any] | None,
        stake: Stake | None,
        hidden: bool,
    ) -> None:
        if not hidden and (planned or stake):
            raise Wrong(position, "it lacks the dice of a tag that was declared.")
        if planned:
            self._gaps.owe(position, planned.dice_to)
        if stake:
            self._report.sealed += stake.numbers
            self._gaps.owe(position, key("roll", stake.number))


def _check_dice(position: int, thrown: Thrown, stream: Stream) -> None:
    for sides, face in thrown.drawn:
        if not 1 <= sides <= 2**32 or stream.draw(sides) != face:
            raise Wrong(position, "its dice aren't those that its secret and nonces give.")
    shown = [face for roll in thrown.rolls for face in roll.faces]
    if shown != [face for _, face in thrown.drawn[: len(shown)]]:
        raise Wrong(position, "its rolls show other dice than were drawn.")
