import pytest

from rules.sheet_files.amount import DiceSum
from rules.sheet_files.foundry.formulas import UnknownFormula, evaluate
from rules.sheet_files.sheet import CheckBonus, DamageRoll, ListedAttack, Supply, Uses
from tests.rules.sheet_files.characters import effect, foundry, foundry_class, item, read

MULTIPLY, ADD, UPGRADE, OVERRIDE = 1, 2, 4, 5
WARD = effect("Ward", ("system.attributes.ac.bonus", ADD, "+1"))
SHIELD = item("Shield", "equipment", equipped=True, type={"value": "shield"}, armor={"value": 2})


def suit(kind, **armor):
    return item("Suit", "equipment", equipped=True, type={"value": kind}, armor=armor)


def with_ac(*items, **ac):
    return foundry(*items, attributes={"ac": ac})


def older(file):
    """The same actor as version 1 saved it."""
    moved = {name: value for name, value in file.items() if name != "system"} | {"data": file["system"]}
    return moved | {"items": [older(found) for found in file.get("items", ())]}


@pytest.mark.parametrize(
    ("formula", "worth"),
    [
        ("+1", "1"),
        ("d6[fire] + @mod - 1d4", "1d6 - 1d4 + 3"),
        ("max(1, @mod)-1", "2"),
        ("(floor(@mod / 2))d8 + 1d8", "2d8"),
        ("", "0"),
    ],
)
def test_a_formula_is_worked_out(formula, worth):
    assert str(evaluate(formula, lambda name: DiceSum(3))) == worth


@pytest.mark.parametrize(
    "formula", ["2d20kh", "1/0", "9**9", "2 * 1d6", "max()", "(" * 150, "1d999", "x", "1,2"]
)
def test_other_formulas_are_not_guessed_at(formula):
    with pytest.raises(UnknownFormula):
        evaluate(formula, lambda name: DiceSum(3))


@pytest.mark.parametrize(
    ("file", "ac"),
    [
        (foundry(), 13),
        (foundry(suit("light", value=12, magicalBonus=1), SHIELD), 18),
        (foundry(suit("medium", value=14, dex=2)), 16),
        (foundry(suit("heavy", value=18)), 18),
        (with_ac(SHIELD, calc="flat", flat=11), 11),
        (with_ac(SHIELD, calc="natural", flat=17), 19),
        (with_ac(calc="mage"), 16),
        (with_ac(calc="unarmoredMonk"), 14),
        (with_ac(calc="custom", formula="12 + @abilities.con.mod + @prof"), 17),
        (with_ac(calcs=["unarmored", "armored", "unarmoredMonk"]), 14),
        (with_ac(SHIELD, calcs=["unarmored", "armored", "unarmoredMonk"]), 15),
        (with_ac(suit("light", value=11), calcs=["armored", "mage"]), 14),
        (with_ac(calcs=["unarmored"], formulas=[{"formula": "19", "armored": True}, {"formula": "17"}]), 17),
        (with_ac(SHIELD, calcs=["unarmored"], override=9), 9),
        (older(with_ac(SHIELD, value=12)), 12),
        (foundry(effects=[effect("Hide", ("system.attributes.ac.calc", OVERRIDE, "unarmoredBarb"))]), 15),
        (foundry(effects=[effect("Bark", ("system.attributes.ac.min", UPGRADE, "17"))]), 17),
        (foundry(item("Style", "feat", WARD)), 14),
        (foundry(item("Style", "feat", WARD | {"disabled": True})), 13),
        (foundry(item("Spell", "spell", WARD | {"transfer": False})), 13),
        (foundry(item("Ring", "equipment", WARD, equipped=False)), 13),
        (foundry(item("Ring", "equipment", WARD, equipped=True, attunement="required")), 13),
        (foundry(item("Ring", "equipment", WARD, equipped=True, attunement="required", attuned=True)), 14),
        (foundry(item("Style", "feat", WARD), effects=[WARD | {"origin": "Actor.a.Item.Style"}]), 14),
        (older(foundry(item("Style", "feat", WARD))), 13),
        (
            foundry(
                item("Ring", "equipment", equipped=True, attunement=1), effects=[WARD | {"origin": "a.Ring"}]
            ),
            13,
        ),
    ],
)
def test_armour_class(file, ac):
    sheet = read(file)
    assert (sheet.ac, sheet.not_carried) == (ac, ())


def test_effects_change_scores_in_the_order_of_their_modes():
    changes = [
        ("system.abilities.int.value", *change) for change in ((UPGRADE, "19"), (ADD, "2"), (MULTIPLY, "2"))
    ]
    assert read(foundry(effects=[effect("Band", *changes)])).abilities["int"] == 22
    assert read(foundry(effects=[effect("Band", *changes[:2])])).abilities["int"] == 19


def test_hit_points_come_from_each_level_unless_a_maximum_is_stored():
    rolled = foundry_class(
        "Rogue", 2, advancement={"a": {"type": "HitPoints", "value": {"1": 3, "2": "avg"}}}
    )
    bonuses = (
        ("system.attributes.hp.bonuses.level", ADD, "2"),
        ("system.attributes.hp.bonuses.overall", ADD, "@classes.rogue.levels"),
    )
    items = foundry_class("Fighter", 3), rolled, item("Tough", "feat", effect("Tough", *bonuses))
    assert read(foundry(*items)).max_hp == (22 + 9) + 10 + 10 + 2
    assert read(foundry(*items, attributes={"hp": {"max": 40, "value": 6}})).max_hp == 40


def test_skills_saves_and_initiative():
    aura = effect("Aura", ("system.bonuses.abilities.save", ADD, "max(1, @abilities.cha.mod)"))
    flags = {"flags": {"dnd5e": {"jackOfAllTrades": True, "initiativeAlert": True}}}
    sheet = read(foundry(effects=[aura]) | flags)
    assert (sheet.skills["persuasion"], sheet.skills["perception"]) == (CheckBonus(10, 2), CheckBonus(2, 0.5))
    assert (sheet.skills["sleight_of_hand"], sheet.saves["str"], sheet.initiative) == (
        CheckBonus(6, 1),
        CheckBonus(6),
        9,
    )
    assert read(foundry(foundry_class("Bard", 5, source={"rules": "2024"})) | flags).initiative == 6


def test_version_6_adds_bonuses_at_their_old_and_new_paths():
    changes = [
        {"key": "system.bonuses.abilities.save", "type": "add", "value": 1},
        {"key": "system.abilities.int.save.roll.bonus", "type": "add", "value": "2"},
    ]
    file = foundry(effects=[{"system": {"changes": changes}}], rolls={"ability": {"save": {"bonus": "4"}}})
    assert (read(file).saves["int"].total, read(file).not_carried) == (7, ())


def test_a_weapon_attacks_alike_in_old_and_new_versions():
    shared = {"properties": ["fin"], "type": {"value": "martialM"}, "magicalBonus": 1}
    base = {"number": 1, "denomination": 8, "types": ["piercing"]}
    new = item("Rapier", "weapon", damage={"base": base}, activities={"a": {"type": "attack"}}, **shared)
    old = item(
        "Rapier", "weapon", damage={"parts": [["1d8 + @mod", "piercing"]]}, actionType="mwak", **shared
    )
    for rapier in (new, old):
        attacks = read(foundry(rapier, traits={"weaponProf": {"value": ["mar"]}})).attacks
        assert attacks == (
            ListedAttack(name="Rapier", to_hit=7, damage=(DamageRoll("1d8 + 4", "piercing"),)),
        )
        assert read(foundry(rapier)).attacks[0].to_hit == 4


def test_spells_and_slots():
    part = {"number": 1, "denomination": 6, "types": ["psychic"], "scaling": {"mode": "whole"}}
    save = {"type": "save", "save": {"ability": ["wis"]}, "damage": {"parts": [part]}}
    classes = foundry_class("Paladin", 5, "half"), foundry_class("Warlock", 6, "pact")
    jeer = item("Jeer", "spell", level=0, activities={"a": save})
    sheet = read(foundry(*classes, jeer, attributes={"spellcasting": "cha"}, spells={"spell1": {"value": 1}}))
    assert sheet.attacks == (
        ListedAttack(name="Jeer", damage=(DamageRoll("3d6", "psychic"),), save="wis", dc=16),
    )
    assert (sheet.slots, sheet.pact_slots) == ({1: Supply(4, 1), 2: Supply(2, 2)}, {3: Supply(2, 2)})


def test_rolled_healing_is_carried_from_either_version():
    def heal(*types, **amount):
        return {"a": {"type": "heal", "healing": {"types": types, **amount}}}

    quick = {"activation": {"type": "bonus"}}
    dice = {"number": 2, "denomination": 4, "bonus": "@mod"}
    new = item("Balm", "spell", level=1, activities=heal("healing", **dice), **quick)
    old = item(
        "Balm", "spell", level=1, actionType="heal", damage={"parts": [["2d4 + @mod", "healing"]]}, **quick
    )
    ward = item("Ward", "spell", level=1, activities=heal("temphp", **dice))
    pool = item("Touch", "feat", activities=heal("healing", bonus="5"))
    for balm in (new, old):
        assert read(foundry(balm, ward, pool, attributes={"spellcasting": "dex"})).attacks == (
            ListedAttack(name="Balm", damage=(DamageRoll("2d4 + 3"),), slot=1, heals=True, quick=True),
        )


def test_an_npc_has_a_challenge_for_a_level():
    sheet = read(foundry(type="npc", details={"cr": 9}, attributes={"hp": {"max": 80, "value": 80}}))
    assert (sheet.level, sheet.challenge, sheet.proficiency, sheet.max_hp) == (None, 9, 4, 80)


def test_what_is_not_understood_is_listed():
    effects = [
        effect("Blessing", ("system.bonuses.abilities.save", ADD, "1d4")),
        effect("Curse", ("system.attributes.ac.bonus", ADD, "@unknown"), ("flags.other.luck", 0, "1")),
    ]
    sheet = read(foundry(effects=effects))
    assert (sheet.ac, sheet.saves["int"].total) == (13, 0)
    assert sheet.not_carried == (
        "Blessing: the 1d4 in bonuses.abilities.save isn't counted.",
        "Curse: its change to flags.other.luck isn't counted.",
        "Curse: its change to attributes.ac.bonus isn't counted.",
    )


def test_a_versatile_weapon_has_a_second_attack_in_every_version():
    base = {"number": 1, "denomination": 8, "types": ["slashing"]}
    new = {"damage": {"base": base, "versatile": {}}, "activities": {"a": {"type": "attack"}}}
    old = {
        "damage": {"parts": [["1d8 + @mod", "slashing"]], "versatile": "1d10 + @mod"},
        "actionType": "mwak",
    }
    for system in (new, old):
        attacks = read(foundry(item("Sword", "weapon", properties=["ver"], **system))).attacks
        found = [(each.name, each.damage[0].dice) for each in attacks]
        assert found == [("Sword", "1d8 + 2"), ("Sword two-handed", "1d10 + 2")]


def test_an_enchantment_that_will_end_is_left_off_its_item():
    def enchanted(**duration):
        gleam = effect(
            "Gleam", ("name", OVERRIDE, "Bright {}"), type="enchantment", origin="x", duration=duration
        )
        return read(foundry(item("Knife", "weapon", gleam)))

    assert (enchanted().gear[0].name, enchanted(turns=1).gear[0].name) == ("Bright Knife", "Knife")
    assert enchanted(turns=1).not_carried == ("These enchantments will end, and aren't counted: Gleam.",)


def test_limited_uses():
    rests = [{"period": "sr", "type": "formula"}, {"period": "lr", "type": "recoverAll"}]
    file = foundry(
        item("Rage", "feat", uses={"max": "@prof", "spent": 1, "recovery": rests}),
        item("Song", "feat", uses={"max": "4", "value": 1, "per": "sr", "recovery": ""}),
        item("Wish", "feat", uses={"max": "1", "recovery": []}),
        resources={"primary": {"label": "Ki", "max": 5, "value": 5, "sr": True}},
    )
    assert read(file).uses == (Uses("Rage", 3, "long rest", 1), Uses("Song", 4, spent=3), Uses("Ki", 5))
    assert read(file).not_carried[0].endswith("uses aren't counted: Wish.")
