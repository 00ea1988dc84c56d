from rules.views import Cell
from tests.rules.fursona.cast import race, table
from tests.rules.harness import ANN, BO, GM


def tags(game, member):
    return [offer.tag for offer in game.offers(member)]


def test_trained_skills_make_a_grid_with_the_abilities():
    cells = {offer.tag: offer.cell for offer in table().offers(BO) if offer.cell}
    assert len(cells) == 4 * 3
    assert cells["[roll Medicine + Mental as Tobin]"] == Cell("Medicine", "Mental", "10d6")


def test_an_outsider_is_offered_a_side_of_their_own():
    game, alone = race("Mara vs Goblin"), "[join alone #1 as Tobin]"
    assert alone in tags(game, BO)
    game.post(BO, alone)
    assert len(game.card().sides) == 3
    assert alone not in tags(game, BO)


def test_a_gm_is_offered_an_absent_players_powers_and_experience():
    game = table(optional=True)
    game.post(GM, "[award Mara 8 exp]")
    theirs = {tag for tag in tags(game, ANN) if tag.startswith(("[use", "[transform", "[improve", "[swap"))}
    assert {"[use Flame + Mental as Mara]", "[improve Dodge as Mara]"} < theirs <= set(tags(game, GM))
