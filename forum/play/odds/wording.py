"""Chances as people read them, and as programs do."""

from msgspec import UNSET, Struct, UnsetType

from rules.odds.prospect import Odds

NO_FIGURE = "There is no figure for the odds, which would take too long to work out."
PLACES = 7


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    if 0 < chance < 0.01 - 1e-9:
        return "under 1%"
    return "over 99%" if 0.99 + 1e-9 < chance < 1 else f"{int(chance * 100 + 0.5 + 1e-9)}%"


class OddsOut(Struct):
    """`chances` is by value, to 7 places, without those under one in ten million.

    `passes` is there if the roll can pass or fail, and `bands`, by name, if a preset reads it.
    """

    chances: dict[str, float]
    passes: float | UnsetType = UNSET
    bands: dict[str, float] | UnsetType = UNSET


def odds_out(odds: Odds) -> OddsOut:
    return OddsOut(
        {str(value): round(p, PLACES) for value, p in odds.chances.items() if p >= 10**-PLACES},
        UNSET if odds.passes is None else round(odds.passes, PLACES),
        {band: round(chance, PLACES) for band, chance in odds.bands.items()} or UNSET,
    )
