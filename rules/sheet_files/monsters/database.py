"""A monster of 5e-database, or a list of them.

An action is read from its `desc`, as a stat block's is. The fields beside it can be wrong: a dragon's breath
has a `success_type` of `none`, and an escape DC is given as a save.
"""

from collections.abc import Iterator

from rules.sheet_files.fifth_edition import SKILLS
from rules.sheet_files.format import JsonFormat
from rules.sheet_files.monsters.assembling import with_defences, with_entries
from rules.sheet_files.monsters.defences import Kind
from rules.sheet_files.monsters.entries import ACTIONS, LEGENDARY, TRAITS, BlockEntry, entries_in
from rules.sheet_files.monsters.monster import Monster, gear_in, require_few, the_one
from rules.sheet_files.monsters.spells import SPELL_LIST, MonsterCasting
from rules.sheet_files.monsters.unmarking import bare_lines
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import ABILITIES, CheckBonus, Spell, Supply, key, modifier

_LONGEST_DESCRIPTION, _MOST_LINES = 6_000, 30
_SECTIONS = {
    "special_abilities": TRAITS,
    "actions": ACTIONS,
    "bonus_actions": "Bonus actions",
    "reactions": "Reactions",
    "legendary_actions": LEGENDARY,
}
_DEFENCES: dict[str, Kind] = {
    "damage_vulnerabilities": "vulnerable",
    "damage_resistances": "resistant",
    "damage_immunities": "immune",
    "condition_immunities": "immune",
}


def _records(top: Node) -> list[Node]:
    return list(top) if isinstance(top.value, list) else [top]


def _matches(top: Node) -> bool:
    first = Node(top.value[0]) if isinstance(top.value, list) and top.value else top
    return first.has("name", "armor_class", "hit_points", "strength")


def _read(top: Node) -> Monster:
    require_few(len(records := _records(top)))
    return the_one([_monster(record) for record in records])


def _monster(record: Node) -> Monster:
    scores = {short: record[name.lower()].within(0, 99) for short, name in ABILITIES.items()}
    armour = [each["value"] if each.has("value") else each for each in _records(record["armor_class"])]
    ac, *others = (each.within(0, 99) for each in armour or [record["armor_class"]])
    notes = [f"Its AC is {ac} on the sheet, and sometimes {other}." for other in others if other != ac]
    if "/2024/" in record["url"].text(200) and record["initiative"].unset:
        notes.append("The file has no initiative, so the sheet uses Dexterity. The book's may be higher.")
    senses = record["senses"]
    passive = senses["passive_perception"].whole() if senses.has("passive_perception") else None
    hp, (saves, skills) = record["hit_points"].within(1, 99_999), _bonuses(record)
    details = {
        "Speed": _distances(record["speed"]),
        "Senses": _distances(senses),
        "Languages": _listing(record["languages"], ", ")[:160],
    }
    monster = Monster(
        source="5e-database",
        game="5e",
        name=record["name"].text() or "Monster",
        challenge=None if record["challenge_rating"].unset else record["challenge_rating"].number(),
        ancestry=f"{record['size'].text()} {record['type'].text()}, {record['alignment'].text()}".strip(", "),
        abilities=scores,
        ac=ac,
        max_hp=hp,
        hp=hp,
        initiative=record["initiative"].within(-99, 99, modifier(scores["dex"])),
        skills=skills,
        saves=saves,
        passive_perception=passive,
        gear=gear_in(_listing(record["gear"], ", ")),
        details={label: text for label, text in details.items() if text},
        not_carried=tuple(notes),
    )
    monster = with_defences(
        monster, ((kind, _listing(record[field], ";")) for field, kind in _DEFENCES.items())
    )
    casting = MonsterCasting()
    return with_entries(monster, list(_entries(record, casting)), casting)


def _bonuses(record: Node) -> tuple[dict[str, CheckBonus], dict[str, CheckBonus]]:
    """Saves and skills. The oldest files have a field for each."""
    saves = {short: record[f"{name.lower()}_save"] for short, name in ABILITIES.items()}
    skills = {skill: record[skill] for skill in SKILLS}
    for each in record["proficiencies"]:
        label = (each["proficiency.name"] or each["name"]).text() or each["proficiency.index"].text()
        if (name := key(label.replace(":", " "))).startswith("saving_throw_"):
            saves[name.removeprefix("saving_throw_")[:3]] = each["value"]
        else:
            skills[name.removeprefix("skill_")] = each["value"]

    def given(nodes: dict[str, Node]) -> dict[str, CheckBonus]:
        return {name: CheckBonus(node.within(-99, 99)) for name, node in nodes.items() if not node.unset}

    return given(saves), given(skills)


def _listing(node: Node, joiner: str) -> str:
    return joiner.join((each["name"] if each.has("name") else each).text(300) for each in _records(node))


def _distances(node: Node) -> str:
    if not isinstance(node.value, dict):
        return node.text(160)
    ways = {way: each for way, each in node.fields().items() if way != "passive_perception" and each}
    worded = (way if each.value is True else f"{way[:20]} {each.text(60)}" for way, each in ways.items())
    return ", ".join(worded).removeprefix("walk ")[:160]


def _entries(record: Node, casting: MonsterCasting) -> Iterator[BlockEntry]:
    for field, section in _SECTIONS.items():
        for each in record[field]:
            name, _, aside = each["name"].text().rstrip(".").partition(" (")
            asides = "; ".join(filter(None, (aside.rstrip(")"), _usage(each["usage"]))))
            text = str(each["desc"].value)[:_LONGEST_DESCRIPTION] if each["desc"].text() else _described(each)
            if not SPELL_LIST.search(text):
                _add_spells(each["spellcasting"], casting)
            yield from entries_in(bare_lines(_in_few_lines(text)), BlockEntry(section, name, asides, ""))


def _in_few_lines(text: str) -> str:
    """Lines are what costs time, and no action needs many."""
    lines = text.splitlines()
    return "\n".join([*lines[:_MOST_LINES], " ".join(lines[_MOST_LINES:])])


def _described(action: Node) -> str:
    """For one that has only fields."""
    harms = (each for each in action["damage"] if each["damage_dice"])
    damage = " plus ".join(f"{h['damage_dice'].text()} {h['damage_type.name'].text()} damage" for h in harms)
    if not action["attack_bonus"].unset:
        return f"Melee Attack Roll: {action['attack_bonus'].whole():+}. Hit: {damage}."
    if not (dc := action["dc"]):
        return ""
    half = " Success: Half damage." * (dc["success_type"].text() == "half")
    return f"{dc['dc_type.name'].text()} Saving Throw: DC {dc['dc_value'].whole()}. Failure: {damage}.{half}"


def _usage(usage: Node) -> str:
    match usage["type"].text():
        case "per day":
            return f"{usage['times'].within(1, 99)}/day"
        case "recharge on roll":
            return f"Recharge {usage['min_value'].within(1, 6)}-6".replace("6-6", "6")
        case "recharge after rest":
            return f"Recharges after a {_listing(usage['rest_types'], ' or ') or 'short or long'} rest"
        case other:
            return other


def _add_spells(spellcasting: Node, casting: MonsterCasting) -> None:
    for each in spellcasting["spells"]:
        if often := _usage(each["usage"]):
            casting.add_innate(often, each["name"].text())
        else:
            casting.spells.append(Spell(each["name"].text(), each["level"].within(0, 9, 0)))
    for level in range(1, 10):
        if count := spellcasting["slots"][str(level)].within(0, 99, 0):
            casting.slots[level] = Supply(count, count)
    dc, attack = (spellcasting[field] for field in ("dc", "modifier"))
    casting.rate(None if dc.unset else dc.whole(), None if attack.unset else attack.whole())


DATABASE = JsonFormat("5e-database's monsters", _matches, _read)
