"""The odds that a roll had, for whoever may see its dice."""

from typing import NamedTuple

from events.game.rolls import LoggedRoll
from events.view import GameView
from forum.play.odds.wording import percent
from rules.odds.prospect import PAGE_STEPS, Odds, TooCostly, reckoner_for

MOST_BARS = 60
_VISIBLE = 1 / 2000
"""Of the likeliest value's chance. The tails beyond that aren't drawn, unless the result is there."""


class PastOdds(NamedTuple):
    odds: Odds | None
    """None where they cost too much."""
    goal: str
    value: int | None
    """As it fell, before any amendment or correction."""


class Bar(NamedTuple):
    least: int
    most: int
    chance: float
    marked: bool


def past_odds(view: GameView, logged: LoggedRoll, number: int) -> list[PastOdds]:
    """One for each of the rolls with that number, of which a sealed tag may have several."""
    planned, stake = logged.planned, logged.stake
    if not (planned.step and view.reader.sees(planned.dice_to)):
        return []
    rolls, found = logged.thrown.rolls if logged.thrown else (), []
    reckoner = None
    for index in [number - stake.number] if stake.numbers == planned.rolls else range(planned.rolls):
        if prospect := planned.step.prospect(index, None):
            value = rolls[index].value if index < len(rolls) else None
            reckoner = reckoner or reckoner_for(PAGE_STEPS)
            try:
                found.append(PastOdds(prospect.odds(reckoner), prospect.goal, value))
            except TooCostly:
                found.append(PastOdds(None, prospect.goal, value))
    return found


def bars(odds: Odds, result: int | None) -> list[Bar]:
    """Evenly spaced. Where there are too many values, each bar holds several."""
    tallest = max(odds.chances.values())
    drawn = [value for value, chance in odds.chances.items() if chance >= tallest * _VISIBLE]
    drawn += [] if result is None else [result]
    low, high = min(drawn), max(drawn)
    width = (high - low) // MOST_BARS + 1
    sums = [0.0] * ((high - low) // width + 1)
    for value, chance in odds.chances.items():
        if low <= value <= high:
            sums[(value - low) // width] += chance
    marked = None if result is None else (result - low) // width
    return [
        Bar(low + at * width, min(high, low + (at + 1) * width - 1), chance, at == marked)
        for at, chance in enumerate(sums)
    ]


def standing_of(odds: Odds, result: int) -> str:
    """How likely the result was, and how likely one on either side of it."""

    def share(values: list[int]) -> str:
        if len(values) == len(odds.chances) and not odds.endless:
            return percent(1)
        return percent(min(max(sum(odds.chances[value] for value in values), 1e-12), 1 - 1e-12))

    exactly = share([value for value in odds.chances if value == result])
    more = share([value for value in odds.chances if value >= result])
    less = share([value for value in odds.chances if value <= result])
    return f"Exactly {result}: {exactly}. {result} or more: {more}. {result} or less: {less}."
