"""Games in which a player owes a turn, after a long scene that they haven't read.

Each gives the table, the player, and the tag of the likeliest action.
"""

from tests.forum.play.threads.scenes import race
from tests.rules.firan.cast import CUTPURSE, JOSILA
from tests.rules.further.cast import YSOLDE
from tests.support.fights import add_sheet, begin_fight, fifth_edition
from tests.support.people import Table

SWORD = {"roll-1-name": "Longsword", "roll-1-dice": "1d20+5"}
AGAINST_TWO = {
    "fursona": "[mob Warden 2: Rook] [conflict Athletics + Physical: Mara vs mob Rook]",
    "firan": "[mob Cutpurse 2: Rook] [contest social Josila vs mob Rook]",
    "further": "[mob Brute 2: Rook] [combat Ysolde vs mob Rook]",
}


def scene(table):
    for _ in range(3):
        table.gale.post(table.thread, "Rain falls on the road, and then on the roofs.\n\n" * 8)


def _after(table, player, tag):
    player.api("POST", f"/threads/{table.thread}/read")
    table.gale.post(table.thread, "The scene opens.", narrator=True)
    scene(table)
    return table, player, tag


def _fursona(app):
    race(table := Table.of(app, "fursona"))
    return _after(table, table.ann, "[attack Warden #1 as Mara]")


def _firan(app):
    table = Table.of(app, "firan")
    add_sheet(table, table.ann, "character", {"name": "Josila", **JOSILA})
    add_sheet(table, table.gale, "npc", {"name": "Cutpurse", **CUTPURSE})
    table.gale.post(table.thread, "[contest social Josila vs Cutpurse: the purse]")
    return _after(table, table.ann, "[roll Charisma + gossip #1 as Josila]")


def _further(app):
    table = Table.of(app, "further")
    add_sheet(table, table.ann, "character", {"name": "Ysolde", **YSOLDE})
    add_sheet(table, table.gale, "npc", {"name": "Brute", "class-1-name": "Thug", "class-1-value": 2})
    table.gale.post(table.thread, "[combat Ysolde vs Brute: the galley]")
    return _after(table, table.ann, "[attack Brute #1 as Ysolde]")


def _attack(app):
    begin_fight(table := fifth_edition(app, ghouls=2))
    return _after(table, table.ann, "[attack Ghoul 1 with Fire Bolt as Vex, end turn]")


def _save(app):
    begin_fight(table := fifth_edition(app, ghouls=2))
    table.gale.post(table.thread, "[damage Bram 44] [skip] [next all]")
    return _after(table, table.bo, "[save as Bram]")


def _freeform(app, sheet=SWORD, action="[roll Longsword as Mara] "):
    table = Table.of(app, "freeform")
    add_sheet(table, table.ann, "character", {"name": "Mara", **sheet})
    add_sheet(table, table.gale, "npc", {"name": "Goblin"})
    table.gale.post(table.thread, "[initiative] [place Mara at 20: as agreed] [place Goblin at 5: as agreed]")
    return _after(table, table.ann, f"{action}[next #1 as Mara]")


TURNS = {
    "fursona": _fursona,
    "firan": _firan,
    "further": _further,
    "5e attack": _attack,
    "5e save": _save,
    "no preset": _freeform,
    "no saved roll": lambda app: _freeform(app, {}, ""),
}
