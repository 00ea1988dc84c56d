from msgspec import Struct

from events.store.rolls import logged_roll
from forum.play.odds.charts import past_odds
from forum.play.odds.wording import OddsOut, odds_out
from forum.web.api import call
from forum.web.context import view_game
from forum.web.limits.declaring import slow


class OddsList(Struct):
    odds: list[OddsOut | None]
    """One for each roll with that number whose dice you can see. It is null where it would take too long."""


@call("GET", "/games/<game:game>/rolls/<number:number>/odds")
@slow("views")
def show_odds(game: str, number: int) -> OddsList:
    """Get the chance of each value that a roll could have had."""
    with view_game(game) as seen:
        logged = logged_roll(seen.con, seen.head, seen.state.game.rolls, number)
        return OddsList([each.odds and odds_out(each.odds) for each in past_odds(seen, logged, number)])
