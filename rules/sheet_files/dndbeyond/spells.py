"""Spells, with their attacks and their healing."""

from collections.abc import Iterator

from msgspec import Struct

from rules.sheet_files.amount import DiceSum
from rules.sheet_files.dndbeyond.adjustments import Adjusted
from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.classes import Class
from rules.sheet_files.dndbeyond.modifiers import STATS, rolled
from rules.sheet_files.dndbeyond.slots import casts
from rules.sheet_files.fifth_edition import says_half
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import DamageRoll, ListedAttack

_RANGED, _BONUS_ACTION = 2, 3


class Casting(Struct, frozen=True, order=True):
    attack: int
    dc: int
    modifier: int


def known_spells(character: BeyondCharacter) -> Iterator[tuple[Node, Casting | None]]:
    """Each spell, with the numbers that it is cast with."""
    by_id = {each.file["id"].text(): _class_casting(character, each) for each in character.classes}
    best = best_casting(character)
    for entry in character.file["classSpells"]:
        yield from ((spell, by_id.get(entry["characterClassId"].text(), best)) for spell in entry["spells"])
    by_stat = {stat_id: _casting(character, ability) for stat_id, ability in STATS.items()}
    for group in ("class", "race", "background", "feat"):
        for spell in character.file["spells"][group]:
            yield spell, by_stat.get(spell["spellCastingAbilityId"].whole(0), best)


def best_casting(character: BeyondCharacter) -> Casting | None:
    return max(filter(None, (_class_casting(character, each) for each in character.classes)), default=None)


def _class_casting(character: BeyondCharacter, caster: Class) -> Casting | None:
    ids = [
        caster.file[part]["spellCastingAbilityId"].whole(0) for part in ("definition", "subclassDefinition")
    ]
    if not casts(caster) or not (ability := STATS.get(ids[0] or ids[1])):
        return None
    casting, name = _casting(character, ability), caster.name.lower()
    # Innate Sorcery raises a sorcerer's DC for a minute at a time, so it is left to be listed.
    dc = 0 if _has_innate_sorcery(character) else character.bonus(f"{name}-spell-save-dc")
    return Casting(
        casting.attack + character.bonus(f"{name}-spell-attacks"), casting.dc + dc, casting.modifier
    )


def _has_innate_sorcery(character: BeyondCharacter) -> bool:
    bonuses = character.modifiers.find("bonus", "sorcerer-spell-save-dc")
    return any("Innate Sorcery" in found.source.name for found in bonuses)


def _casting(character: BeyondCharacter, ability: str) -> Casting:
    base = character.proficiency + character.modifier(ability)
    attack, dc = base + character.bonus("spell-attacks"), 8 + base + character.bonus("spell-save-dc")
    return Casting(attack, dc, character.modifier(ability))


def spell_attacks(
    character: BeyondCharacter, spells: list[tuple[Node, Casting | None]]
) -> Iterator[ListedAttack]:
    agonizing = sum(map(character.worth, character.modifiers.take("eldritch-blast", "bonus-damage")))
    unclear, unhalved, varying = [], [], []
    # A spell that is known twice over is cast the first way, which is its class's.
    firsts = {character.name_of(entry): (entry, casting) for entry, casting in reversed(spells)}
    for name, (entry, casting) in reversed(firsts.items()):
        spell = entry["definition"]
        harms = [found for found in spell["modifiers"] if found["type"].text() == "damage"]
        aimed, save = spell["requiresAttackRoll"].flag(), STATS.get(spell["saveDcAbilityId"].whole(0), "")
        if not harms:
            yield from _healing(character, name, entry, casting)
            continue
        # Several kinds of damage may be a choice, a sum or a sequence, and only the spell's prose says which.
        if len(harms) > 1 or casting is None or not (aimed or save) or spell["asPartOfWeaponAttack"].flag():
            unclear.append(name)
            continue
        level, of = spell["level"].within(0, 9), entry["id"].text()
        bonus = character.adjustments.total(Adjusted.DAMAGE_BONUS, of=of)
        bonus += casting.modifier * harms[0]["usePrimaryStat"].flag()
        bonus += agonizing * (spell["name"].text() == "Eldritch Blast")
        to_hit = casting.attack + character.adjustments.total(Adjusted.TO_HIT_BONUS, of=of)
        dc = entry["overrideSaveDc"].whole(casting.dc) + character.adjustments.total(Adjusted.DC_BONUS, of=of)
        half = not aimed and level > 0 and says_half(spell["description"])
        if level and not (aimed or half):
            unhalved.append(name)
        if harms[0]["restriction"]:
            varying.append(name)
        yield ListedAttack(
            name=name,
            to_hit=character.adjustments.get(Adjusted.TO_HIT, of).whole(to_hit) if aimed else None,
            damage=(
                DamageRoll(
                    str(_dice(character, spell, harms[0]) + DiceSum(bonus)), harms[0]["subType"].text()
                ),
            ),
            ranged=aimed and spell["attackType"].whole(0) == _RANGED,
            save="" if aimed else save,
            dc=None if aimed else character.adjustments.get(Adjusted.DC, of).whole(dc),
            half_on_save=half,
            slot=_slot(entry),
            quick=_is_quick(spell),
        )
    character.omissions.name("These spells come without their damage", unclear)
    character.omissions.name("These have the damage of one ordinary hit, and may deal more", varying)
    character.omissions.name("These deal nothing on a save, since the file doesn't say half", unhalved)


def _healing(
    character: BeyondCharacter, name: str, entry: Node, casting: Casting | None
) -> Iterator[ListedAttack]:
    """Hit points without dice may be a higher maximum, as Aid's are, so those are left out."""
    spell = entry["definition"]
    cures = [
        found
        for found in spell["modifiers"]
        if (found["type"].text(), found["subType"].text()) == ("bonus", "hit-points")
        and rolled(found["die"]).dice
    ]
    if cures and casting:
        amount = _dice(character, spell, cures[0]) + DiceSum(
            casting.modifier * cures[0]["usePrimaryStat"].flag()
        )
        yield ListedAttack(
            name=name,
            damage=(DamageRoll(str(amount)),),
            slot=_slot(entry),
            heals=True,
            quick=_is_quick(spell),
        )


def _slot(entry: Node) -> int:
    return 0 if entry["usesSpellSlot"].value is False else entry["definition.level"].within(0, 9)


def _is_quick(spell: Node) -> bool:
    return spell["activation.activationType"].whole(0) == _BONUS_ACTION


def _dice(character: BeyondCharacter, spell: Node, harm: Node) -> DiceSum:
    """A cantrip's dice grow with its caster."""
    steps = () if spell["level"].whole() else harm["atHigherLevels.higherLevelDefinitions"]
    reached = [step for step in steps if step["dice"] and step["level"].whole(0) <= character.level]
    return rolled(max(reached, key=lambda step: step["level"].whole(0))["dice"] if reached else harm["die"])
