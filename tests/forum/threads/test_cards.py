import re

from tests.support.cast import add_character
from tests.support.people import Table


def test_a_finished_contest_gives_way_to_the_next(app):
    table = Table.of(app, "firan")
    for name in ("Grub", "Snag"):
        add_character(table, table.gale, name)

    def cards(path):
        return re.findall(r'id="conflict-(\d+)"', table.ann.page(path))

    table.gale.post(table.thread, "[contest Grub vs Snag: the bone]")
    table.gale.post(table.thread, "[roll Strength as Grub] [roll Strength as Snag]")
    assert cards(f"/threads/{table.thread}") == ["1"]
    table.gale.post(table.thread, "[contest Grub vs Snag: the bone]")
    assert cards(f"/threads/{table.thread}") == ["2"]
    assert cards(f"/games/{table.game}/conflicts") == ["2", "1"]
