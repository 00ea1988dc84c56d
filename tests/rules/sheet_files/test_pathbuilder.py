import pytest

from rules.sheet_files.sheet import CheckBonus, DamageRoll, ListedAttack, Spell, Supply
from tests.rules.sheet_files.characters import pathbuilder, read


def wearing(name, **fields):
    return [{"name": name, "prof": "medium", "worn": True, **fields}]


def test_a_build_is_read_with_or_without_its_envelope():
    file = pathbuilder(lores=[["Sailing", 4]], mods={"Athletics": {"Item Bonus": 1, "Status Bonus": 1}})
    sheet = read(file)
    assert sheet == read(file["build"])
    assert (sheet.name, sheet.ac, sheet.max_hp, sheet.not_carried) == ("Orla", 22, 75, ())
    assert sheet.saves == {
        "fortitude": CheckBonus(11, 2),
        "reflex": CheckBonus(10, 1),
        "will": CheckBonus(10, 2),
    }
    skills = [sheet.skills[skill] for skill in ("perception", "athletics", "diplomacy", "sailing_lore")]
    assert skills == [CheckBonus(8, 1), CheckBonus(11, 1), CheckBonus(4, 0), CheckBonus(9, 2)]


@pytest.mark.parametrize("mods", [None, {"Will": {"Item Bonus": 2}}])
def test_a_resilient_rune_counts_once(mods):
    assert (
        read(pathbuilder(mods=mods, armor=wearing("Hide", res="greaterResilient"))).saves["will"].total == 12
    )


@pytest.mark.parametrize(
    ("armour", "athletics", "stealth"),
    [("Hide Armor", 9, 10), ("Breastplate", 7, 8), ("Chain Mail", 9, 8), ("Chain Shirt", 9, 9)],
)
def test_armour_hinders_those_too_weak_for_it(armour, athletics, stealth):
    skills = read(pathbuilder(armor=wearing(armour))).skills
    assert (skills["athletics"].total, skills["stealth"].total) == (athletics, stealth)


def test_a_striking_weapon_rolls_more_dice():
    bow = {"name": "Longbow", "die": "d8", "str": "greaterStriking", "attack": 14, "damageBonus": 2}
    sheet = read(
        pathbuilder(weapons=[bow | {"damageType": "P", "extraDamage": ["1d6 Fire", "2d6 Precision"]}])
    )
    damage = DamageRoll("3d8 + 2", "piercing"), DamageRoll("1d6", "fire")
    assert sheet.attacks == (ListedAttack(name="Longbow", to_hit=14, damage=damage, ranged=True),)
    assert sheet.not_carried == ("Longbow: its extra 2d6 Precision isn't counted.",)


def test_innate_spells_take_no_slots():
    caster = {
        "ability": "cha",
        "proficiency": 2,
        "perDay": [5, 3, 2],
        "spells": [{"spellLevel": 1, "list": ["Fear"]}],
    }
    focus = {"focusPoints": 2, "divine": {"cha": {"focusSpells": ["Mend"]}}}
    sheet = read(pathbuilder(spellCasters=[caster, caster | {"innate": True}], focus=focus))
    assert (sheet.slots, sheet.focus, sheet.spell_dc) == (
        {1: Supply(3, 3), 2: Supply(2, 2)},
        Supply(2, 2),
        21,
    )
    assert sheet.spells == (Spell("Fear", 1), Spell("Mend", 3))


def test_what_is_not_understood_is_listed():
    feats = [["Untrained Improvisation", None]]
    file = pathbuilder(feats=feats, armor=wearing("Coral"), mods={"Luck": {"Item Bonus": 1}})
    assert read(file).not_carried == (
        "Coral: any penalty to checks or speed isn't counted.",
        "These aren't counted in untrained skills: Untrained Improvisation.",
        "Bonuses to these aren't counted: luck.",
    )
    assert read(pathbuilder(feats=feats, level=7)).skills["arcana"] == CheckBonus(7, 0)


def test_a_weapon_with_runes_isnt_packed_with_a_plain_one():
    daggers = [{"name": "Dagger", "display": "+1 Striking Dagger"}, {"name": "Dagger", "qty": 2}]
    gear = read(pathbuilder(weapons=daggers)).gear
    assert [(each.name, each.count) for each in gear] == [("+1 Striking Dagger", 1), ("Dagger", 2)]
