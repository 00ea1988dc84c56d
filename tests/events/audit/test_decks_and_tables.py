"""Every number of a game of cards and tables is changed in turn, as `test_mutations` does for random play."""

from tests.events.audit import stranger
from tests.events.audit.forging import archive_of, verified
from tests.events.audit.mutating import mutations
from tests.support.cast import add_character


def played(table):
    gale, ann, bo, thread, game = table.gale, table.ann, table.bo, table.thread, table.game
    add_character(table, ann, "Mara")
    add_character(table, bo, "Tobin")
    gale.api("POST", f"/games/{game}/decks", name="Omens", cards="2x Crow\n3x Storm\nSun: at last\nMoon")
    gale.api(
        "POST", f"/games/{game}/tables", name="Loot", entries="1-2 2d6 gold\n3 [table Loot] and 1d4 gems"
    )
    gale.api("POST", f"/games/{game}/tables", name="Doom", entries="1d4 traps\n[table Loot]", secret=True)

    def held(who):
        hands = who.api("GET", f"/games/{game}/decks")["decks"][0]["hands"]
        return next(hand["cards"][0]["name"] for hand in hands if hand["cards"])

    bo.post(thread, "[draw 2] [table Loot +1]")
    ann.post(thread, "[draw 2 to hand] [discard table]")
    gale.post(thread, "[deal 1 to Tobin] [table Doom]")
    bo.post(thread, "[draw]")
    gale.post(thread, "[reveal 4] [reveal 5] [void 6: too soon]")
    ann.post(thread, f"[pass {held(ann)} to Tobin]")
    bo.post(thread, f"[play {held(bo)}]")
    ann.post(thread, "[discard hand] [shuffle]")
    gale.post(thread, "[deck tarot] [shuffle all from Omens] [table remove Doom] [deck remove tarot]")
    return {who.name: archive_of(table.site, game, who.account.id) for who in (gale, ann)}


def test_everyones_archive_passes_after_a_character_retires_with_a_hand(table):
    add_character(table, table.ann, "Mara")
    table.gale.post(table.thread, "[deck playing cards] [deal 2 to Mara]")
    assert "Mara discards 2 cards" in table.ann.post(table.thread, "[retire Mara]")["html"]
    for person in (table.gale, table.ann, table.bo):
        archive = archive_of(table.site, table.game, person.account.id)
        assert verified(archive).derived == stranger.verify(archive)


def test_a_gms_audit_fails_every_change_and_a_players_fails_or_lists_it(table):
    archives = played(table)
    for archive in archives.values():
        assert verified(archive).derived == stranger.verify(archive)
    assert verified(archives["gale"]).trusted == []
    assert [(each.position, each.names) for each in mutations(archives["gale"]) if not each.fails] == []
    missed = [each for each in mutations(archives["ann"]) if not each.fails]
    assert [(e.position, e.names) for e in missed if e.is_die or (e.kind == "facts" and not e.listed)] == []
