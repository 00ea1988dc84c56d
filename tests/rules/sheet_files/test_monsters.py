import json

import pytest

from rules.refusal import Refused
from rules.sheet_files.monsters.attacks import read_attacks
from rules.sheet_files.monsters.defences import defences
from rules.sheet_files.monsters.monster import Several
from rules.sheet_files.reading import read_sheet
from rules.sheet_files.sheet import DamageRoll, Resistance, Uses
from tests.rules.sheet_files.monsters import HOMEBREWERY, NEW, OLD, RECORD

SOURCES = {
    "2014": OLD,
    "2024": NEW,
    "Homebrewery": HOMEBREWERY,
    "database": json.dumps(RECORD),
    "a list of one": json.dumps([RECORD]),
    "Windows": OLD.replace("\n", "\r\n").replace(" ", "\u00a0"),
    "double spaced": NEW.replace("\n", "\n\n"),
    "quoted": "".join(f"> {line}\n" for line in HOMEBREWERY.splitlines()),
    "with a badge": OLD.replace("Warden\n", "Warden\nLegacy This is an older version.\n", 1),
    "no colon": HOMEBREWERY.replace("*Hit:*", "*Hit*"),
    "labels alone": OLD.replace("Class 15", "Class\n15").replace("Points 76", "Points:\n76"),
    "by rows": NEW.replace(
        NEW[NEW.index("MOD") : NEW.index("Skills")],
        "STR DEX CON INT WIS CHA\nScore 18 8 16 10 14 7\nMod +4 -1 +3 +0 +2 -2\nSave +4 -1 +6 +0 +5 -2\n",
    ),
}


def read(text):
    return read_sheet(text.encode())


@pytest.mark.parametrize("source", SOURCES)
def test_each_layout_gives_the_same_monster(source):
    monster = read(SOURCES[source])
    assert (monster.name, monster.challenge, monster.ac, monster.max_hp) == ("Bog Warden", 5, 15, 76)
    assert monster.abilities == {"str": 18, "dex": 8, "con": 16, "int": 10, "wis": 14, "cha": 7}
    others = {"str": 4, "dex": -1, "int": 0, "cha": -2}
    assert others | {name: each.total for name, each in monster.saves.items()} == others | {
        "con": 6,
        "wis": 5,
    }
    assert {name: each.total for name, each in monster.skills.items()} == {
        "perception": 5,
        "sleight_of_hand": 2,
    }
    root, cloud = monster.attacks
    assert (root.to_hit, root.damage) == (
        7,
        (DamageRoll("2d8 + 4", "bludgeoning"), DamageRoll("1d6", "poison")),
    )
    assert (cloud.save, cloud.dc, cloud.half_on_save, cloud.cost) == ("con", 14, True, ("Gas Cloud", 1))
    assert monster.uses == (Uses("Gas Cloud", 1),)


def test_traits_and_spells_are_kept_by_name_alone():
    monster = read(OLD)
    assert monster.features[:3] == ("Speed of Reeds", "Spellcasting", "Multiattack (2 attacks)")
    assert [spell.name for spell in monster.spells] == ["marsh light", "sour wind", "leech call", "mire"]
    assert (monster.slots[1].most, monster.spell_dc, monster.spell_attack) == (3, 13, 5)
    assert "stalks" not in repr(monster)
    assert "road" not in repr(read(json.dumps(RECORD)))


def test_an_attack_whose_name_is_garbled_is_kept():
    attack = read(NEW.replace("Root.", "~~ ☠")).attacks[0]
    assert (attack.name, attack.to_hit) == ("Unnamed action", 7)


@pytest.mark.parametrize("head", ["Weapon Attack:", "Spell Attack:", "Attack Roll:"])
def test_an_attack_that_says_neither_melee_nor_ranged_goes_by_its_reach(head):
    def attack(reach):
        found = read_attacks("X", f"{head} +3 to hit, {reach} ft., one target. Hit: 4 (1d6 + 1) cold damage.")
        return [(each.to_hit, each.ranged, each.damage) for each in found.attacks]

    cold = (DamageRoll("1d6 + 1", "cold"),)
    assert (attack("reach 5"), attack("range 30/120")) == ([(3, False, cold)], [(3, True, cold)])


def test_a_short_way_of_saying_that_a_save_ends_it():
    text = "It must make a DC 12 Wisdom saving throw or be charmed for 1 minute (save ends at end of turn)."
    assert read_attacks("X", text).attacks[0].save_ends


def test_initiative_is_the_stat_blocks_own_where_it_has_one():
    assert (read(OLD).initiative, read(NEW).initiative) == (-1, 2)


@pytest.mark.parametrize(
    ("listing", "always"),
    [
        ("cold; bludgeoning, piercing, and slashing from nonmagical attacks", ["cold"]),
        ("cold, fire, bludgeoning, piercing, and slashing from nonmagical attacks", ["cold", "fire"]),
        ("nonmagical bludgeoning, piercing, slashing", []),
        ("piercing from magic weapons wielded by good creatures", []),
        ("cold, fire while in dim light", []),
        ("Poison; Charmed (with a ward), Prone", ["poison", "prone"]),
    ],
)
def test_a_resistance_that_holds_only_sometimes_is_not_made_to_hold_always(listing, always):
    found = list(defences("resistant", listing))
    assert [each.type for each in found if isinstance(each, Resistance)] == always
    assert len(found) == len(always) + 1


def told(attack):
    save = f"{attack.save} {attack.dc}{' half' * attack.half_on_save}" if attack.save else ""
    damage = (f"{each.dice} {each.type}" for each in attack.damage)
    return ", ".join(filter(None, (attack.name, *damage, save, *attack.conditions)))


@pytest.mark.parametrize(
    ("hit", "attacks"),
    [
        ("6 (1d6+3) magical piercing to a creature.", ["X, 1d6 + 3 piercing"]),
        ("1 piercing damage.", ["X, 1 piercing"]),
        ("5 (1d6 + 2) cold damage, plus 2 (1d4) cold damage if it had Advantage.", ["X, 1d6 + 2 cold"]),
        (
            "4 (1d8) cold damage, or 5 (1d10) cold damage if used with two hands, plus 3 (1d6) fire damage.",
            ["X, 1d8 cold, 1d6 fire", "X two-handed, 1d10 cold, 1d6 fire"],
        ),
        (
            "4 (1d8) cold damage, and the target must make a DC 11 Constitution saving throw, taking 9 (2d8) "
            "poison damage on a failed save, or half as much damage on a successful one.",
            ["X, 1d8 cold", "X effect, 2d8 poison, con 11 half"],
        ),
        (
            "4 (1d8) cold damage. The target must succeed on a DC 12 Wisdom saving throw or be "
            "stunned for 1 minute.",
            ["X, 1d8 cold, wis 12, stunned 1 minute"],
        ),
        (
            "4 (1d8) cold damage. If the target is no elf, it must succeed on a DC 12 Wisdom "
            "saving throw or be stunned.",
            ["X, 1d8 cold", "X effect, wis 12, stunned"],
        ),
        (
            "4 (1d8) Cold damage, and the target has the Poisoned condition until the start of "
            "the eel's next turn.",
            ["X, 1d8 cold, poisoned until the start of your next turn"],
        ),
        (
            "4 (1d8) Cold damage. If the target is Small, it has the Grappled condition (escape DC 13).",
            ["X, 1d8 cold", "X effect, grappled"],
        ),
    ],
)
def test_a_rider_is_automatic_only_where_it_always_applies(hit, attacks):
    reading = read_attacks("X", f"Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: {hit}")
    assert [told(each) for each in reading.attacks] == attacks
    assert bool(reading.notes) == ("Advantage" in hit or "effect" in attacks[-1])


@pytest.mark.parametrize(
    "file", [OLD + "\n" + NEW.replace("Bog", "Fen"), [RECORD, RECORD | {"name": "Fen Warden"}]]
)
def test_several_monsters_are_told_apart(file):
    with pytest.raises(Several) as several:
        read(file if isinstance(file, str) else json.dumps(file))
    assert [(each.name, len(each.attacks)) for each in several.value.monsters] == [
        ("Bog Warden", 2),
        ("Fen Warden", 2),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("18 (+4) ", "", "abilities can't be read"),
        ("18 (+4)", "13 (+4)", r"Strength 13 gives \+1, but the stat block has \+4"),
        ("Con +6, Wis +5", "Fort +6, Ref +2, Will +5", "Only those of the fifth edition"),
        ("18 (+4) 8 (−1) 16 (+3) 10 (+0) 14 (+2) 7 (−2)", "+4 -1 +3 +0 +2 -2", "modifiers where"),
        ("\n", " ", "lost its line breaks"),
        ("76 (9d10 + 27)", "9d10 + 27", "no number for its hit points"),
    ],
)
def test_a_damaged_stat_block_is_refused_with_its_cause(old, new, message):
    with pytest.raises(Refused, match=message):
        read(OLD.replace(old, new))
