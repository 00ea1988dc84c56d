"""Takes a log's events in order, and raises `Wrong` at the first that can't be accepted."""

from collections.abc import Callable, Iterable
from itertools import chain

from msgspec import json

from events.audit import protocol
from events.audit.authors import Authors
from events.audit.changes import check_change, check_post, check_texts
from events.audit.closings import Closings, OpenDeclaration
from events.audit.decisions import Decisions
from events.audit.findings import Report, Wrong
from events.audit.gaps import Gaps
from events.audit.imports import ImportChecks
from events.audit.origins import KeptCheckpoint, KeptCheckpoints, check_origin, check_signed
from events.audit.pages import PageEdits
from events.audit.past import PastRolls
from events.audit.plans import Plans
from events.audit.readings import Readings
from events.audit.seals import open_event
from events.audit.signatures import Signatures
from events.audit.tags import by_tag
from events.game.changes import Change, Erased, GameOpened, OriginStarted
from events.game.codec import Codec, codec_for
from events.game.protocol import (
    Declaration,
    NonceLogged,
    Result,
    Void,
    WitnessCommitted,
    WitnessSought,
    WitnessWaived,
)
from events.game.reader import Reader
from events.game.state import Game, State
from events.log.event import Event, Stored, read_header
from events.log.merkle import Tree
from events.log.parts import Facts
from rules.audience import Audience
from rules.registry import SYSTEMS


class Auditor:
    """With `sees`, the log is `member`'s view, as of its end. Without, it lacks only what was erased."""

    def __init__(
        self,
        first: Stored,
        *,
        member: int = 0,
        sees: Callable[[Audience], bool] | None = None,
        kept: Iterable[KeptCheckpoint] = (),
        judged: int = 0,
    ) -> None:
        """`first` is the log's first event, which is then fed like the rest.

        The first `judged` events have their seals, form and order checked, but not their tags, dice or
        members' signatures. The caller holds them to an audit that did, and adds its rulings to the report.
        """
        self._judged = judged
        self.id, self.codec = opening_of(first)
        self.tree, self.hashes = Tree(), b""
        self.game = Game()
        self.report = Report()
        self._whole, self._member = sees is None, member
        self._gaps = Gaps(whole=self._whole, member=member)
        self._decisions = Decisions(self.codec, sees, self.report)
        self._past = PastRolls(self.codec)
        self.readings = Readings(self.codec.system, self._past)
        self._plans = Plans(self._decisions, self.readings, self.report)
        self._closings = Closings(self.codec, self._decisions, self._past, self.report)
        self._authors = Authors()
        self._pages = PageEdits(whole=self._whole)
        self._imports = ImportChecks(whole=self._whole)
        self._signatures = Signatures(self.id, self.readings, self.report)
        self._kept = KeptCheckpoints(kept)
        self.open: dict[int, OpenDeclaration] = {}
        self._server_roll: int | None = None
        self._keys: set[bytes] = set()

    @property
    def state(self) -> State:
        return State(self.tree.size, self.game, self._decisions.table)

    def feed(self, stored: Stored) -> Event:
        event, shape = open_event(self.codec, self.id, self.tree, stored)
        position, first = event.position, event.parts[0]
        judging = position >= self._judged
        hidden = bool(shape.gaps) and self._gaps.note(event, shape)
        if self._server_roll is not None and not (
            type(first) is Result and first.declaration == self._server_roll
        ):
            raise Wrong(position, "it should be the result of the server roll before it.")
        tags = by_tag(self._decisions, event, shape.ruled)
        claimed = first.revision if isinstance(first, GameOpened | Declaration | Result) else None
        self._decisions.note_versions(position, (part for each in tags.values() for part in each), claimed)
        self.report.outdated += any(part and part.outdated for part in event.parts)
        self.readings.note(event)
        if type(first) is Result:
            declared = self._close(position, first.declaration)
            protocol.check_result(position, self.game.pending.get(first.declaration), first)
            if judging:
                self._closings.result(event, declared, first, tags)
        elif type(first) is Void:
            declared = self._close(position, first.declaration)
            protocol.check_void(
                position, self.game, first, not self._decisions.is_modern(self._decisions.revision)
            )
            if judging:
                self._closings.void(event, declared, first, tags)
        else:
            self._check_step(event, first, hidden)
            protocol.check_none_held(self.game, event, lambda at: self.open[at].event)
            if shape.posted:
                check_post(self.game, event, shape.posted)
            self._imports.feed(event, self.game, self._decisions.table)
            self._authors.feed(event, self.game, self._decisions.table)
            self._pages.feed(event, self.state)
            if not (shape.ruled or shape.posted):
                check_texts(self.game, event, whole=not shape.gaps)
            elif judging:
                self._plans.check(self.game, event, tags, hidden, bool(shape.posted))
        if not judging:
            self._decisions.follow(position, chain.from_iterable(tags.values()))
        self._signatures.feed(event, self.game, proving=judging)
        for index in shape.changes:
            if isinstance(part := event.parts[index], Facts):
                self._decisions.note_versions(position, [part])
                self._decisions.fold(position, part)
            elif isinstance(part, Change) and part.folds():
                check_change(position, self.game, self._decisions.table, part)
                try:
                    self.game = part.evolve(self.game)
                except Exception:
                    if self._whole:
                        raise Wrong(position, "it can't apply to the game as it stood.") from None
        self._past.note(event, shape, stored)
        self.tree, self.hashes = self.tree.add(event.leaf)
        if self.tree.size in self._kept.by_size:
            self._kept.check(self.tree)
        return event

    def finish(self, note: str) -> Report:
        """`note` is the checkpoint that the log ends with."""
        check_signed(note, self.game, self.tree, None)
        if self._server_roll is not None:
            raise Wrong(self._server_roll, "it is a server roll with no result.")
        self._kept.settle(self.tree.size, self._keys)
        reader = Reader(self.state, self._member)
        if reader.member != self._member or (reader.gm != self._whole and (self._member or not self._whole)):
            raise Wrong(None, "The archive's reader doesn't have the place in the game that it claims.")
        self._gaps.settle(reader)
        self._signatures.settle(self.game)
        report = self.report
        report.events, report.rolls = self.tree.size, self.game.rolls
        report.pending = sum(declared.numbers for declared in self.open.values())
        report.erased, report.withheld = self._gaps.erased, self._gaps.withheld
        return report

    def _check_step(self, event: Event, step: object, hidden: bool) -> None:
        position = event.position
        match step:
            case Declaration():
                protocol.check_declaration(self.game, event, step)
                self.open[position] = OpenDeclaration(event, step, hidden)
                if not (step.commitment or step.witnessed):
                    self._server_roll = position
            case NonceLogged():
                protocol.check_nonce(position, self.game.pending.get(step.declaration), step)
            case WitnessCommitted() | WitnessWaived():
                declared = self._declared(position, step.declaration)
                protocol.check_witness(position, self.game, declared.event, step)
                if isinstance(step, WitnessWaived) and not self.game.pending[step.declaration].commitment:
                    self._server_roll = step.declaration
            case WitnessSought():
                protocol.check_passing(position, self.game, step)
                if position >= self._judged:
                    self.report.trust("passed", step.by or step.member, position)
            case Erased():
                self._gaps.erase(position, step)
            case GameOpened():
                self._keys.add(step.key)
            case OriginStarted():
                check_origin(self.game, self.tree, step, self.report)
                self._keys.add(step.key)

    def _declared(self, position: int, declaration: int) -> OpenDeclaration:
        if declaration not in self.open:
            raise Wrong(position, f"event {declaration} isn't a declaration that is still open.")
        return self.open[declaration]

    def _close(self, position: int, declaration: int) -> OpenDeclaration:
        declared = self._declared(position, declaration)
        del self.open[declaration]
        self._server_roll = None
        return declared


def opening_of(first: Stored) -> tuple[str, Codec]:
    try:
        game = read_header(first.header).game
        sealed = first.parts[0] if first.parts else None
        system = json.decode(sealed.data if sealed else b"", type=GameOpened).system
    except (ValueError, RecursionError):
        raise Wrong(0, "it doesn't open a game.") from None
    if system not in SYSTEMS:
        raise Wrong(0, f"its rule system, {system[:40]!r}, isn't in this release of Rollbook.")
    return game, codec_for(system)
