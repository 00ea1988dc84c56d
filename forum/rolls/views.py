from flask import Blueprint, render_template, request

from events.projections.record import RECORD
from events.projections.story import STORY
from events.reading.provenance import provenance
from events.reading.rolls import roll_history
from forum.web.context import number_in, visit

pages = Blueprint("rolls", __name__)

PAGE = 50


@pages.get("/games/<game:game>/rolls")
def history(game: str) -> str:
    with visit(game, RECORD) as seen:
        last = min(number_in(request.args, "from") or seen.state.game.rolls, seen.state.game.rolls)
        lines = roll_history(seen, last - PAGE + 1, last)[::-1]
        return render_template("rolls/history.html", game=seen, lines=lines, older=max(last - PAGE, 0))


@pages.get("/games/<game:game>/rolls/<number:number>")
def show(game: str, number: int) -> str:
    with visit(game, STORY) as seen:
        return render_template("rolls/roll.html", game=seen, roll=provenance(seen, number))
