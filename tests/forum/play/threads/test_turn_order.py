import re

from tests.support.cast import upload
from tests.support.fights import begin_fight, fifth_edition


def lines(person, table):
    rows = re.findall(r'<li class="fighter.*?</li>', person.page(f"/threads/{table.thread}"), re.DOTALL)
    return [" ".join(re.sub(r"<[^>]+>", " ", row).split()) for row in rows]


def test_a_player_sees_only_how_hurt_a_monster_looks(app):
    table = fifth_edition(app, ghouls=2)
    begin_fight(table)
    picture = upload(table, table.ann, portrait_of=1)
    table.gale.post(
        table.thread, "[damage Ghoul 1 30] [damage Ghoul 2 13] [condition Ogre prone] [damage Bram 44]"
    )
    assert lines(table.ann, table) == [
        "20 Vex to act HP 32/32",
        "15 B Bram down, dying: 0 successes, 0 failures HP 0/44",
        "10 G Ghoul 1 down",
        "10 G Ghoul 2 bloodied",
        "5 O Ogre prone healthy",
    ]
    assert lines(table.gale, table)[3] == "10 G Ghoul 2 HP 9/22"
    listed = table.ann.api("GET", f"/games/{table.game}/conflicts")
    ghoul = listed["conflicts"][0]["sides"][0]["fighters"][3]
    assert (ghoul["initiative"], ghoul["wound"], ghoul["meters"]) == (10, "bloodied", [])
    assert list(listed["portraits"]) == ["1"]
    assert table.ann.browser.get(listed["portraits"]["1"]).mimetype.startswith("image/"), picture
