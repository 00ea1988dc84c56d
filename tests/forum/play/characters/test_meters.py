from tests.frozen.observing import plain
from tests.rules.fursona.cast import hits, race
from tests.rules.fursona.test_conflict import exchange
from tests.rules.harness import BO


def test_a_failed_last_chance_leaves_a_track_with_no_maximum_to_show(first_app):
    game, draw = race(), first_app.jinja_env.get_template("play/characters/_sheet.html").module.meter

    def track():
        return plain(draw(game.card().sides[1].fighters[0].meters[0]))

    exchange(game, 5, 0)
    assert track() == "stress 0/5"
    game.post(BO, "[last chance Lighter than Air]", hits(0, 3))
    assert track() == "stress 0"
