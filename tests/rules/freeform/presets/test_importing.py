import random

import pytest
from msgspec.structs import replace

from rules.freeform.actions.known import actions_of, read_known
from rules.freeform.importing.fitting import fit
from rules.freeform.importing.previewing import LineChange, preview
from rules.freeform.importing.translating import translate
from rules.freeform.presets.catalogue import shipped_file
from rules.freeform.rolls.roller import Roller
from rules.names import fold
from rules.refusal import Refused
from rules.sheet_files.fifth_edition import SKILLS
from rules.sheet_files.reading import read_sheet
from rules.sheet_files.sheet import (
    ABILITIES,
    CheckBonus,
    DamageRoll,
    ListedAttack,
    OutsideSheet,
    Resistance,
    Spell,
    Supply,
    Uses,
    key,
)
from tests.rules.freeform.cast import introduce
from tests.rules.freeform.presets.tables import choose, with_preset
from tests.rules.harness import ANN, GM
from tests.rules.sheet_files.monsters import OLD

ISKA = OutsideSheet(
    source="a test",
    game="5e",
    name="Iska",
    level=4,
    abilities={"str": 14, "dex": 12, "con": 14, "int": 10, "wis": 17, "cha": 8},
    ac=17,
    max_hp=31,
    hp=31,
    initiative=1,
    skills={"medicine": CheckBonus(5, 1), "stealth": CheckBonus(2, 0.5)},
    saves={"wis": CheckBonus(5, 1)},
    attacks=(
        ListedAttack(name="Mace", to_hit=4, damage=(DamageRoll("1d6 + 2", "bludgeoning"),)),
        ListedAttack(
            name="Scald", save="dex", dc=13, half_on_save=True, damage=(DamageRoll("2d6", "fire"),), slot=1
        ),
    ),
    spells=(Spell("Scald", 1), Spell("Balm", 1)),
    slots={1: Supply(4, 4)},
    xp=2700,
)


def fitted(game, member, sheet, character="", chosen=(), npc=False, scene=None):
    who = game.id(character) if character else 0
    return fit(scene or game.scene(member), translate(sheet), who, sheet.name, chosen, npc=npc)


def upload(game, member, sheet, character="", chosen=(), npc=False):
    notes = fitted(game, member, sheet, character, chosen, npc).notes
    game.give(member, lambda scene: fitted(game, member, sheet, character, chosen, npc, scene).command)
    if member != GM:
        game.post(GM, f'[approve "{sheet.name}"]')
    return " ".join(notes)


def any_sheet(dice, system):
    def bonus():
        return CheckBonus(dice.randint(-3, 14), dice.choice((0, 0.5, 1, 2)))

    fifth = system == "5e"
    skills = list(SKILLS) if fifth else ["Perception", "Sailing Lore"]
    saves = list(ABILITIES) if fifth else ["fortitude", "reflex", "will"]
    damage = (DamageRoll(f"{dice.randint(1, 4)}d6 - 1", "fire"),)
    return replace(
        ISKA,
        game=system,
        level=dice.randint(1, 20),
        abilities={name: dice.randint(1, 24) for name in ABILITIES},
        ac=dice.randint(5, 30),
        initiative=dice.randint(-3, 9),
        skills={key(name): bonus() for name in skills},
        saves={name: bonus() for name in saves},
        attacks=(
            ListedAttack(name="Jab", to_hit=dice.randint(-2, 20), damage=damage),
            ListedAttack(
                name="Blast", save=dice.choice(saves), dc=dice.randint(8, 30), damage=damage, slot=1
            ),
        ),
    )


@pytest.mark.parametrize("npc", [False, True])
@pytest.mark.parametrize(
    ("system", "old", "new"),
    [
        ("5e", "", ""),
        ("pf2e", "", ""),
        ("5e", "(@Level + 7) / 4", "@Level / 2"),
        ("5e", '"@Dexterity + @Own"', '"@Wisdom"'),
        ("5e", 'Stealth = "@Dexterity + @Own * @Proficiency"', ""),
        ("pf2e", " + min(@Own, 1) * @Level", ""),
    ],
)
def test_every_number_is_the_files_after_each_upload_whatever_the_formulas(system, old, new, npc):
    game, dice = with_preset(system), random.Random(f"{system}{old}{npc}")
    rules = shipped_file(system).partition("[[character]]")[0].replace(', "Stealth"]', "]")
    choose(game, rules.replace(old, new))
    for character in ("", "Iska", "Iska"):
        sheet = any_sheet(dice, system)
        upload(game, GM if npc else ANN, sheet, character, npc=npc)
        scene, who = game.scene(GM), game.id("Iska")
        values = {fold(name): value for name, value in Roller.of(scene, who).values.items()}
        due = {"level": sheet.level, "ac": sheet.ac}
        due |= {ABILITIES[name]: (score - 10) // 2 for name, score in sheet.abilities.items()}
        due |= {name.replace("_", ""): each.total for name, each in sheet.skills.items()}
        due |= {
            f"{ABILITIES[n]} save" if n in ABILITIES else n: each.total for n, each in sheet.saves.items()
        }
        due |= {"initiative": sheet.initiative} if system == "5e" else {}
        assert {name: values[fold(name)] for name in due} == due
        jab, blast = (read_known(scene, who, each) for each in actions_of(scene, who)[:2])
        assert (jab.attack, blast.target) == (sheet.attacks[0].to_hit, sheet.attacks[1].dc)


def test_an_imported_character_fights_an_imported_monster():
    game = with_preset("5e")
    assert "work out Stealth otherwise" in upload(game, ANN, ISKA)
    assert "from nonmagical attacks” isn't applied" in upload(game, GM, read_sheet(OLD.encode()), npc=True)
    introduce(game, "Bog Warden")
    game.post(ANN, "[attack Bog Warden with Mace as Iska]", [11, 4, 1])
    assert game.values("Bog Warden")["HP"] == 76 - 6
    game.post(ANN, "[cast Scald on Bog Warden as Iska]", [3, 3, 13])
    assert (game.values("Bog Warden")["HP"], game.values("Iska")["Level 1 slots"]) == (70 - 12, 3)
    game.post(GM, "[use Gas Cloud on Iska as Bog Warden]", [2] * 6 + [12])
    assert game.values("Iska")["HP"] == 31 - 6
    assert "too few" in game.refused(GM, "[use Gas Cloud on Iska as Bog Warden]")
    game.post(GM, "[restore Gas Cloud as Bog Warden]")
    assert game.values("Bog Warden")["Gas Cloud"] == 1


def test_a_later_file_keeps_what_play_and_the_player_have_done():
    game = with_preset("5e")
    upload(game, ANN, ISKA)
    game.post(GM, "[damage Iska 9] [condition Iska poisoned] [award Iska 300 XP]")
    game.post(ANN, "[spend Level 1 slots 1 as Iska]")
    own = {"action-3-name": "Kick", "action-3-does": "+2 to hit, 1 bludgeoning"}
    game.save(GM, "character", own | {"text-spell-list": "Level 1: Scald, Balm, Hush\nOwed to Pell."}, "Iska")
    later = replace(
        ISKA, level=5, max_hp=38, hp=38, xp=6500, attacks=ISKA.attacks[1:], spells=ISKA.spells[:1]
    )
    scene = game.scene(ANN)
    shown = fitted(game, ANN, later, "Iska", scene=scene)
    changes = preview(scene, shown, translate(later))[1]
    assert {LineChange("Level", "4", "5"), LineChange("HP", "22 of 31", "29 of 38")} < set(changes)
    assert [each.label for each in shown.choices] == [
        "Remove the action Mace",
        "Remove the action Kick",
        "Remove Balm from Level 1",
        "Remove Hush from Level 1",
    ]
    assert "6,500 XP" in upload(game, ANN, later, "Iska", [shown.choices[0].key, shown.choices[2].key])
    values = game.values("Iska")
    assert (values["HP"], values["Level 1 slots"], values["XP"]) == (29, 3, 3000)
    assert values["Spell list"] == "Level 1: Scald, Hush\nOwed to Pell."
    assert {"Kick", "Mace", "poisoned"} & values.keys() == {"Kick", "poisoned"}


def test_a_feature_spends_its_own_uses_and_a_rest_gives_them_back():
    game, breath = with_preset("5e"), replace(ISKA.attacks[1], name="Breath", slot=0)
    upload(game, ANN, replace(ISKA, attacks=(breath,), uses=(Uses("Breath", 2), Uses("breath", 5))))
    game.post(ANN, "[use Breath on Iska as Iska]", [1, 1, 1])
    assert game.values("Iska")["Breath"] == 1
    game.post(ANN, "[rest short as Iska]")
    assert game.values("Iska")["Breath"] == 2


@pytest.mark.parametrize(
    ("member", "tag", "fix"),
    [
        (ANN, "[spend 5 gold as Iska]", "[item drop 5 gold from Iska]"),
        (ANN, "[gain gp 5 as Iska]", "[item add 5 gold to Iska]"),
        (GM, "[award Iska 5 silver]", "[give 5 silver each to Iska]"),
    ],
)
def test_coins_that_are_taken_for_a_counter_lead_to_the_pack(member, tag, fix):
    game = with_preset("5e")
    upload(game, ANN, ISKA)
    game.post(GM, "[give Iska 9 gold]")
    with pytest.raises(Refused, match="in the pack") as refusal:
        game.post(member, tag)
    assert list(refusal.value.fixes) == [fix]
    game.post(member, fix)


def test_a_renamed_field_is_still_filled_in():
    game = with_preset("5e")
    choose(game, shipped_file("5e").replace("Medicine", "Healing") + '\n[renamed]\nHealing = "Medicine"')
    upload(game, ANN, replace(ISKA, skills={"medicine": CheckBonus(9, 1)}))
    assert (game.values("Iska")["Healing"], "Medicine" in game.values("Iska")) == ("+9", False)


def test_a_healing_spell_becomes_an_action_that_costs_its_slot():
    game = with_preset("5e")
    balm = ListedAttack(name="Balm", damage=(DamageRoll("2d4 + 3"),), slot=1, heals=True, quick=True)
    upload(game, ANN, replace(ISKA, attacks=(balm,)))
    game.post(GM, "[damage Iska 20]")
    game.post(ANN, "[cast Balm on Iska as Iska]", [1, 4])
    assert (game.values("Iska")["HP"], game.values("Iska")["Level 1 slots"]) == (31 - 20 + 8, 3)


def test_what_the_preset_has_no_word_for_is_listed():
    odd = ListedAttack(
        name="Sting", to_hit=1, damage=(DamageRoll("1d4", "piercing"), DamageRoll("1d6", "sonic"))
    )
    sheet = replace(ISKA, attacks=(odd,), resistances=(Resistance("resistant", "ranged attacks"),))
    notes = upload(with_preset("5e"), ANN, sheet)
    for note in ("Sting's 1d6 is left out", "resistant to ranged attacks"):
        assert note in notes


@pytest.mark.parametrize("preset", ["pf2e", "fate"])
def test_another_games_preset_is_refused(preset):
    with pytest.raises(Refused, match="needs the 5e preset"):
        upload(with_preset(preset), ANN, ISKA)
