import pytest

from rules.refusal import Refused
from rules.sheet_files.sheet import CheckBonus, DamageRoll, Item, ListedAttack, Resistance, Supply, Uses
from tests.rules.sheet_files.characters import beyond, beyond_class, carried, modifier, read

LEATHER = carried("Leather", armorTypeId=1, armorClass=11)
SCALE = carried("Scale mail", armorTypeId=2, armorClass=14)
PLATE = carried("Plate", armorTypeId=3, armorClass=18, strengthRequirement=15)
SHIELD = carried("Shield", armorTypeId=4, armorClass=2)
PLUS_ONE = modifier("bonus", "armor-class", 1)
MONK = beyond_class("Monk", 5, ("Unarmored Defense", 1, modifier("set", "unarmored-armor-class", statId=5)))
BARBARIAN = beyond_class("Barbarian", 5, ("Defense", 1, modifier("set", "unarmored-armor-class", statId=3)))
DEFENDER = beyond_class("Fighter", 5, ("Style", 1, modifier("bonus", "armored-armor-class", 1)))
SHELL = [modifier("set", "minimum-base-armor", 17), modifier("ignore", "unarmored-dex-ac-bonus")]
SCALES = [modifier("set", "unarmored-armor-class", 3)]


def by_hand(*values):
    return [{"typeId": type, "valueId": of, "value": value} for type, of, value in values]


def weapon(name, sides, *modifiers, ranged=False, **fields):
    stats = {"damageType": "Piercing", "attackType": 1 + ranged, "categoryId": 2, "type": name}
    return carried(name, *modifiers, damage={"diceCount": 1, "diceValue": sides}, **stats | fields)


def caster(name, level, row, divisor=1):
    rules = {"levelSpellSlots": [row] * 21, "multiClassSpellSlotDivisor": divisor}
    return beyond_class(name, level, canCastSpells=True, spellCastingAbilityId=6, spellRules=rules)


@pytest.mark.parametrize("envelope", ["data", "character"])
def test_an_envelope_changes_nothing(envelope):
    assert read({"success": True, envelope: beyond()}) == read(beyond())


def test_the_answer_for_a_private_character_says_what_to_do():
    with pytest.raises(Refused, match="Make the character public"):
        read({"id": 0, "success": False, "message": "No.", "data": {"errorCode": "1"}})


@pytest.mark.parametrize(
    ("file", "ac"),
    [
        (beyond(), 13),
        (beyond(inventory=[LEATHER, SHIELD]), 16),
        (beyond(inventory=[SCALE]), 16),
        (
            beyond(
                inventory=[SCALE], modifiers={"feat": [modifier("set", "ac-max-dex-armored-modifier", 3)]}
            ),
            17,
        ),
        (beyond(inventory=[PLATE], scores=(10, 6, 10, 10, 10, 10)), 18),
        (beyond(inventory=[PLATE | {"equipped": False}]), 13),
        (beyond(inventory=[PLATE, carried("Leather +1", PLUS_ONE, armorTypeId=1, armorClass=11)]), 18),
        (beyond(inventory=[SHIELD, carried("Shield +1", PLUS_ONE, armorTypeId=4, armorClass=2)]), 16),
        (beyond(inventory=[carried("Ring", PLUS_ONE, attuned=True)]), 14),
        (beyond(inventory=[carried("Ring", PLUS_ONE, attuned=False)]), 13),
        (beyond(DEFENDER), 13),
        (beyond(DEFENDER, inventory=[PLATE]), 19),
        (beyond(MONK), 14),
        (beyond(MONK, inventory=[SHIELD]), 15),
        (beyond(BARBARIAN, inventory=[SHIELD]), 17),
        (beyond(BARBARIAN, inventory=[LEATHER]), 14),
        (beyond(MONK, BARBARIAN), 15),
        (beyond(modifiers={"race": SHELL}, inventory=[SHIELD]), 19),
        (beyond(modifiers={"race": SCALES}, inventory=[LEATHER]), 16),
        (beyond(characterValues=by_hand((2, None, 1), (3, None, 2))), 16),
        (beyond(characterValues=by_hand((4, None, 15)), inventory=[PLATE, SHIELD]), 17),
        (beyond(characterValues=by_hand((1, None, 9)), inventory=[PLATE]), 9),
    ],
)
def test_armour_class(file, ac):
    sheet = read(file)
    assert (sheet.ac, sheet.not_carried) == (ac, ())


@pytest.mark.parametrize(
    ("modifiers", "charisma"),
    [
        ([modifier("bonus", "charisma-score", 4)], 20),
        (
            [modifier("bonus", "charisma-score", 4), modifier("bonus", "ability-score-maximum", 2, statId=6)],
            22,
        ),
        (
            [modifier("bonus", "charisma-score", 4), modifier("bonus", "ability-score-maximum", 2, statId=1)],
            20,
        ),
        ([modifier("bonus", "charisma-score", 4, restriction="Maximum of 24")], 22),
        ([modifier("set", "charisma-score", 19)], 19),
        ([modifier("set", "charisma-score", 17)], 18),
    ],
)
def test_a_score_keeps_to_its_maximum(modifiers, charisma):
    assert read(beyond(modifiers={"feat": modifiers})).abilities["cha"] == charisma


def test_scores_changed_by_hand_pass_the_maximum():
    scores = read(beyond(bonusStats=[{"id": 6, "value": 4}], overrideStats=[{"id": 1, "value": 3}])).abilities
    assert (scores["cha"], scores["str"]) == (22, 3)


def test_a_backgrounds_increases_replace_those_of_the_species():
    first = {"definition": {"id": 7, "categories": [{"tagName": "__INITIAL_ASI"}]}}
    increase = modifier("bonus", "wisdom-score", 2, componentId=7)
    file = beyond(race={"racialTraits": [first]}, modifiers={"race": [increase]})
    assert read(file).abilities["wis"] == 14
    assert read(file | {"feats": [first]}).abilities["wis"] == 12


def test_only_the_first_class_gives_saves_and_only_features_reached_count():
    aura = ("Aura", 6, modifier("bonus", "saving-throws", statId=6))
    saves = ("Proficiencies", 1, modifier("proficiency", "wisdom-saving-throws"))
    rogue = beyond_class("Rogue", 3, ("Proficiencies", 1, modifier("proficiency", "dexterity-saving-throws")))
    young = read(beyond(beyond_class("Paladin", 5, saves, aura), rogue))
    assert (young.level, young.classes) == (8, "Paladin 5 / Rogue 3")
    assert (young.saves["wis"], young.saves["dex"]) == (CheckBonus(4, 1), CheckBonus(3, 0))
    assert read(beyond(beyond_class("Paladin", 6, saves, aura), rogue)).saves["wis"] == CheckBonus(9, 1)


def test_an_option_counts_only_if_it_was_chosen():
    option = modifier("bonus", "initiative", 2, componentId=9, componentTypeId=258900837)
    fighter = beyond_class("Fighter", 5, ("Style", 1))
    chosen = {"componentId": fighter["classFeatures"][0]["definition"]["id"], "definition": {"id": 9}}
    file = beyond(fighter, modifiers={"class": [option]})
    assert (read(file).initiative, read(file | {"options": {"class": [chosen]}}).initiative) == (3, 5)


def test_skills_take_their_best_training_every_bonus_and_changes_by_hand():
    granted = [
        modifier("half-proficiency", "ability-checks"),
        modifier("half-proficiency-round-up", "strength-ability-checks"),
        modifier("proficiency", "sleight-of-hand"),
        modifier("expertise", "stealth"),
        modifier("bonus", "ability-checks", 1),
    ]
    changes = by_hand((26, "14", 4), (24, 14, 2), (23, "19", 11), (27, "17", 1))
    skills = read(beyond(modifiers={"feat": granted}, characterValues=changes)).skills
    assert skills["arcana"] == CheckBonus(2, 0.5)
    assert skills["athletics"] == CheckBonus(5, 0.5)
    assert skills["sleight_of_hand"] == CheckBonus(7, 1)
    assert skills["stealth"] == CheckBonus(10, 2)
    assert skills["perception"] == CheckBonus(10, 2)
    assert (skills["persuasion"].total, skills["intimidation"].total) == (11, 5)


def test_a_bonus_to_all_checks_counts_once_in_initiative():
    stone = carried("Stone", modifier("bonus", "ability-checks", 1), modifier("bonus", "initiative", 1))
    assert read(beyond(inventory=[stone])).initiative == 4


def test_hit_points():
    sorcerer = beyond_class("Sorcerer", 2, ("Scales", 1, modifier("bonus", "hit-points-per-level", 1)), die=6)
    tough = {"feat": [modifier("bonus", "hit-points-per-level", 2)]}
    file = beyond(beyond_class("Fighter", 3), sorcerer, modifiers=tough, baseHitPoints=25, removedHitPoints=7)
    assert (read(file).max_hp, read(file).hp) == (25 + 10 + 10 + 2, 40)
    fixed = file | {"preferences": {"hitPointType": 1}}
    assert read(fixed).max_hp == (10 + 12 + 8) + 22
    assert "give 30, and not the 25" in read(fixed).not_carried[0]
    assert read(fixed | {"baseHitPoints": 30}).not_carried == ()
    assert read(file | {"overrideHitPoints": 60}).max_hp == 60
    assert read(file).hit_dice == {10: Supply(3, 3), 6: Supply(2, 2)}


def test_weapons():
    granted = [
        modifier("proficiency", "martial-weapons"),
        modifier("bonus", "ranged-weapon-attacks", 2),
        modifier("damage", "one-handed-melee-attacks", 2),
    ]
    flame = modifier("damage", "fire", dice={"diceCount": 2, "diceValue": 6})
    rapier = weapon("Rapier", 8, modifier("bonus", "magic", 1), flame, properties=[{"name": "Finesse"}])
    inventory = [rapier, weapon("Longbow", 8, ranged=True), weapon("Club", 4, categoryId=1)]
    assert read(beyond(modifiers={"feat": granted}, inventory=inventory)).attacks == (
        ListedAttack(
            name="Rapier", to_hit=7, damage=(DamageRoll("1d8 + 6", "piercing"), DamageRoll("2d6", "fire"))
        ),
        ListedAttack(name="Longbow", to_hit=8, damage=(DamageRoll("1d8 + 3", "piercing"),), ranged=True),
        ListedAttack(name="Club", to_hit=2, damage=(DamageRoll("1d4 + 4", "piercing"),)),
        ListedAttack(name="Unarmed strike", to_hit=5, damage=(DamageRoll("3", "bludgeoning"),)),
    )


def test_a_versatile_weapon_in_two_hands_gets_no_bonus_for_duelling():
    sword = weapon("Sword", 8, properties=[{"name": "Versatile", "notes": "1d10"}])
    file = beyond(modifiers={"feat": [modifier("damage", "one-handed-melee-attacks", 2)]}, inventory=[sword])
    attacks = [(each.name, each.damage[0].dice) for each in read(file).attacks[:2]]
    assert attacks == [("Sword", "1d8 + 4"), ("Sword two-handed", "1d10 + 2")]


def test_a_classs_modifier_counts_unless_it_names_a_feature_that_the_character_lacks():
    def strength(**source):
        raised = {"class": [modifier("bonus", "strength-score", 2, **source)]}
        return read(beyond(DEFENDER, modifiers=raised)).abilities["str"]

    assert (strength(), strength(componentId=1)) == (16, 14)


def test_limited_uses():
    limits = {
        "Font: Points": {"maxUses": 5, "resetType": 2, "numberUsed": 2},
        "Sense": {"maxUses": 1, "statModifierUsesId": 6, "operator": 1, "resetType": 1},
        "Dice": {"maxUses": 2, "useProficiencyBonus": True, "proficiencyBonusOperator": 2, "resetType": 3},
        "Wish": {"maxUses": 1, "resetType": 4},
        "Shout": {"maxUses": -1, "resetType": 2},
    }
    sheet = read(
        beyond(actions={"class": [{"name": name, "limitedUse": each} for name, each in limits.items()]})
    )
    assert sheet.uses == (Uses("Points", 5, "long rest", 2), Uses("Sense", 5), Uses("Dice", 6, "long rest"))
    assert sheet.not_carried == ("No rest gives these back, and their uses aren't counted: Wish.",)


def test_a_cantrip_grows_and_a_spell_costs_its_slot():
    growth = {"higherLevelDefinitions": [{"level": 5, "dice": {"diceCount": 2, "diceValue": 8}}]}
    harm = modifier("damage", "cold", die={"diceCount": 1, "diceValue": 8}, atHigherLevels=growth)
    ray = {"name": "Ray", "level": 0, "requiresAttackRoll": True, "attackType": 2, "modifiers": [harm]}
    gust = {"name": "Gust", "level": 2, "saveDcAbilityId": 3, "modifiers": [harm], "description": "or half"}
    known = [{"characterClassId": "Bard", "spells": [{"definition": ray}, {"definition": gust}]}]
    assert read(beyond(caster("Bard", 5, [4, 3, 2]), classSpells=known)).attacks[1:] == (
        ListedAttack(name="Ray", to_hit=7, damage=(DamageRoll("2d8", "cold"),), ranged=True),
        ListedAttack(
            name="Gust", damage=(DamageRoll("1d8", "cold"),), save="con", dc=15, half_on_save=True, slot=2
        ),
    )


def test_a_spell_that_rolls_to_heal_is_carried():
    cure = modifier("bonus", "hit-points", die={"diceCount": 2, "diceValue": 4}, usePrimaryStat=True)
    boon = modifier("bonus", "hit-points", die={"fixedValue": 5})
    balm = {"name": "Balm", "level": 1, "modifiers": [cure], "activation": {"activationType": 3}}
    vigour = {"name": "Vigour", "level": 2, "modifiers": [boon]}
    known = [{"characterClassId": "Bard", "spells": [{"definition": balm}, {"definition": vigour}]}]
    assert read(beyond(caster("Bard", 5, [4, 3, 2]), classSpells=known)).attacks[1:] == (
        ListedAttack(name="Balm", damage=(DamageRoll("2d4 + 4"),), slot=1, heals=True, quick=True),
    )


def test_casters_share_slots_and_a_warlock_keeps_its_own():
    classes = caster("Paladin", 5, [4, 2], divisor=2), caster("Bard", 1, [2]), caster("Warlock", 3, [0, 2])
    sheet = read(beyond(*classes, spellSlots=[{"level": 1, "used": 3}]))
    assert (sheet.slots, sheet.pact_slots) == ({1: Supply(4, 1), 2: Supply(2, 2)}, {2: Supply(2, 2)})


def test_gear_coins_speed_and_resistances():
    torches = carried("Torch") | {"quantity": 3}
    granted = {"race": [modifier("resistance", "fire")]}
    sheet = read(beyond(inventory=[PLATE, torches, torches], currencies={"gp": 7}, modifiers=granted))
    assert (sheet.gear, sheet.coins, sheet.speed) == ((Item("Plate"), Item("Torch", 6)), {"gp": 7}, 20)
    assert sheet.resistances == (Resistance("resistant", "fire"),)


def test_what_is_not_understood_is_listed_without_the_files_prose_or_people():
    charm = carried(
        "Charm",
        modifier("bonus", "saving-throws", 2, restriction="PRIVATE"),
        modifier("set", "armor-class", 30),
        description="PRIVATE",
    )
    people = {"username": "PRIVATE", "campaign": {"characters": [{"username": "PRIVATE"}]}}
    sheet = read(beyond(inventory=[charm], characterValues=by_hand((99, None, 1)), **people))
    assert (sheet.ac, sheet.saves["int"].total) == (13, 0)
    assert sheet.not_carried == (
        "Charm: bonus (saving throws) applies only sometimes, and isn't counted.",
        "Charm: set (armor class) isn't counted.",
        "These changes by hand aren't counted: one of type 99.",
    )
    assert "PRIVATE" not in repr(sheet)
