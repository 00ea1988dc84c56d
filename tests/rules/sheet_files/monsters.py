"""One invented monster, as each source would give it."""

OLD = """Bog Warden
Large plant, neutral evil
Armor Class 15 (natural armor)
Hit Points 76 (9d10 + 27)
Speed 20 ft., swim 30 ft.
STR
DEX
CON
INT
WIS
CHA
18 (+4) 8 (−1) 16 (+3) 10 (+0) 14 (+2) 7 (−2)
Saving Throws Con +6, Wis +5
Skills Perception +5, Sleight of
Hand +2
Damage Vulnerabilities fire
Damage Resistances cold; bludgeoning, piercing, and
slashing from nonmagical attacks
Damage Immunities poison
Condition Immunities poisoned, prone
Senses darkvision 60 ft., passive Perception 15
Languages Sylvan
Challenge 5 (1,800 XP)
Speed of Reeds. The warden slips between the stalks of the
Drowned Fen. Nothing there slows it.
Spellcasting. The warden casts with Wisdom (spell save DC 13, +5
to hit with spell attacks):
Cantrips (at will): marsh light, sour
wind
1st level (3 slots): leech call, mire*
* The warden casts this before a fight.
Actions
Multiattack. The warden makes two attacks: one with each arm.
Root. Melee Weapon Attack: +7 to hit, reach 10
ft., one target. Hit: 13 (2d8 +
4) bludgeoning damage plus 3 (1d6) poison damage. The target must succeed on a DC
14 Strength saving throw or be knocked prone.
Gas Cloud (Recharge 5–6). Each creature near it must make a DC 14
Constitution saving throw, taking 21 (6d6) poison damage on a failed save, or
half as much damage on a successful one.
"""

NEW = """Bog Warden
Large Plant, Neutral Evil
AC 15 Initiative +2 (12)
HP 76 (9d10 + 27)
Speed 20 ft., Swim 30 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 18 +4 +4 Dex 8 −1 −1 Con 16 +3 +6
Int 10 +0 +0 WIS 14 +2 +5 Cha 7 −2 −2
Skills Perception +5, Sleight of Hand +2
Vulnerabilities Fire
Resistances Cold
Immunities Poison; Poisoned, Prone
Gear Darts (4), Lantern
Senses Darkvision 60 ft.; Passive Perception 15
CR 5 (XP 1,800; PB +3)
Actions
Root. Melee Attack Roll: +7, reach 10 ft. Hit: 13 (2d8 + 4) Bludgeoning damage plus 3 (1d6) Poison damage.
Gas Cloud (Recharge 5–6). Constitution Saving Throw: DC 14, each creature in a 20-foot Sphere.
Failure: 21 (6d6) Poison damage.
Success: Half damage.
"""

HOMEBREWERY = """{{monster,frame
## Bog Warden
*Large plant, neutral evil*
___
**Armor Class** :: 15 (natural armor)
**Hit Points**  :: 76 (9d10 + 27)
**Speed**       :: 20ft., swim 30ft.
___
|  STR  |  DEX  |  CON  |  INT  |  WIS  |  CHA  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|18 (+4)|8 (-1)|16 (+3)|10 (+0)|14 (+2)|7 (-2)|
___
**Saving Throws** :: Con +6, Wis +5
**Skills** :: [Perception](https://example.org/a) +5, Sleight of Hand +2
**Challenge** :: 5 (1,800 XP)
___
### Actions
***Root.*** *Melee Weapon Attack:* +7 to hit, reach 10 ft. *Hit:* 13 (2d8 + 4) bludgeoning damage
plus 3 (1d6) poison damage.
:
***Gas Cloud (Recharge 5-6).*** All near it make a DC 14 Constitution saving throw, taking 21 (6d6) poison
damage on a failed save, or half as much on a success.
}}
"""


def _proficiency(name, value):
    return {"value": value, "proficiency": {"name": name}}


RECORD = {
    "name": "Bog Warden",
    "desc": "It has kept the fen since before the road.",
    "armor_class": [{"type": "natural", "value": 15}],
    "hit_points": 76,
    "speed": {"walk": "20 ft.", "swim": "30 ft."},
    **{"strength": 18, "dexterity": 8, "constitution": 16, "intelligence": 10, "wisdom": 14, "charisma": 7},
    "proficiencies": [
        _proficiency("Saving Throw: CON", 6),
        _proficiency("Saving Throw: WIS", 5),
        _proficiency("Skill: Perception", 5),
        _proficiency("Skill: Sleight of Hand", 2),
    ],
    "condition_immunities": [{"name": "Prone"}],
    "challenge_rating": 5,
    "actions": [
        {
            "name": "Root",
            "desc": "Melee Weapon Attack: +7 to hit. Hit: 13 (2d8 + 4) bludgeoning damage plus 3 (1d6) "
            "poison damage.",
        },
        {
            "name": "Gas Cloud",
            "desc": "All near it make a DC 14 Constitution saving throw, taking 21 (6d6) poison damage on a "
            "failed save, or half as much damage on a successful one.",
            "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5},
            "dc": {"dc_type": {"name": "CON"}, "dc_value": 14, "success_type": "none"},
        },
    ],
}
