"""Small characters in each program's format, for tests to alter."""

import json

from rules.sheet_files.reading import read_sheet

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SCORES = (14, 16, 14, 10, 12, 18)


def read(file):
    return read_sheet(json.dumps(file).encode())


def beyond(*classes, scores=SCORES, **fields):
    """Each of `classes` comes from `beyond_class`. `modifiers` adds to theirs."""
    classes = classes or [beyond_class("Fighter", 5)]
    granted = [modifier for each in classes for modifier in each["granted"]]
    return {
        "name": "Orla",
        "stats": [{"id": stat, "value": score} for stat, score in enumerate(scores, 1)],
        "baseHitPoints": 30,
        "race": {"fullName": "Human", "weightSpeeds": {"normal": {"walk": 30}}},
        "classes": [each | {"isStartingClass": each is classes[0]} for each in classes],
        **fields,
        "modifiers": {"class": granted} | fields.get("modifiers", {}),
    }


def beyond_class(name, level, *features, die=10, **definition):
    """Each of `features` is a name, its level and its modifiers."""
    ids = [int.from_bytes(f"{name}{feature[0]}".encode(), "big") % 999_983 for feature in features]
    return {
        "id": name,
        "level": level,
        "definition": {"name": name, "hitDice": die, **definition},
        "classFeatures": [
            {"definition": {"id": number, "name": title, "requiredLevel": needed}}
            for number, (title, needed, *_) in zip(ids, features, strict=True)
        ],
        "granted": [
            granted | {"componentId": number}
            for number, feature in zip(ids, features, strict=True)
            for granted in feature[2:]
        ],
    }


def modifier(type, subtype, value=None, **fields):
    return {"type": type, "subType": subtype, "value": value, **fields}


def carried(name, *modifiers, equipped=True, attuned=None, **definition):
    """`attuned` is None for what needs no attunement."""
    definition |= {"name": name, "grantedModifiers": modifiers, "canAttune": attuned is not None}
    return {"id": name, "equipped": equipped, "isAttuned": bool(attuned), "definition": definition}


def foundry(*items, effects=(), type="character", **system):
    stored = {
        "abilities": {ability: {"value": score} for ability, score in zip(ABILITIES, SCORES, strict=True)},
        "attributes": {"ac": {"calc": "default"}, "hp": {"max": None}} | system.pop("attributes", {}),
        "skills": {"slt": {"value": 1}, "per": {"value": 2}},
    }
    if type == "character" and not any(found["type"] == "class" for found in items):
        items = (foundry_class("Fighter", 5), *items)
    return {"name": "Orla", "type": type, "system": stored | system, "items": items, "effects": effects}


def foundry_class(name, levels, progression="none", **system):
    gains = {str(level): "avg" for level in range(2, levels + 1)} | {"1": "max"}
    stored = {"levels": levels, "hitDice": "d10", "advancement": [{"type": "HitPoints", "value": gains}]}
    return item(name, "class", **stored | {"spellcasting": {"progression": progression}} | system)


def item(name, type, /, *effects, **system):
    return {"_id": name, "name": name, "type": type, "system": system, "effects": effects}


def effect(name, *changes, **fields):
    """Each of `changes` is a key, a mode and a value."""
    made = [{"key": key, "mode": mode, "value": value} for key, mode, value in changes]
    return {"name": name, "transfer": True, "changes": made, **fields}


def pathbuilder(**fields):
    build = {
        "name": "Orla ",
        "class": "Champion",
        "ancestry": "Human",
        "level": 5,
        "abilities": dict(zip(ABILITIES, SCORES, strict=True)),
        "attributes": {"ancestryhp": 8, "classhp": 10, "bonushp": 2, "bonushpPerLevel": 1, "speed": 25},
        "proficiencies": {
            "perception": 2,
            "fortitude": 4,
            "reflex": 2,
            "will": 4,
            "athletics": 2,
            "stealth": 2,
        },
        "mods": {},
        "acTotal": {"acTotal": 22},
    }
    return {"success": True, "build": build | fields}
