"""Runs one tag through the rules, and lays out its parts. The writer and the auditor both do it here."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from events.game.protocol import Declaration
from events.game.reader import Reader
from events.game.state import Game, State
from events.log.event import Event
from events.log.parts import Facts, Part, Planned, Sourced, Thrown
from events.log.stream import Stream
from rules import play
from rules.audience import GMS, Audience
from rules.decision import Decision, Deferral
from rules.moves import Command, Fact, Move, Sender
from rules.state import Table

SEALED_FACT_PARTS = 4


class TagRun:
    """`parts` gives all that has been decided, even after the rules have raised."""

    def __init__(self, table: Table, tag: int, sender: Sender, time: int = 0) -> None:
        self._tag, self._sender, self._time = tag, sender, time
        self._decision = Decision(table, sender, time)
        self._head: list[Part] = []
        self._batches: list[tuple[Audience, list[Fact]]] = []
        self._thrown: Callable[[], Thrown] | None = None
        self.declared: play.Declared | None = None

    @property
    def table(self) -> Table:
        return self._decision.table

    @property
    def parts(self) -> list[Part]:
        batches = [*self._batches, *self._decision.batches.items()]
        head = [self._thrown()] if self._thrown else self._head
        return [*head, *(Facts(to, self._tag, tuple(facts), self._sender.member) for to, facts in batches)]

    def declare(self, command: Command, game: Game, revision: int = 0) -> play.Declared:
        """An auditor gives the `revision` that the log claims."""

        def public(table: Table, audience: Audience) -> bool:
            return Reader.onlooker(State(0, game, table)).sees(audience)

        self.declared = made = play.plan(self._decision, command, public)
        _, _, sources, step, rolls, actor = made.move
        revision = revision or self.table.system.revision
        planned: Planned = Planned(
            made.tag_audience, self._tag, revision, self._sender, made.dice_audience, step, rolls, actor
        )
        planned = replace(planned, outlines=step.outlines()) if step else planned
        # A sealed tag always has both parts, so that counting them tells nothing.
        if made.sealed or made.command_audience != made.tag_audience:
            self._head = [planned, Sourced(made.command_audience, self._tag, command, sources)]
        else:
            self._head = [replace(planned, command=command, sources=sources)]
        self._decision.react()
        self._finish()
        return made

    def resolve_at_once(self, move: Move) -> None:
        """For a step that no roll comes before. It can still be refused."""
        play.resolve_at_once(self._decision, move)
        self._finish()

    def resolve(self, planned: Planned, secret: bytes, dice: Stream, deferral: Deferral | None) -> None:
        # With `self` in it, the function would keep the dice in memory until the next full collection.
        tag, rolls, self._decision.deferral = self._tag, self._decision.rolls, deferral
        lapsed: play.Lapse = ""
        self._thrown = lambda: Thrown(planned.dice_to, tag, secret, tuple(dice.drawn), tuple(rolls), lapsed)
        lapsed = play.resolve(self._decision, planned.move, dice)
        self._finish()

    def forfeit(self, planned: Planned) -> None:
        play.forfeit(self._decision, planned.move)
        self._finish()

    def _finish(self) -> None:
        self._batches += self._decision.finish().items()
        self._decision = Decision(self.table, self._sender, self._time)


def padding(tag: int, parts: Iterable[Part]) -> list[Part]:
    """For a sealed tag, so that counting an event's seals tells nothing of what the tag did."""
    return [Facts(GMS, tag)] * (SEALED_FACT_PARTS - sum(isinstance(part, Facts) for part in parts))


def waiting(declared: Event) -> list[Planned]:
    """The tags that a declaration leaves for its result: those with a step, from the first that rolls."""
    first = declared.all(Declaration)[0].stakes[0].tag
    return [each for each in declared.all(Planned) if each.tag >= first and (each.rolls or each.step)]


def deferral_of(declared: Event) -> Deferral | None:
    """None for an earlier release's declaration, whose effects count from when its dice fell."""
    if any(planned.outdated for planned in declared.all(Planned)):
        return None
    last = declared.all(Declaration)[0].stakes[-1]
    facts = tuple(fact for part in declared.all(Facts) for fact in part.facts)
    return Deferral(last.number + last.numbers - 1, facts)


def moves_in(parts: Iterable[Part | None]) -> dict[int, tuple[Move, Audience]]:
    """Each tag's move, with its command if that is held, and the command's audience."""
    moves: dict[int, tuple[Move, Audience]] = {}
    for part in parts:
        if isinstance(part, Planned):
            moves[part.tag] = part.move, part.to
        elif isinstance(part, Sourced) and part.tag in moves:
            moves[part.tag] = moves[part.tag][0]._replace(command=part.command, sources=part.sources), part.to
    return moves
