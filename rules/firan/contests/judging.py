"""How a contest stands.

A hidden sheet is read only where the standing turns on it, so that a player's audit can judge the rest.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from rules.firan.contests.agreement import needs_the_gm
from rules.firan.contests.contest import (
    DECIDED,
    ROLLING,
    TIED,
    Contest,
    ContestOutcome,
    Fitness,
    Round,
    is_opposed,
    outcome_of,
    present,
)
from rules.firan.contests.ranking import Ranking, effect_of, rank, round_of
from rules.firan.glossary import HEALTH, REPUTATION
from rules.firan.harm.scores import Balances, BodyCondition, stamina
from rules.state import Table, Withheld
from rules.table.conflicts.conflict import Effect, Standing, Track
from rules.table.conflicts.settling import balance_then, balance_with
from rules.table.conflicts.state import actions_in


def judge(table: Table, contest: Contest) -> Standing:
    """A ruling reopens a contest only if it would have gone on at the time, whoever has recovered since."""
    old = contest.standing
    if contest.closings and (old.decided or old.stage == TIED):
        clock = contest.closings[-1 if old.decided else contest.turns[-1] - 1]
        if (then := Judge(table, contest, clock).standing()).decided:
            return then
    return Judge(table, contest).standing()


def track(table: Table, character: int, at_risk: str, balances: Balances | None = None) -> Track:
    """The damage that a character can still take."""
    now = stamina(table, character, at_risk, balances)
    return Track(character, f"{at_risk} left", max(0, now.score - now.damage), max(0, now.score))


class Judge:
    def __init__(self, table: Table, contest: Contest, clock: int = 0) -> None:
        """With a `clock`, it takes everyone's damage and losses as they were then."""
        self._table, self._contest, self._terms, self._clock = table, contest, contest.terms, clock
        self._actions = [a for a in actions_in(table, contest, dropped=True) if a.dropped != "lapsed"]
        self._rolled = {each.character for each in self._actions if each.dropped != "void"}
        self._hidden: dict[int, Fitness] = {}

    def rankings(self) -> list[Ranking]:
        """A void roll is made again, but undoes a round of an ongoing contest that was settled with it."""
        contest, found = self._contest, []
        if not self._terms.ongoing:
            rolls = [each for each in self._actions if not each.dropped and contest.has(each.character)]
            return [rank(contest, rolls)] if rolls and is_opposed(contest) and not self._yet_to_roll() else []
        for exchange, together in groupby(self._actions, lambda each: each.exchange):
            latest = {each.character: each for each in together}.values()
            void = {each.character for each in latest if each.dropped == "void"}
            rolls = [each for each in latest if not each.dropped]
            if rolls and not any(o.character in void and o.present(exchange) for o in contest.participants):
                found.append(rank(contest, rolls))
        return found

    def standing(self) -> Standing:
        table, contest, at_risk = self._table, self._contest, self._terms.at_risk
        rankings = self.rankings()
        rounds = [(each, round_of(contest, each)) for each in rankings if not each.tied]
        effects = tuple(effect_of(contest, ranking, played) for ranking, played in rounds if played.harm)
        last = self._felt(rounds[-1][1], effects) if rounds else None
        gone = tuple(played.narrators[0] for _, played in rounds if played.intent == "flee")
        outcome = ContestOutcome(self._number_of(rounds[-1][0]) if rounds else 0, last, gone)
        if tied := next((each.tied for each in rankings if each.tied), None):
            standing = Standing(TIED, tuple(each.character for each in tied), one_acts=True, result=outcome)
        elif self._terms.ongoing:
            standing = self._round_after_round(outcome, effects)
        elif is_opposed(contest) and (owed := self._yet_to_roll()):
            standing = self._rolling(owed, outcome)
        else:
            winner = contest.side_of(last.narrators[0]) if last else 0
            standing = Standing(DECIDED, decided=True, winner=winner, result=outcome)
        shown = (who for who in present(contest) if at_risk and table.characters[who].shown)
        tracks = tuple(track(table, who, at_risk, self._balances(effects)) for who in shown)
        return replace(standing, tracks=tracks, effects=effects)

    def _number_of(self, ranking: Ranking) -> int:
        """A round that counts for nothing keeps its number, so that no ruling renumbers the later ones."""
        exchange = ranking.order[0].roll.exchange
        played = {each.exchange for each in self._actions if each.exchange <= exchange}
        return len(played) if self._terms.ongoing else 1

    def _rolling(self, owed: tuple[int, ...], outcome: ContestOutcome) -> Standing[ContestOutcome]:
        npcs = tuple(who for who in present(self._contest) if not self._table.characters[who].player)
        answered = not self._rolled.union(owed).isdisjoint(npcs)
        if waits := needs_the_gm(self._table, self._contest, answered):
            # Where someone has rolled already, owing nobody would settle it without the GM.
            owed = () if not self._contest.acted else owed if answered else owed + npcs
        return Standing(ROLLING, owed, result=replace(outcome, waits=waits, hidden=(*self._hidden.items(),)))

    def _yet_to_roll(self) -> tuple[int, ...]:
        """Someone who is incapacitated owes no roll, and so loses. This contest's own harm is left out."""
        others = (who for who in present(self._contest) if who not in self._rolled)
        return tuple(who for who in others if self._fitness(who, ()) != "down")

    def _round_after_round(
        self, outcome: ContestOutcome, effects: Sequence[Effect]
    ) -> Standing[ContestOutcome]:
        """A side is out once each of its members has left or is incapacitated."""
        fitness = {c: self._fitness(c, effects) for c in present(self._contest) if c not in outcome.gone}
        left = tuple(who for who in fitness if fitness[who] == "fit")
        outcome = replace(outcome, left=left)
        if len(sides := set(map(self._contest.side_of, left))) > 1:
            return self._rolling(tuple(who for who in fitness if fitness[who] != "down"), outcome)
        return Standing(DECIDED, decided=True, winner=max(sides, default=0), result=outcome)

    def _felt(self, played: Round, effects: Sequence[Effect]) -> Round:
        """After one roll each, a hidden target's condition is left to `tell_hidden_condition`."""
        table, last = self._table, outcome_of(self._contest).last
        if not played.harm or not (self._terms.ongoing or table.characters[played.target].shown):
            return played
        if last and not self._harm_changes(played.target, effects):
            return replace(
                played, condition=last.condition if last.target == played.target else BodyCondition()
            )
        now = stamina(table, played.target, self._terms.at_risk, self._balances(effects))
        return replace(played, condition=now.condition)

    def _fitness(self, who: int, effects: Sequence[Effect]) -> Fitness:
        character = self._table.characters[who]
        feud = self._terms.ongoing and self._terms.at_risk == REPUTATION
        if character.status != "active":
            return "down"
        try:
            left = partial(stamina, self._table, who, balances=self._balances(effects))
            silenced = feud and left(REPUTATION).condition.incapacitated
            fitness: Fitness = "down" if left(HEALTH).condition else "silenced" if silenced else "fit"
        except Withheld:
            # Every change to a sheet settles its contests, so the standing holds until this one harms them.
            known = dict(outcome_of(self._contest).hidden)
            if who not in known or self._harm_changes(who, effects):
                raise
            fitness = known[who]
        if not character.shown:
            self._hidden[who] = fitness
        return fitness

    def _harm_changes(self, who: int, effects: Sequence[Effect]) -> bool:
        return any(each.holder == who for each in {*effects} ^ {*self._contest.standing.effects})

    def _balances(self, effects: Sequence[Effect]) -> Balances:
        if self._clock:
            return partial(balance_then, self._table, self._contest, effects, clock=self._clock)
        return partial(balance_with, self._table, self._contest, effects)
