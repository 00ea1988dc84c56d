import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from events.writing.forgetting import forget_member
from tests.events.audit.forging import archive_of, verified
from tests.events.audit.mutating import mutations
from tests.support.cast import add_character
from tests.support.logs import logged


@pytest.fixture
def party(table):
    add_character(table, table.ann, "Mara")
    add_character(table, table.bo, "Tobin")
    table.items = f"/games/{table.game}/items"
    return table


def packs(party, reader, query=""):
    listed = reader.api("GET", party.items + query)
    every = {"": listed["stash"]} | {pack["name"]: pack["items"] for pack in listed["packs"]}
    return {holder: {item["name"]: item["count"] for item in items} for holder, items in every.items()}


def test_the_pages_forms_move_things_and_keep_what_was_typed(party):
    gale, ann, items = party.gale, party.ann, party.items
    assert gale.submit(items, do="add", things="3 <b>torches, 11 gp", to="the stash").status_code == 303
    ann.submit(items, do="give", count="2", thing='"<b>torches" from the stash', to='"Mara"')
    ann.submit(items, do="split", things="coins", purse="the stash")
    ann.submit(items, do="use", count="1", thing='"<b>torches" from "Mara"', label="in the [dark]")
    ann.submit(items, do="note", thing='"<b>torches" from "Mara"', label="it`s damp")
    assert packs(party, party.bo) == {
        "": {"gold": 1, "<b>torches": 1},
        "Mara": {"gold": 5, "<b>torches": 1},
        "Tobin": {"gold": 5},
    }
    for page in (items, f"/characters/{party.game}-1", f"/games/{party.game}/ledger"):
        assert "<b>torches" not in (text := party.bo.page(page))
        assert "it&#39;s damp" in text
    refused = party.bo.submit(items, do="drop", count="1", thing='"gold" from "Mara"', label="my reason")
    assert refused.status_code == 422
    assert "play Mara" in refused.text
    assert 'value="my reason"' in refused.text


def test_a_change_is_linked_to_its_post_and_can_be_looked_back_on(party):
    first = party.gale.post(party.thread, "[give the party 2 potions]")["id"]
    second = party.ann.post(party.thread, "[Take potion]")["id"]
    ledger = party.bo.page(f"/games/{party.game}/ledger")
    assert "The stash: potions down from 2 to 1 (to Mara)." in ledger
    assert f"/posts/{second}" in ledger
    assert packs(party, party.bo, f"?post={first}") == {"": {"potions": 2}, "Mara": {}, "Tobin": {}}
    party.ann.post(party.thread, "[item add a crown]")
    assert "Mara: crown up from 0 to 1 (picked up" in party.gale.page(f"/games/{party.game}/rolls?sign=any")


def test_prose_is_refused_with_a_way_to_keep_it_as_text(party):
    for person in (party.gale, party.ann):
        assert r"\[give me a minute]" in str(person.refused(party.thread, "[give me a minute]")).replace(
            "\\\\", "\\"
        )


@pytest.mark.both_databases
def test_of_many_who_take_the_last_potion_at_once_one_gets_it(party):
    party.gale.post(party.thread, "[give stash a potion]")

    def take(person):
        return person.request("POST", f"/threads/{party.thread}/posts", text="[take the potion]").status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(take, [party.ann, party.bo] * 2)) == [201, 422, 422, 422]
    assert sum(pack.get("potion", 0) for pack in packs(party, party.gale).values()) == 1


def test_a_whispered_handover_is_known_only_to_the_two(party):
    gale, ann, bo = party.gale, party.ann, party.bo
    add_character(party, gale, "Fence")
    gale.post(party.thread, "[give Mara 9 gold] [roll 1d4 as Fence]")
    ann.post(party.thread, "[whisper GM][item add Zzring] [give Fence 4 gold][/whisper]")
    assert packs(party, bo)["Mara"] == {"gold": 9}
    assert packs(party, ann)["Mara"] == {"gold": 5, "Zzring": 1}
    gale.post(party.thread, "[mob Fence 2] [give mob Fence Zzring, 2 sp] [take everything from mob Fence]")
    assert b"Zzring" not in archive_of(party.site, party.game, bo.account.id)
    ann.post(party.thread, "[whisper bo][give Tobin Zzring][/whisper]")
    assert packs(party, bo)["Tobin"] == {"Zzring": 1}
    assert packs(party, ann)["Tobin"] == {}
    assert "Tobin: Zzring +1 (in secret, from Mara)." in bo.page(f"/threads/{party.thread}")
    for reader in (gale, ann, bo):
        verified(archive_of(party.site, party.game, reader.account.id))


def test_every_forged_number_fails_the_gms_audit_and_a_forged_gift_a_players(party):
    gale, ann, bo, thread = party.gale, party.ann, party.bo, party.thread
    gale.post(thread, "[give the party 3 potions, 10 gold]")
    ann.post(thread, "[take 2 potions] [give Tobin a potion: here] [item add a map: torn]")
    gale.post(thread, "[split gold]")
    for reader in (gale, bo):
        archive = archive_of(party.site, party.game, reader.account.id)
        assert verified(archive).trusted == []
        forged = [each for each in mutations(archive) if each.kind == "facts" and "change" in each.names]
        assert len(forged) >= 11
        assert all(each.fails for each in forged)


def test_erasure_reaches_names_and_notes_but_for_names_that_others_still_carry(party):
    ann, thread = party.ann, party.thread
    ann.post(thread, "[item add Zzdiary: Zzpages] [item add 2 lamps: Zzdented] [give Tobin a lamp]")
    ann.post(thread, "[give stash a lamp] [item note lamp in stash: Zzsooty]")
    list(forget_member(ann.actor(party.game), lambda con, account: True))
    left = str(logged(party.site, party.game)) + party.bo.page(party.items)
    assert re.findall("Zz(?:diary|pages|dented|sooty)", left) == []
    party.bo.post(thread, "[take lamp] [give stash 2 lamps]")
    assert packs(party, party.bo)[""] == {"lamps": 2}
    verified(archive_of(party.site, party.game, party.gale.account.id))
