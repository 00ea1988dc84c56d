"""Runs the rules again, and compares what they decide with what the log says that they did."""

from msgspec import json

from events.audit.findings import MOST_LISTED, Report, Wrong
from events.audit.gaps import Gaps
from events.audit.knowledge import Decide, reads_only_known
from events.game.codec import Codec
from events.log.parts import Facts, Part, Planned

FIRST_REVISION = 1


class Decisions:
    def __init__(self, codec: Codec, gaps: Gaps, report: Report) -> None:
        self._codec, self._gaps, self._report = codec, gaps, report
        self.table = codec.start.table
        self.partial = False
        """Some fact so far may have been withheld."""
        self._broken = False
        self._revision = FIRST_REVISION

    @property
    def current(self) -> bool:
        """Whether the log has come to the revision of the rules that this release has."""
        return self._revision == self._codec.system.revision

    def revise(self, position: int, revision: int) -> None:
        if revision < self._revision:
            raise Wrong(position, f"its rules go back from revision {self._revision} to {revision}.")
        if revision > self._codec.system.revision:
            raise Wrong(position, f"its rules, revision {revision}, are newer than this release of Rollbook.")
        self._revision = revision

    def judge(
        self, position: int, logged: list[Part], decide: Decide, *, hidden: bool, sure: bool = True
    ) -> bool:
        """Folds one tag's parts, and says whether the rules give them again.

        `hidden` says that the event may withhold some, and `sure` that all but the table is known.
        """
        try:
            after, decided = decide(self.table)
            if decided == logged:
                self.table = after
                self._report.decisions += 1
                return True
            decided = [self._codec.part(json.encode(part)) for part in decided]
            allowed = True
        except Exception:
            decided, allowed = [], False
        held = {part.to for part in logged}
        if allowed and logged == [part for part in decided if not hidden or part.to in held]:
            self._report.decisions += 1
            if logged != decided and sure and self._knows(decide):
                for part in decided:
                    if part.to not in held:
                        self._gaps.owe(position, part.to)
        elif not (sure and self._knows(decide, for_plan=_other_plan(logged, decided))):
            self._report.undecidable += 1
        elif self.current:
            raise Wrong(position, _difference(logged, decided))
        else:
            self._report.superseded += 1
            if len(self._report.superseded_at) < MOST_LISTED:
                self._report.superseded_at.append(position)
        self._fold(position, logged)
        return False

    def accept(self, position: int, logged: list[Part]) -> None:
        """Folds the parts of a tag whose plan is withheld."""
        self._report.undecidable += 1
        self._fold(position, logged)

    def _knows(self, decide: Decide, *, for_plan: bool = False) -> bool:
        if not self.partial:
            return True
        return not self._broken and reads_only_known(self.table, decide, for_plan=for_plan)

    def _fold(self, position: int, logged: list[Part]) -> None:
        for fact in (fact for part in logged if isinstance(part, Facts) for fact in part.facts):
            try:
                self.table = fact.evolve(self.table)
            except Exception:
                if not self.partial:
                    raise Wrong(position, "one of its facts can't apply to the game as it stood.") from None
                self._broken = True


def _other_plan(logged: list[Part], decided: list[Part]) -> bool:
    return bool(decided) and type(decided[0]) is Planned and logged[0] != decided[0]


def _difference(logged: list[Part], decided: list[Part]) -> str:
    if not decided:
        return "the rules don't allow it."
    if logged[:1] == decided[:1]:
        return "its facts aren't those that the rules give."
    return "its plan or its outcome isn't what the rules give for that command and those dice."
