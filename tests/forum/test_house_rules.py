from tests.support.people import Table


def test_a_player_reads_only_the_house_rules_that_are_set(app):
    table = Table.of(app, "firan")
    form = f"/games/{table.game}/forms/rules"
    table.gale.api("POST", form, answers={"skill-1-name": "gossip"})
    rows = [who.page(form).count("answer boxed") for who in (table.gale, table.ann)]
    assert rows == [7, 1]
    assert 'value="gossip"' in table.ann.page(form)
