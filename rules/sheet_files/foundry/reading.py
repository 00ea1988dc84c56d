from rules.refusal import Refused
from rules.sheet_files.belongings import coins, distinct, gear, hit_dice, spell_list
from rules.sheet_files.format import JsonFormat
from rules.sheet_files.foundry import armour, checks, health, magic
from rules.sheet_files.foundry.actor import FoundryActor, identifier, levels
from rules.sheet_files.foundry.attacks import attacks, weapon_type
from rules.sheet_files.foundry.charges import limited_uses
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.foundry.effects import enchantments, name_of, system, will_end
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import OutsideSheet, Spell

_GEAR = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")


def _matches(top: Node) -> bool:
    """Other systems' actors have abilities and attributes too, but not these skills."""
    if not (top.has("name", "type") and system(top).has("abilities", "attributes")):
        return False
    data = system(top)
    return (
        data["abilities"].has("str", "cha")
        and data["abilities.str"].has("value")
        and (data["skills"].has("slt") or (not data["skills"] and top["type"].value in ("character", "npc")))
    )


def _read(file: Node) -> OutsideSheet:
    if file["type"].text() not in ("character", "npc"):
        raise Refused("This Foundry actor is neither a character nor an NPC.")
    actor = FoundryActor(file)
    ability, spells = magic.casting_ability(actor), magic.spells(actor)
    casts = bool(ability and spells)
    attack, dc = actor.proficiency + actor.modifier(ability), magic.spell_dc(actor, ability)
    for name, number in {
        "spelldc": dc,
        "spell.dc": dc,
        "spell.attack": attack,
        "spell.mod": actor.modifier(ability),
    }.items():
        actor.name_number(f"attributes.{name}", number)
    melee, ranged = actor.bonus("bonuses.msak.attack"), actor.bonus("bonuses.rsak.attack")
    max_hp = health.max_hit_points(actor)
    return OutsideSheet(
        source="Foundry",
        game="5e",
        name=actor.name,
        level=None if actor.is_npc else actor.level,
        challenge=actor.challenge,
        classes=_classes(actor),
        ancestry=next((race.name for race in actor.of_type("race")), "") or actor.data["details.race"].text(),
        abilities=actor.scores,
        ac=armour.armour_class(actor),
        max_hp=max_hp,
        hp=max(0, min(max_hp, actor.whole("attributes.hp.value", max_hp))),
        temporary_hp=actor.whole("attributes.hp.temp"),
        speed=armour.speed(actor),
        initiative=checks.initiative(actor),
        proficiency=actor.proficiency,
        skills=checks.skills(actor),
        saves=checks.saves(actor),
        attacks=tuple(dict.fromkeys(attacks(actor))),
        spells=spell_list(Spell(spell.name, spell.data["level"].within(0, 9, 0)) for spell in spells),
        spell_attack=attack + max(melee, ranged) + actor.bonus("rolls.attack.bonus") if casts else None,
        spell_dc=dc if casts else None,
        slots=magic.slots(actor),
        pact_slots=magic.pact_slots(actor),
        hit_dice=hit_dice(health.class_hit_dice(actor)),
        uses=tuple(limited_uses(actor)),
        resistances=tuple(health.resistances(actor)),
        features=distinct(feat.name for feat in actor.of_type("feat")),
        gear=gear(
            (item.name, item.data["quantity"]) for item in actor.of_type(*_GEAR) if not _is_natural(item)
        ),
        coins=coins(actor.data["currency"]),
        xp=None if actor.is_npc else actor.whole("details.xp.value"),
        # This comes last, when every number has taken its changes.
        not_carried=_not_carried(actor),
    )


def _classes(actor: FoundryActor) -> str:
    subclasses = {each.text("classIdentifier"): each.name for each in actor.subclasses}
    titles = []
    for each in actor.classes:
        subclass = subclasses.get(identifier(each)) or each.data["subclass"].text()
        titles.append(f"{each.name} {levels(each)}" + (f" ({subclass})" if subclass else ""))
    return " / ".join(titles)


def _is_natural(item: Document) -> bool:
    return item.type == "weapon" and weapon_type(item) == "natural"


def _not_carried(actor: FoundryActor) -> tuple[str, ...]:
    for document in (actor, *actor.of_type("weapon", "equipment")):
        document.note_other_changes()
    conditions = [name_of(effect) for effect in actor.effects if effect["statuses"]]
    conditions += ["Exhaustion"] if actor.data["attributes.exhaustion"] else []
    actor.omissions.name("These conditions aren't carried over", conditions)
    passing = (found for item in actor.items for found in enchantments(item.file) if will_end(found))
    actor.omissions.name("These enchantments will end, and aren't counted", map(name_of, passing))
    actor.omissions.name(
        "These effects are counted, though they will end",
        (name_of(effect) for effect in actor.effects if will_end(effect) and effect["changes"]),
    )
    return actor.omissions.sentences()


FOUNDRY = JsonFormat("Foundry dnd5e actor JSON", _matches, _read)
