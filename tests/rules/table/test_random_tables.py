"""Random tables: reading a pasted list, and rolling on it."""

import re

import pytest

from rules.audience import GMS, TABLE
from rules.refusal import Refused
from rules.registry import SYSTEMS
from rules.table.random_tables.saving import save_table
from rules.table.random_tables.showing import shown_table, table_names
from rules.table.random_tables.table import held_tables
from tests.rules.campaign import check_no_wording_is_stored, check_views
from tests.rules.harness import ANN, BO, GM, MEMBERS, PRIVATE_THREAD, Game
from tests.rules.pages import examples, page_with_examples, run_example

MANUAL = page_with_examples("random-tables.md")


def save(game, name, text, audience=TABLE):
    id = next((id for id, known in table_names(game.scene(GM)).items() if known == name), 0)
    game.give(GM, lambda scene: save_table(scene, name, text, audience, id))
    saved = held_tables(game.table)
    return shown_table(game.scene(GM), saved[id or max(saved)])


def read(text):
    """Also holds the table to reading the same again from its own text."""
    game = Game("freeform")
    table = save(game, "T", text)
    assert save(game, "T", table.text) == table
    return table.dice, [f"{entry.range} {entry.text}" for entry in table.entries]


def result(game, tag, dice, member=ANN):
    return game.spell(game.post(member, tag, dice).roll.outcome(), member)


@pytest.mark.parametrize("example", examples("random-tables.md"))
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_manuals_examples(system, example):
    game = Game(system)
    for name, text in re.findall(r"^```table (.*?)\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE):
        save(game, name, text)
    run_example(game, example)


@pytest.mark.parametrize(
    "pasted",
    [
        "1-3 Wolves, hungry\n4-5 2d6 bandits\n6 An ogre",
        "\ufeffForest\r\n\r\nd6 Encounter\r\n1–3 Wolves, hungry\r\n4–5 2d6 bandits\r\n6 An ogre\r\n",
        "1 - 3: Wolves, hungry\n4 to 5) 2d6 bandits\n6. An ogre",
        "01—03 - Wolves, hungry\n04—05 - 2d6 bandits\n06 - An ogre",
        "１－３ Wolves, hungry\n４－５\u00a02d6 bandits\n６ An ogre",
        "Roll\tResult\n1-3\tWolves, hungry\t\n\t\t\n4, 5\t2d6 bandits\t\n6.0\tAn ogre\t",
        'd6,Result\n1-3,"Wolves, hungry"\n4-5,2d6 bandits\n6,An ogre\n,\n',
        'sep=;\n"d6";"Result"\n"1-3";"Wolves,\nhungry"\n"4-5";"2d6 bandits"\n"6";"An ogre"',
        "1-3, Wolves, hungry\n4-5, 2d6 bandits\n6, An ogre",
        'From,To,Result\n1,3,"Wolves, hungry"\n4,5,2d6 bandits\n6,6,An ogre',
        "Wolves, hungry\t1-3\n2d6 bandits\t4-5\nAn ogre\t6",
        "| d6 | What |\n|:--:|---|\n| **1-3** | Wolves, hungry |\n| 4-5 | 2d6 bandits |\n| 6 | An ogre |",
        "d6\tEncounter\td6\tEncounter\n1-3\tWolves, hungry\t6\tAn ogre\n4-5\t2d6 bandits",
        "1-3 Wolves,\nhungry\n4-5 2d6\n   bandits\n6 An ogre",
        "d6\nEncounter\n1-3\nWolves, hungry\n4-5\n2d6 bandits\n6\nAn ogre",
        '```csv\nWhat,d6\n"Wolves, hungry",1-3\n2d6 bandits,4-5\nAn ogre,6\n```',
        "6 An ogre\n4-5 2d6 bandits\n1-3 Wolves, hungry",
        "d6\n3 or less Wolves, hungry\n4 or 5 2d6 bandits\n6+ An ogre",
        "d6\n3- Wolves, hungry\n4-5 2d6 bandits\n≥6 An ogre",
        "d6\n≤3 Wolves, hungry\n4-5 2d6 bandits\n>5 An ogre",
        "- **1-3** Wolves, hungry\n- **4-5:** 2d6 bandits\n- **6** An ogre",
        "[1-3] Wolves, hungry\n4-5 . . . . 2d6 bandits\n#6 An ogre",
        "1–3Wolves, hungry\n4–5 2d6 bandits\n6—An ogre",
        "d6 What d6 What\n1-3 Wolves, hungry 6. An ogre\n4-5 2d6 bandits",
        "d6\n1-3 Wolves, hungry 4-5 2d6 bandits 6 An ogre",
        "d6\tWhat\n1-3\tWolves, hungry\nd6\tWhat\n4-5\t2d6 bandits\n6\tAn ogre",
    ],
)
def test_ranges_as_books_and_spreadsheets_give_them(pasted):
    assert read(pasted) == ("1d6", ["1–3 Wolves, hungry", "4–5 2d6 bandits", "6 An ogre"])


@pytest.mark.parametrize(
    ("pasted", "dice", "entries"),
    [
        ("Sun\n\nRain", "1d2", ["1 Sun", "2 Rain"]),
        ("• 1 wolf\n• 2 bears", "1d2", ["1 1 wolf", "2 2 bears"]),
        ("A wolf\n3 bears\nAn owl", "1d3", ["1 A wolf", "2 3 bears", "3 An owl"]),
        ("A wolf\n2 bears\n3 owls", "1d3", ["1 A wolf", "2 2 bears", "3 3 owls"]),
        ("10\n20\n50", "1d3", ["1 10", "2 20", "3 50"]),
        ("1d4 wolves\n1d6 rats", "1d2", ["1 1d4 wolves", "2 1d6 rats"]),
        ('"Halt!" he cries\n"Go home."', "1d2", ['1 "Halt!" he cries', '2 "Go home."']),
        ("Result\nSun\nRain", "1d2", ["1 Sun", "2 Rain"]),
        ("d2 Weather\nSun\nRain", "1d2", ["1 Sun", "2 Rain"]),
        ("2d2\nSun\nFog\nRain", "2d2", ["2 Sun", "3 Fog", "4 Rain"]),
        ("1 Sun\n2 1,000 flies", "1d2", ["1 Sun", "2 1,000 flies"]),
        ("1\tAnn\tA smith\n2\tBo\tA cook", "1d2", ["1 Ann; A smith", "2 Bo; A cook"]),
        ("01-95 Sun\n96-00 Rain", "1d100", ["1–95 Sun", "96–100 Rain"]),
        ("01-99 Sun\n00 Rain", "1d100", ["1–99 Sun", "100 Rain"]),
        ("00-49 Sun\n50-99 Rain", "1d100-1", ["0–49 Sun", "50–99 Rain"]),
        ("1-9 Sun\n0 Rain", "1d10", ["1–9 Sun", "10 Rain"]),
        ("2-6 Miss\n7-12 Hit", "2d6", ["2–6 Miss", "7–12 Hit"]),
        ("2d6\n6 or less Miss\n7-9 Cost\n10+ Hit", "2d6", ["2–6 Miss", "7–9 Cost", "10–12 Hit"]),
        ("d12 + d8\n2-10 Sun\n11-20 Rain", "1d12+1d8", ["2–10 Sun", "11–20 Rain"]),
        ("11-36 Sun\n41-66 Rain", "1d6*10+1d6", ["11–36 Sun", "41–66 Rain"]),
        ("d4\n-1-2 Sun\n3-6 Rain", "1d4", ["-1–2 Sun", "3–6 Rain"]),
        ("A cloak, 50\nGold 1,000", "1d2", ["1 A cloak, 50", "2 Gold 1,000"]),
        ("- Rope\t5\n- Lamp\t9", "1d2", ["1 Rope: 5", "2 Lamp: 9"]),
        ("01-05 Sun\n06-00 Rain", "1d100", ["1–5 Sun", "6–100 Rain"]),
        ("1-50% Sun\n51-100% Rain", "1d100", ["1–50 Sun", "51–100 Rain"]),
        ("Weather:\nSun\nRain", "1d2", ["1 Sun", "2 Rain"]),
        ("Weather\n- Sun\n- Rain", "1d2", ["1 Sun", "2 Rain"]),
        ("Name\tJob\nAnn\tSmith", "1d1", ["1 Ann: Smith"]),
        ("- 1-4 wolves\n- 2-8 rats", "1d2", ["1 1-4 wolves", "2 2-8 rats"]),
        ("10-foot pole\nRope", "1d2", ["1 10-foot pole", "2 Rope"]),
        ("1\t3\tWolves\n2\t8\tRats", "1d2", ["1 3; Wolves", "2 8; Rats"]),
        ("1 Men of the\nNorth\n2. A half-\norc", "1d2", ["1 Men of the North", "2 A half-orc"]),
        ("d4 Sky d4 Sky\n1 Sun 3 Fog\n2 Rain 4 Hail", "1d4", ["1 Sun", "2 Rain", "3 Fog", "4 Hail"]),
        ("d2\n1 Gain 3 XP\n2 Gain 4 XP", "1d2", ["1 Gain 3 XP", "2 Gain 4 XP"]),
        ("1 ...a knock\n2.....A cry", "1d2", ["1 ...a knock", "2 A cry"]),
        ("1\tElf | 3\n2\tOrc | 5", "1d2", ["1 Elf | 3", "2 Orc | 5"]),
        ("Only this", "1d1", ["1 Only this"]),
    ],
)
def test_other_lists(pasted, dice, entries):
    assert read(pasted) == (dice, entries)


@pytest.mark.parametrize(
    ("pasted", "refusal"),
    [
        (" \n", "1 to 1,000 entries"),
        ("\n".join(f"Entry {n}" for n in range(1001)), "1 to 1,000 entries"),
        ("1-3 Sun\n3-6 Rain", "Lines 1 and 2 both take 3"),
        ("1-2 Sun\n\n4-6 Rain", "No entry takes 3, between lines 1 and 3"),
        ("d8\n1-3 Sun\n4-6 Rain", "1d8 can give 8"),
        ("1-3 Sun\n6-4 Rain", "Line 2 runs backwards"),
        ("1-3 Sun\n4-6", "Line 2 has a number and no entry"),
        ("2-10 Sun\n11-20 Rain", "Put their dice on a first line"),
        ("1 wolf\n2 bears\nAn owl", "Line 3, “An owl”, has no number"),
        ("03-Jan\tSun\n4\tRain", "a spreadsheet has turned into a date"),
        ("03-Jan,Sun\n05-Apr,Fog\n6,Rain", "a spreadsheet has turned into a date"),
        ("d6\nSun\nRain", "but 2 entries follow"),
        ("Sun\n[table Loot]", "Line 2: There is no table named “Loot”"),
        ("Sun\n[roll 1d6!] days", "Line 2: “1d6!” has to be one roll"),
        ("Sun\n2d0 days", "Line 2: “2d0” can't be rolled"),
        ("Sun\n" + "x" * 2001, "Line 2 is too long"),
        ("Sun\n" + "[table T] " * 5, "could throw 781 dice"),
        ("0d6\n0. " + "[table T] " * 5, "could throw 781 dice"),
        ("1. " + "[table T]" * 4 + "x" * 164, "could give 68,200 characters"),
        ("01-25 Sun 51-75 Fog\n26-50 Rain 76-00 Hail", "d100 if it does, or d50 if it doesn't"),
        ("Sun, Rain, Fog", "all on one line"),
        ("d6\n1- Sun\n2- Rain", "1d6 can give 6"),
    ],
    ids=lambda value: value[:30],
)
def test_a_list_that_cant_be_read_is_refused_by_its_line(pasted, refusal):
    with pytest.raises(Refused, match=re.escape(refusal)):
        read(pasted)


@pytest.mark.parametrize(
    ("entry", "dice", "shown"),
    [
        ("1d4 + 1 wolves and d6 cubs", [2, 3], "3 (1d4+1) wolves and 3 (1d6) cubs"),
        ("2D6×1,000 gp, 1d4x10 sp", [1, 2, 3], "3000 (2d6*1000) gp, 30 (1d4*10) sp"),
        ("1d4 - 2 of them asleep (1d6–1 hours)", [3, 4], "3 (1d4) - 2 of them asleep (3 (1d6-1) hours)"),
        ("[roll 2d6kh1] or [[1d4]] or [1d8]", [2, 5, 1, 8], "5 (2d6kh1) or 1 (1d4) or 8 (1d8)"),
        (r"R2D2 does \2d6, see \[table T] [sic] {1}", [], "R2D2 does 2d6, see [table T] [sic] {1}"),
    ],
)
def test_dice_within_an_entry(entry, dice, shown):
    game = Game("freeform")
    save(game, "T", save(game, "T", f"1. {entry}").text)
    assert result(game, "[table T]", [1, *dice]) == shown


def test_tables_that_name_each_other_stop_five_deep():
    game = Game("freeform")
    save(game, "Ping", "ping")
    save(game, "Pong", "pong [table Ping]")
    save(game, "Ping", "ping [table pong]")
    assert result(game, "[table Ping]", [1] * 5) == "ping pong ping pong ping (another roll on Pong)"
    assert "The table “Pong” names “Ping”" in game.refused(GM, "[table remove Ping]")


def test_an_edit_cant_take_a_table_that_names_it_past_a_limit():
    game = Game("freeform")
    save(game, "Coins", "1d6 gold")
    save(game, "Purse", "[table Coins]")
    save(game, "Hoard", "[table Purse]" * 10)
    with pytest.raises(Refused, match="“Hoard” could throw 1,021 dice"):
        save(game, "Coins", "100d6 gold")


def test_an_edit_changes_no_result_and_no_roll_that_is_waiting():
    game = Game("freeform")
    save(game, "Loot", "A key\nA gem")
    save(game, "Chest", "[table Loot]")
    past, waiting = game.post(ANN, "[table Chest]", [1, 2]), game.post(BO, "[table Chest]", pending=True)
    save(game, "Loot", "Dust\nAsh\nSand")
    assert result(game, "[table Chest]", [1, 2]) == "Ash"
    game.post(GM, "[table remove Chest] [table remove Loot]")
    game.open(waiting, dice=[1, 1])
    assert [game.spell(line.roll.outcome(), ANN) for line in (past, waiting)] == ["A gem", "A key"]
    for member in MEMBERS:
        check_views(game, member)
    check_no_wording_is_stored(game)


def test_a_secret_table_is_to_players_as_if_it_werent_there():
    game = Game("freeform")
    save(game, "Loot", "A key")
    before = game.refused(ANN, "[table Doom]"), game.history(ANN), [o.tag for o in game.offers(ANN)]
    save(game, "Doom", "A trap\n[table Loot]", GMS)
    line = game.post(GM, "[table Doom]", [2, 1])
    game.post(GM, "[secret table new Dread: Soon; Later]")
    assert (game.refused(ANN, "[table Doom]"), game.history(ANN), [o.tag for o in game.offers(ANN)]) == before
    assert not game.sees(ANN, line.planned.to)
    game.post(GM, "[reveal 1]")
    assert not [text for text, to in game.texts.values() if "trap" in text and game.sees(ANN, to)]
    check_views(game, ANN)


def test_no_table_names_one_that_is_more_secret():
    game = Game("freeform")
    save(game, "Doom", "A trap", GMS)
    game.post(GM, "[table new Aside: Soon]", thread=PRIVATE_THREAD)
    save(game, "Loot", "A key")
    save(game, "Chest", "[table Loot]")
    for change in (("Door", "[table Doom]"), ("Door", "[table Aside]"), ("Loot", "A key", GMS)):
        with pytest.raises(Refused, match="which is more secret"):
            save(game, *change)


@pytest.mark.parametrize(
    ("member", "tag", "refusal"),
    [
        (ANN, "[table add Mine: Gold]", "Only a GM"),
        (ANN, "[table remove New]", "Only a GM"),
        (ANN, "[table New 3]", "a sign before a modifier"),
        (GM, "[table add New: Gold]", "already a table"),
        (GM, "[table new Year]", "colon"),
    ],
)
def test_refusals(member, tag, refusal):
    game = Game("freeform")
    game.post(GM, "[table new New: Sun, Rain] [table new New moon: Dark]")
    assert (result(game, "[table New]", [2]), result(game, "[table New moon]", [1])) == ("Rain", "Dark")
    assert refusal in game.refused(member, tag)
