"""Firan's old types."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from msgspec.structs import replace

from events.upgrades.characters import effect_rolls
from events.upgrades.conflicts import TableUpgrader
from events.upgrades.stand_ins import NOTHING, Applied, Deferred
from events.upgrades.upgrader import Old, Place, Worded, last_text, modifiers_in, told
from rules.audience import Audience
from rules.decision import Decision
from rules.firan.contests.agreeing import Modify, NameStakes
from rules.firan.contests.agreement import (
    Modified,
    Proposed,
    RolledUnder,
    Ruled,
    StakesNamed,
    Withdrawn,
    agreement,
)
from rules.firan.contests.contest import Contest, ContestOutcome, Modifiers, Round, Stakes
from rules.firan.contests.dice import ContestDice
from rules.firan.contests.opening import OpenContest
from rules.firan.contests.rolling import RollInContest
from rules.firan.contests.terms import ContestTerms
from rules.firan.contests.ties import ThrowInContest, Tiebreak
from rules.firan.glossary import AT_RISK, ATTRIBUTE, DAMAGE_TO, HEALTH, REPUTATION, STEP_DOWN
from rules.firan.harm.injuries import INJURIES, Injury, InjuryChanged
from rules.firan.harm.resets import PayForReset
from rules.firan.harm.scores import BodyCondition
from rules.firan.rolls.bonus import SKILL_LIKE, Bonus
from rules.firan.rolls.unopposed import RollUnopposed, UnopposedDice
from rules.moves import Command, Fact, Step, Why
from rules.roll import Pool
from rules.state import Table
from rules.table.conflicts.conflict import Choice, Effect, Standing
from rules.table.conflicts.facts import Chose, ParticipantChanged
from rules.table.conflicts.state import CONFLICTS
from rules.table.resources.balance import BalanceChange, ResourceAccount
from rules.table.sheets.state import sheet_audience
from rules.table.sheets.traits import Traits
from rules.texts import NO_TEXT, texts_in

_INJURY = re.compile(r"Injury: (.*?)(?: \((\w+) -(\d+)\))?")
_ROUND = re.compile(
    r"(?:Round (?P<round>\d+): )?\{\d+\} wins"
    r"(?:, (?P<ours>-?\d+) to (?P<theirs>-?\d+)(?P<tie> after a tie)?)?"
    r"(?P<alone>, with no roll against them)?\.(?: As agreed: \{(?P<goal>\d+)\}\.)?"
    r"(?: \{\d+\} (?P<flee>gets away)\.| (?P<harmless>No harm is done)\.)?"
    r"(?: \{(?P<hurt>\d+)\} (?P<verb>takes|loses) (?P<harm>\d+) [\w ]+(?:, and is (?P<condition>[\w ]+))?\.)?"
    r"(?: \{(?P<bound>\d+)\} must obey: “\{(?P<imperative>\d+)\}”\.)? Narration: (?P<narrators>[^.]*)\."
)


def was_kept(choice: Choice) -> bool:
    """0.1.0 didn't record who opened a contest."""
    return not (isinstance(choice, Proposed) and choice.opening)


def _stakes(notes: Sequence[str]) -> Stakes:
    amount, permanent, *texts = notes or [""] * 4
    imperative, goal = (max(texts_in(each), default=NO_TEXT) for each in texts)
    fixed, dice = (int(amount), "") if amount.isdigit() else (None, amount)
    return Stakes(fixed, dice, bool(permanent), imperative, goal)


def _notes(traits: Iterable[list[Any]], kind: str = "stake") -> list[str]:
    return next((trait[3] for trait in traits if trait[0] == kind), [])


def _bonus(sources: list[list[Any]]) -> Bonus:
    attribute = next(name for kind, name, *_ in sources if kind == ATTRIBUTE)
    skill, kind = next(((name, kind) for kind, name, *_ in sources if kind in SKILL_LIKE), ("", ""))
    return Bonus(attribute, skill, kind, modifiers_in(sources))


def _injury(resource: str) -> Injury | None:
    """An Injury was counted by a resource that was named after it."""
    found = _INJURY.fullmatch(resource)
    return Injury(found[1], found[2] or HEALTH, int(found[3] or 0)) if found else None


def _healed(table: Table, holder: int, injury: Injury) -> InjuryChanged:
    held = INJURIES.of(table, sheet_audience(holder))
    return InjuryChanged(holder, next(roll for roll in held if held[roll] == injury), injury, void=True)


class _Heal(Command, frozen=True):
    """What an old void of a physical reset did to its Injury."""

    holder: int
    injury: Injury

    def plan(self, decision: Decision) -> None:
        decision.add(sheet_audience(self.holder), _healed(decision.table, self.holder, self.injury))


def _revised(number: int, change: Callable[[Table, Contest], Contest]) -> Applied:
    def apply(table: Table, to: Audience) -> Table:
        held = CONFLICTS.of(table, to)
        return CONFLICTS.put(table, to, {**held, number: change(table, held[number])})

    return Applied(apply)


def _outcome(table: Table, contest: Contest, text: str, was: ContestOutcome) -> ContestOutcome:
    """Only the sentence about a round was kept, in the names that its characters had then."""
    ids = {table.characters[one.character].name: one.character for one in contest.participants}

    def who(phrase: str) -> tuple[int, ...]:
        return tuple(ids[name] for name in texts_in(phrase))

    gone = tuple(each for each in was.gone if each not in contest.standing.owed)
    outcome = ContestOutcome(
        gone=gone, left=who(text.partition("It ends with")[2]), waits="wait for the GM" in text
    )
    if not (found := _ROUND.match(text)):
        return outcome
    said = found.groupdict("")
    number = {name: int(value) if value.lstrip("-").isdigit() else 0 for name, value in said.items()}
    last = Round(
        who(said["narrators"]),
        "flee" if said["flee"] else "harmless" if said["harmless"] else "attack",
        Stakes(permanent=said["verb"] == "loses", imperative=number["imperative"], goal=number["goal"]),
        opposed=not said["alone"],
        totals=(number["ours"], number["theirs"]) if said["ours"] else (),
        after_tie=bool(said["tie"]),
        target=ids.get(number["hurt"] or number["bound"], 0),
        harm=number["harm"],
        condition=BodyCondition(
            said["condition"].startswith(("dead", "shunned")), "incap" in said["condition"]
        ),
    )
    gone += last.narrators[:1] if said["flee"] else ()
    return replace(outcome, rounds=number["round"] or 1, last=last, gone=gone)


def _effects(was: Sequence[Effect], now: Sequence[Effect]) -> tuple[Effect, ...]:
    """One for each line of the ledger, which had only the difference that a ruling made."""
    more = Counter[tuple[int, str]]()
    for sign, effects in ((-1, was), (1, now)):
        for each in effects:
            more[each.holder, each.resource] += sign * each.amount
    return *was, *(Effect(*account, n, effect_rolls(*account, n)) for account, n in more.items() if n)


def _with_standing(worded: Worded, number: int, old: Old) -> Worded:
    """Completes a fact that sets a contest's standing, from the standing before it."""

    def apply(table: Table, to: Audience) -> Table:
        was = held.standing if (held := CONFLICTS.of(table, to).get(number)) else Standing()

        def completed(table: Table, contest: Contest) -> Contest:
            result = _outcome(table, contest, old["standing"].get("text", ""), was.result or ContestOutcome())
            effects = _effects(was.effects, contest.standing.effects)
            return replace(contest, standing=replace(contest.standing, effects=effects, result=result))

        return _revised(number, completed).evolve(worded.fact.evolve(table, to), to)

    return worded._replace(fact=Applied(apply))


class SystemUpgrader(TableUpgrader):
    def traits(self, old: Iterable[list[Any]]) -> Traits:
        return tuple(
            replace(each, kind=STEP_DOWN, id=each.id.removeprefix("for leaving "))
            if each.kind == REPUTATION
            else each
            for each in super().traits(old)
        )

    def pool(self, old: Old) -> Pool:
        if old["kind"] == "unopposed":
            return UnopposedDice()
        return ContestDice(intent=old["kind"], stakes=_stakes(_notes(old.get("details", ()))))

    def with_faces(self, pool: UnopposedDice | ContestDice, faces: tuple[tuple[int, ...], ...]) -> Pool:
        if isinstance(pool, UnopposedDice):
            return replace(pool, pairs=faces)
        return replace(pool, faces=faces[0] + faces[1], ties=sum(faces[2:], ()))

    def terms(self, old: Old) -> ContestTerms:
        ongoing = any(kind == "ongoing" for kind, *_ in old["terms"])
        return ContestTerms(AT_RISK.get(old["kind"].split()[0], ""), _stakes(_notes(old["terms"])), ongoing)

    def entrance(self, traits: list[list[Any]]) -> Modifiers | None:
        return Modifiers(given) if (given := modifiers_in(traits)) else None

    def choice(self, note: Old) -> Choice | None:
        match note["kind"], note.get("name"):
            case "proposed", "own stakes":
                return None
            case "proposed", name:
                # In 0.1.0 a proposal had no name, and could only be approved or end its contest.
                return Proposed(opening=name != "joining")
            case "withdrawn", _:
                return Withdrawn()
        return Ruled(ruling=note["kind"])

    def ending(self, text: str) -> Why:
        if found := re.match(r"(\{\d+\}) withdraws contest #(\d+)", text):
            return Why("contest-withdrawn", found[1], int(found[2]))
        return (
            Why("stakes-rejected", text=last_text(text))
            if text.startswith("The GM rejects")
            else super().ending(text)
        )

    def balance_change(self, old: Old, at: Place) -> BalanceChange:
        if old["why"] == "a reset" and old["resource"] in DAMAGE_TO.values():
            return BalanceChange("set", 0, rolls=(at.mark,))
        return super().balance_change(old, at)

    def fact_conflict_opened(self, old: Old, at: Place) -> Worded:
        return _with_standing(super().fact_conflict_opened(old, at), old["conflict"]["id"], old["conflict"])

    def fact_standing_changed(self, old: Old, at: Place) -> Worded:
        return _with_standing(super().fact_standing_changed(old, at), old["conflict"], old)

    def fact_exchange_closed(self, old: Old, at: Place) -> list[Worded | Fact]:
        closed, clock = super().fact_exchange_closed(old, at)
        return [_with_standing(cast(Worded, closed), old["conflict"], old), clock]

    def command_open_contest(self, old: Old) -> Command:
        asked = self.conflict(old["contest"])

        def given(table: Table) -> list[Command]:
            table.require_whole()  # Its number depended on the contests of every thread.
            return [OpenContest(0, asked.terms, asked.participants, asked.title)]

        return Deferred(given)

    def command_name_stakes(self, old: Old) -> Command:
        return NameStakes(old["contest"], old["character"], _stakes(_notes([old["stakes"]])))

    def command_modify(self, old: Old) -> Command:
        return Modify(old["contest"], old["character"], *modifiers_in([old["modifier"]]))

    def command_roll_unopposed(self, old: Old) -> Command:
        return RollUnopposed(old["character"], _bonus(old["sources"]), old["difficulty"], old.get("label", 0))

    def command_roll_in_contest(self, old: Old) -> Command:
        same = {name: old[name] for name in ("intent", "target", "label") if name in old}
        return RollInContest(old["contest"], old["character"], _bonus(old["sources"]), **same)

    def command_tiebreak(self, old: Old) -> Command:
        return Tiebreak(old["contest"], old["character"])

    def command_void_roll(self, old: Old) -> Command:
        refunds = old.get("refunds", ())
        void = super().command_void_roll(
            {**old, "refunds": [each for each in refunds if not _injury(each[1])]}
        )
        heals = [_Heal(holder, injury) for holder, resource, _ in refunds if (injury := _injury(resource))]
        return Deferred(lambda table: [void, *heals])

    def step_throw_in_contest(self, old: Old) -> Step:
        attempt = self.attempt(old["attempt"])
        return ThrowInContest(attempt.pool, attempt.label, attempt.audience)

    def step_pay_for_reset(self, old: Old) -> Step:
        injuries = (Injury(row.id, row.text(), row.value) for row in self.traits(old.get("injuries", ())))
        return PayForReset(old["character"], tuple(injuries), old.get("label", 0))

    def fact_participant_changed(self, old: Old, at: Place) -> Worded:
        """A participant's traits also held their own stakes, and the modifiers that the GM gave later."""
        number, text, one = old["conflict"], old["told"], self.participant(old["participant"])
        traits, who = old["participant"].get("traits", []), one.character

        def moved(table: Table, contest: Contest) -> Contest:
            entrance = (contest.participant(who) or one).entrance
            return ParticipantChanged(number, replace(one, entrance=entrance), "joins").after(contest)

        fact: Fact = _revised(number, moved)
        if text.startswith("If "):
            proposed = any(
                kind == "earlier stake" and notes != _notes(traits) for kind, _, _, notes, *_ in traits
            )
            fact = Chose(
                number, StakesNamed(character=who, stakes=_stakes(_notes(traits)), proposed=proposed)
            )
        elif text.endswith(" from now on."):
            fact = Chose(number, Modified(character=who, modifier=modifiers_in(traits)[-1]))
        return told(fact, text, who, number)

    def fact_roll_taken(self, old: Old, at: Place) -> Fact:
        rolled = Chose(old["conflict"], RolledUnder())
        return _revised(
            old["conflict"], lambda _, contest: rolled.after(contest) if agreement(contest).open else contest
        )

    def fact_score_told(self, old: Old, at: Place) -> Worded:
        return told(NOTHING, old["told"], old["character"])

    def fact_resource_changed(self, old: Old, at: Place) -> Worded:
        line = self.ledger_line(
            old, ResourceAccount(old["holder"], old["resource"]), self.balance_change(old, at)
        )
        if not (injury := _injury(old["resource"])):
            return line
        if old["change"] > 0:
            return line._replace(fact=InjuryChanged(old["holder"], at.mark, injury))
        return line._replace(
            fact=Applied(lambda table, to: _healed(table, old["holder"], injury).evolve(table, to))
        )
