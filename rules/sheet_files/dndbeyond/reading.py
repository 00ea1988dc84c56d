from collections.abc import Iterator

from rules.refusal import Refused
from rules.sheet_files.belongings import coins, distinct, gear, hit_dice, spell_list
from rules.sheet_files.dndbeyond import armour, checks, health, slots, spells
from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.uses import limited_uses
from rules.sheet_files.dndbeyond.weapons import weapon_attacks
from rules.sheet_files.format import JsonFormat
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import OutsideSheet, Spell


def _matches(top: Node) -> bool:
    return _unwrapped(top).has("stats", "classes", "modifiers") or _is_error(top)


def _unwrapped(top: Node) -> Node:
    return next((top[envelope] for envelope in ("data", "character") if top.has(envelope)), top)


def _is_error(top: Node) -> bool:
    return top.has("success", "message", "data") and top["success"].value is False


def _read(top: Node) -> OutsideSheet:
    if _is_error(top):
        raise Refused(
            "This is D&D Beyond's error message, which it sends for a private character. "
            "Make the character public there, and save the file again."
        )
    file = _unwrapped(top)
    character = BeyondCharacter(file)
    max_hp, casting = health.max_hit_points(character), spells.best_casting(character)
    known = list(spells.known_spells(character))
    return OutsideSheet(
        source="D&D Beyond",
        game="5e",
        name=file["name"].text(),
        level=character.level,
        classes=" / ".join(each.title for each in character.classes),
        ancestry=file["race.fullName"].text(),
        abilities=character.scores,
        ac=armour.armour_class(character),
        max_hp=max_hp,
        hp=max(0, max_hp - file["removedHitPoints"].whole(0)),
        temporary_hp=file["temporaryHitPoints"].whole(0),
        speed=armour.speed(character),
        initiative=checks.initiative(character),
        proficiency=character.proficiency,
        skills=checks.skills(character),
        saves=checks.saves(character),
        attacks=tuple(dict.fromkeys((*weapon_attacks(character), *spells.spell_attacks(character, known)))),
        spells=spell_list(
            Spell(character.name_of(spell), spell["definition.level"].within(0, 9, 0)) for spell, _ in known
        ),
        spell_attack=casting.attack if casting else None,
        spell_dc=casting.dc if casting else None,
        slots=slots.slots(character),
        pact_slots=slots.pact_slots(character),
        hit_dice=hit_dice(
            (health.hit_die(each), each.level, each.file["hitDiceUsed"].whole(0))
            for each in character.classes
        ),
        uses=tuple(limited_uses(character, _actions(file))),
        resistances=tuple(health.resistances(character)),
        features=distinct(_features(character)),
        gear=gear(_items(character)),
        coins=coins(file["currencies"]),
        xp=file["currentXp"].whole(0),
        # This comes last, when every number has taken its modifiers.
        not_carried=_not_carried(character),
    )


def _actions(file: Node) -> list[Node]:
    return [action for group in ("class", "race", "feat") for action in file["actions"][group]]


def _features(character: BeyondCharacter) -> Iterator[str]:
    for each in character.classes:
        shown = (found for found in each.features.values() if not found["hideInSheet"].flag())
        yield from (found["name"].text() for found in shown if each.has(found))
    for entry in (*character.file["options.class"], *character.file["feats"]):
        tags = {category["tagName"].text() for category in entry["definition.categories"]}
        # A tag such as `__DISGUISE_FEAT` marks what the builder only stores as a feat.
        if not any(tag.startswith("__") for tag in tags):
            yield entry["definition.name"].text()


def _items(character: BeyondCharacter) -> Iterator[tuple[str, Node]]:
    """A newer file has its custom items in the inventory as well."""
    carried = [(character.name_of(item), item["quantity"]) for item in character.file["inventory"]]
    names = {item["definition.name"].text() for item in character.file["inventory"]}
    custom = [(item["name"].text(), item["quantity"]) for item in character.file["customItems"]]
    yield from carried + [(name, quantity) for name, quantity in custom if name not in names]


def _not_carried(character: BeyondCharacter) -> tuple[str, ...]:
    file, omissions = character.file, character.omissions
    character.modifiers.note_the_rest(omissions)
    character.adjustments.note_the_rest(omissions)
    harmful = [action for action in _actions(file) if action["attackTypeRange"] or action["damageTypeId"]]
    names = (action["name"].text() for action in (*harmful, *file["customActions"]))
    omissions.name("These actions aren't carried over", (name for name in names if name != "Unarmed Strike"))
    omissions.name(
        "Spells from items aren't listed", (spell["definition.name"].text() for spell in file["spells.item"])
    )
    omissions.name(
        "Companions need sheets of their own", (pet["definition.name"].text() for pet in file["creatures"])
    )
    if file["conditions"]:
        omissions.add("Conditions and exhaustion aren't carried over.")
    if file["customDefenseAdjustments"]:
        omissions.add("Resistances that were added by hand aren't carried over.")
    if any(each.name == "Artificer" and each.level > 1 for each in character.classes):
        omissions.add("The file has no infusions, so their bonuses to AC and attacks aren't counted.")
    return omissions.sentences()


DND_BEYOND = JsonFormat("D&D Beyond character JSON", _matches, _read)
