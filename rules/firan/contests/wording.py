"""What a contest's card says."""

from collections.abc import Iterator

from rules.firan.contests.agreement import agreement, modifiers_of
from rules.firan.contests.contest import TIED, Contest, Round, is_opposed, outcome_of, present
from rules.firan.contests.stakes import harm_named, stakes_worded
from rules.firan.rolls.bonus import working
from rules.state import Table
from rules.texts import Phrase, say
from rules.wording import listed


def terms_worded(table: Table, contest: Contest) -> Phrase:
    terms, agreed = contest.terms, agreement(contest)
    sentences = [
        "It goes on round after round, until one side is left." if terms.ongoing else "One roll each."
    ]
    # Stakes that everyone has replaced are nobody's.
    if (shared := stakes_worded(terms.at_risk, terms.stakes)) and any(
        one.character not in agreed.own for one in contest.present
    ):
        sentences.append(f"At stake: {shared}.")
    for who in present(contest):
        if who in agreed.own:
            sentences.append(
                f"If {table.name(who)} wins: {stakes_worded(terms.at_risk, agreed.own[who]) or 'no harm'}."
            )
        sentences += (f"{table.name(who)}: {working([each])}." for each in modifiers_of(contest, who))
    return " ".join([*sentences, *["Imposed by the GM."] * (agreed.ruling == "imposed")])


def status_worded(table: Table, contest: Contest) -> Phrase:
    outcome, ongoing = outcome_of(contest), contest.terms.ongoing
    if outcome.waits:
        return "The stakes wait for the GM's approval."
    if contest.standing.stage == TIED:
        return "The lead is tied."
    told = " ".join(_narrated(table, contest.terms.at_risk, outcome.last)) if outcome.last else ""
    told = f"Round {outcome.rounds}: {told}" if told and ongoing else told
    if not contest.standing.decided:
        return told or ("Rolling accepts the stakes." if ongoing or contest.exchange == 1 else "")
    if ongoing:
        return f"{told} It ends with {listed(map(table.name, outcome.left)) or 'nobody'} standing.".strip()
    if not is_opposed(contest):
        return "The stakes are declined, so nothing is won or lost."
    return told or "Nobody has a roll that counts, so nobody wins."


def _narrated(table: Table, at_risk: str, played: Round) -> Iterator[Phrase]:
    winner, loser, stakes = table.name(played.narrators[0]), table.name(played.target), played.stakes
    by = ", {} to {}".format(*played.totals) + " after a tie" * played.after_tie if played.totals else ""
    yield f"{winner} wins{by if played.opposed else ', with no roll against them'}."
    if stakes.goal:
        yield f"As agreed: {say(stakes.goal)}."
    if played.intent == "flee":
        yield f"{winner} gets away."
    elif at_risk and played.intent == "harmless":
        yield "No harm is done."
    if played.harm:
        verb = "loses" if stakes.permanent else "takes"
        yield f"{loser} {verb} {played.harm} {harm_named(at_risk, stakes)}{played.condition.clause(at_risk)}."
    if stakes.imperative:
        yield f"{loser} must obey: “{say(stakes.imperative)}”."
    yield f"Narration: {', then '.join(map(table.name, played.narrators))}."
