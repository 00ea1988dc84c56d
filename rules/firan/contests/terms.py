"""The kinds of contest."""

from collections.abc import Iterable, Iterator

from rules.decision import Decision
from rules.firan.contests.agreement import refuse_if_imposed
from rules.firan.contests.contest import ROLLING, TIED, Contest, Modifiers, Stakes
from rules.firan.contests.judging import judge, track
from rules.firan.contests.offers import roll_asks
from rules.firan.contests.rolling import RollInContest, read_roll
from rules.firan.contests.ties import Tiebreak, read_tiebreak
from rules.firan.contests.wording import status_worded, terms_worded
from rules.firan.glossary import HEALTH, REPUTATION
from rules.firan.harm.scores import alive
from rules.firan.rolls.bonus import read_modifier
from rules.moves import Command
from rules.offer import Ask
from rules.refusal import Refused
from rules.state import Table
from rules.table.conflicts.conflict import Standing, Track
from rules.table.conflicts.joining import Flee
from rules.table.conflicts.terms import Terms
from rules.table.conflicts.waiting import ConflictWait
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.table.turns.wait import Wait
from rules.texts import Phrase


class ContestTerms(Terms, frozen=True, tag="contest/1"):
    at_risk: str = ""
    """Reputation in a social contest, Health in a physical one, and otherwise nothing."""
    stakes: Stakes = Stakes()
    """For whoever names none of their own."""
    ongoing: bool = False

    @property
    def kind(self) -> str:
        return {REPUTATION: "social contest", HEALTH: "physical contest"}.get(self.at_risk, "contest")

    @property
    def has_consequence(self) -> bool:
        return False

    def judge(self, table: Table, conflict: Contest) -> Standing:
        return judge(table, conflict)

    def read_entrance(self, reader: TagReader, character: int) -> Modifiers | None:
        given = []
        while reader.signed:
            given.append(read_modifier(reader))
        return Modifiers(tuple(given)) if given else None

    def admit(
        self, decision: Decision, conflict: Contest, character: int, asked: Modifiers | None
    ) -> Modifiers | None:
        if asked and not decision.sender.gm:
            raise Refused("A modifier for the whole contest is the GM's to give. Add your own to your roll.")
        if decision.sender.gm or decision.table.characters[character].shown:
            alive(decision.table, character)
        return asked

    def may_join(self, conflict: Contest) -> bool:
        return conflict.running and conflict.standing.stage == ROLLING

    def wait(self, table: Table, conflict: Contest) -> Wait:
        return ContestWait.of(table, conflict, {"roll": read_roll, "tiebreak": read_tiebreak}, "round")

    def private_tracks(self, table: Table, conflict: Contest, character: int) -> Iterable[Track]:
        return [track(table, character, self.at_risk)] if self.at_risk else []

    def track_moved(self, track: Track, was: int) -> Phrase:
        return f"{track.now:,} {track.name}, {'up' if track.now > was else 'down'} from {was:,}"

    def words(self, table: Table, conflict: Contest) -> Phrase:
        return terms_worded(table, conflict)

    def status(self, table: Table, conflict: Contest) -> Phrase:
        return status_worded(table, conflict)


class ContestWait(ConflictWait):
    def check_order(self, reader: TagReader, command: Command) -> None:
        super().check_order(reader, command)
        if isinstance(command, Flee):
            refuse_if_imposed(self.conflict, reader.sender)
        elif (
            isinstance(command, RollInContest)
            and command.target
            and not self.conflict.side_of(command.target)
        ):
            raise Refused(f"{reader.table.name(command.target)} isn't in {self.name}.")

    def order_offers(self, menu: Menu, character: int) -> Iterator[tuple[Phrase, tuple[str | Ask, ...]]]:
        intent = [_INTENT] if self.conflict.terms.at_risk else []
        yield "Leave a standing order", ("roll", *roll_asks(menu, self.conflict, character), *intent)

    def unordered(self, reader: TagReader, character: int) -> Command | None:
        """A tiebreak leaves nothing to choose."""
        return Tiebreak(self.card, character) if self.conflict.standing.stage == TIED else None


_INTENT = Ask("INTENT", "Intent", ("harmless", "flee"), optional=True, hint="Otherwise you mean harm.")
