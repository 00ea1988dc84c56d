"""Runs the rules again, and compares what they decide with what the log says that they did."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import json
from msgspec.structs import astuple

from events.audit.findings import Report, Wrong
from events.game.codec import Codec
from events.game.deciding import TagRun, moves_in
from events.log.parts import Facts, Part, Planned, Thrown
from events.upgrades import REFUSED, differences, early_differences, errata_for, first_revision
from rules.audience import Audience
from rules.moves import Fact
from rules.refusal import Refused
from rules.roll import Roll
from rules.state import Sight, Table, Withheld

Decide = Callable[[TagRun], object]
End = Literal["whole", "stopped", "refused"]
"""How a run of the rules ended. It stops where they read something that is withheld."""

_NOT_ALLOWED = "the rules don't allow it."
_START_DIFFERS = "its plan or its outcome isn't what the rules give for that command and those dice."
_CANNOT_APPLY = "one of its facts can't apply to the game as it stood."
_FACTS_DIFFER = "its facts aren't those that the rules give."


class Case(NamedTuple):
    """One tag's parts in one event, and the table before them."""

    position: int
    time: int
    logged: list[Part]
    planned: Planned
    table: Table


class Finding(NamedTuple):
    fault: str = ""
    whole: bool = False
    """Otherwise the rules stopped at something withheld."""
    ran: bool = False
    """They ran to the end, if only by taking a search to have missed nothing."""
    errata: tuple[str, ...] = ()
    after: Table | None = None
    """The table as the log leaves it, if that is known already."""


class Decisions:
    """Holds the reader's table, in which every partition is whole or missing."""

    def __init__(self, codec: Codec, sees: Callable[[Audience], bool] | None, report: Report) -> None:
        """Without `sees`, the log is whole."""
        self._system, self._report = codec.system, report
        self.table = codec.start.table.seen_with(Sight(sees, hopeful=True) if sees else None)
        self.revision, self._first_modern = 1, first_revision(codec.system)

    def holds(self, audience: Audience) -> bool:
        return not self.table.sight or self.table.sight.sees(audience)

    @property
    def is_past(self) -> bool:
        """The log has yet to reach today's revision of the rules."""
        return self.revision < self._system.revision

    def is_modern(self, revision: int) -> bool:
        """Whether rules of that revision write today's kinds of part."""
        return revision >= self._first_modern

    def revise(self, position: int, revision: int) -> None:
        if revision < self.revision:
            raise Wrong(position, f"its rules go back from revision {self.revision} to {revision}.")
        if revision > self._system.revision:
            raise Wrong(position, f"its rules, revision {revision}, are newer than this release of Rollbook.")
        self.revision = revision

    def note_versions(self, position: int, parts: Iterable[Part], claimed: int | None = None) -> None:
        """`claimed` is the revision that the event's declaration or result gives."""
        if claimed is not None:
            self.revise(position, claimed)
        for part in parts:
            if part.outdated and self.is_modern(self.revision):
                raise Wrong(position, "it goes back to an earlier release's kind of part.")
            if not part.outdated:
                own = part.revision if isinstance(part, Planned) else max(self.revision, self._first_modern)
                if not self.is_modern(own) or claimed not in (None, own):
                    raise Wrong(position, "its parts aren't those of the rules' revision that it claims.")
                self.revise(position, own)

    def judge(
        self, position: int, time: int, logged: list[Part], planned: Planned, decide: Decide
    ) -> Finding:
        """Folds one tag's parts. Raises `Wrong` unless the rules give them again, as far as they can run."""
        verdict = self.verdict(Case(position, time, logged, planned, self.table), decide)
        if verdict.fault:
            raise Wrong(position, verdict.fault)
        for erratum in verdict.errata:
            self._report.need(erratum, position)
        if verdict.whole:
            self._report.decisions += not verdict.errata
            self.table = verdict.after or _folded(self.table, position, logged)
        else:
            self.accept(position, logged, planned.sender.member)
        return verdict

    def verdict(self, case: Case, decide: Decide) -> Finding:
        """Changes nothing."""
        _, time, _, planned, before = case
        verdict, ran = Finding(_NOT_ALLOWED), False
        # Most searches miss nothing, so the first try takes that for granted.
        for sight in dict.fromkeys((before.sight, before.sight and before.sight._replace(hopeful=False))):
            run = TagRun(before.seen_with(sight), planned.tag, planned.sender, time)
            if end := _run(decide, run):
                ran |= end == "whole"
                decided = [part for part in run.parts if self.holds(part.to)]
                verdict = self._compare(case, end, decided, run.table.seen_with(before.sight))
                if not verdict.fault:
                    return verdict._replace(whole=end != "stopped", ran=ran)
        return verdict

    def _compare(self, case: Case, end: End, decided: list[Part], after: Table) -> Finding:
        """Today's parts must be the very same. Older ones must come to the same, but for errata."""
        position, _, logged, planned, before = case
        modern = self.is_modern(self.revision)
        if modern and end == "stopped" and _begins_with(logged, decided):
            return Finding()
        if modern and end == "whole" and (decided == logged or json.encode(decided) == json.encode(logged)):
            return Finding(after=after)
        if not self.is_past:
            wrong = _FACTS_DIFFER if logged[:1] == decided[:1] else _START_DIFFERS
            return Finding(_NOT_ALLOWED if end == "refused" else wrong)
        tables = [before, *_folding(before, position, logged)]
        if end == "refused":
            found = {REFUSED} | differences(logged, [], tables[-1], before)
        elif end == "whole":
            found = differences(logged, decided, tables[-1], after)
        else:
            found = early_differences(logged, decided, tables, after)
        errata = self.errata_for(planned, found)
        if errata or not (found or modern):
            return Finding(errata=errata, after=tables[-1])
        what = ", ".join(sorted(found)) or "its parts"
        return Finding(
            f"it differs from the rules in {what}, and no erratum to revision {self.revision} allows that."
        )

    def errata_for(self, planned: Planned, found: set[str]) -> tuple[str, ...]:
        """None, unless they account for all that was `found` to differ."""
        return errata_for(self._system.key, self.revision, planned.kinds, found)

    def accept(self, position: int, logged: list[Part], member: int = 0) -> None:
        """Folds the parts of a tag whose cause is withheld, on `member`'s word."""
        facts = [
            fact for part in logged if isinstance(part, Facts) and not part.outdated for fact in part.facts
        ]
        if not all(move.allows(fact) for move, _ in moves_in(logged).values() for fact in facts):
            raise Wrong(position, "its facts aren't those of its plan.")
        tables = [self.table, *_folding(self.table, position, logged)]
        if not all(map(_follows, facts, tables)):
            raise Wrong(position, "one of its facts doesn't add up.")
        self._report.undecidable += 1
        self._report.trust("sealed", member, position)
        self.table = tables[-1]

    def follow(self, position: int, logged: Iterable[Part]) -> None:
        """Folds parts that another audit judges."""
        try:
            for part in logged:
                for fact in part.facts if isinstance(part, Facts) else ():
                    self.table = fact.evolve(self.table, part.to)
        except Exception:
            raise Wrong(position, _CANNOT_APPLY) from None

    def fold(self, position: int, facts: Facts) -> None:
        self.table = _folded(self.table, position, [facts])


def _run(decide: Decide, run: TagRun) -> End | None:
    """None if the rules failed."""
    try:
        decide(run)
    except Withheld:
        return "stopped"
    except Refused:
        return "refused"
    except Exception:
        return None
    return "whole"


def _follows(fact: Fact, before: Table) -> bool:
    """True too where that rests on something withheld, since its event is listed either way."""
    try:
        return fact.follows(before.seen_with(before.sight and before.sight._replace(hopeful=False)))
    except Withheld:
        return True
    except Exception:
        return False


def _folding(table: Table, position: int, logged: list[Part]) -> Iterator[Table]:
    """The table after each fact."""
    try:
        for part in logged:
            for fact in part.facts if isinstance(part, Facts) else ():
                if not fact.fits(table, part.to):
                    raise ValueError("no command leads to it")
                yield (table := fact.evolve(table, part.to))
    except Exception:
        raise Wrong(position, _CANNOT_APPLY) from None


def _folded(table: Table, position: int, logged: list[Part]) -> Table:
    return [table, *_folding(table, position, logged)][-1]


def _begins_with(logged: list[Part], decided: list[Part]) -> bool:
    """Whether the log has all that the rules decided before they read something that is withheld."""
    for part in decided:
        if isinstance(part, Facts):
            ours, theirs = (_facts_for(part.to, parts) for parts in (decided, logged))
            same = json.encode(theirs[: len(ours)]) == json.encode(ours)
        elif isinstance(part, Thrown):
            same = isinstance(logged[0], Thrown) and goes_on_from(logged[0], part)
        else:
            same = json.encode(part) in map(json.encode, logged)
        if not same:
            return False
    return True


def _facts_for(to: Audience, parts: list[Part]) -> list[Fact]:
    return [fact for part in parts if isinstance(part, Facts) and part.to == to for fact in part.facts]


def goes_on_from(logged: Thrown, decided: Thrown) -> bool:
    """What was withheld may have called for more dice, as a tie does."""
    if logged.to != decided.to or logged.drawn[: len(decided.drawn)] != decided.drawn:
        return False
    if logged.drawn == decided.drawn:
        return not decided.rolls or json.encode(logged.rolls) == json.encode(decided.rolls)
    return len(logged.rolls) >= len(decided.rolls) and all(map(_extends, logged.rolls, decided.rolls))


def _extends(logged: Roll, decided: Roll) -> bool:
    return type(logged) is type(decided) and all(
        (theirs[: len(ours)] if isinstance(ours, tuple) else theirs) == ours
        for theirs, ours in zip(astuple(logged), astuple(decided), strict=True)
    )
