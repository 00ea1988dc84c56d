"""A stat block as text, in the layout of 2014 or of 2024."""

import re
from fractions import Fraction

from rules.names import fold, quoted
from rules.refusal import Refused
from rules.sheet_files.fifth_edition import SKILLS
from rules.sheet_files.format import TextFormat
from rules.sheet_files.monsters.abilities import ABILITY, ability_key, read_abilities
from rules.sheet_files.monsters.assembling import with_defences, with_entries
from rules.sheet_files.monsters.defences import Kind
from rules.sheet_files.monsters.entries import TRAITS, BlockEntry, begins_entry, entries_in, heading_of
from rules.sheet_files.monsters.monster import Monster, gear_in, require_few, the_one
from rules.sheet_files.monsters.spells import MonsterCasting
from rules.sheet_files.monsters.unmarking import bare_lines
from rules.sheet_files.sheet import CheckBonus, key, modifier

LONGEST_TEXT, LONGEST_BLOCK = 1_000_000, 40_000
_LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "speed": "speed",
    "initiative": "initiative",
    "saves": "saving throws|saves",
    "skills": "skills?",
    "vulnerable": "(?:damage )?vulnerabilit(?:y|ies)",
    "resistant": "(?:damage )?resistances?",
    "immune": "(?:damage )?immunit(?:y|ies)",
    "conditions": "condition immunit(?:y|ies)",
    "gear": "gear",
    "senses": "senses",
    "languages": "languages?",
    "challenge": "challenge(?: rating)?|cr",
    "proficiency": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
}
_LABEL = re.compile(
    rf"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LABELS.items())})(?![a-z])[:. ]*",
    re.IGNORECASE,
)
_RUN_ON = re.compile(
    r"[,;]? (?=(?:Initiative|Hit Points|HP|Speed|Proficiency Bonus):? [-+]?\d)", re.IGNORECASE
)
_AC = re.compile(rf"(?:{_LABELS['ac']})[:. ]*(?:\d|$)", re.IGNORECASE)
_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan)\b", re.IGNORECASE)
_TABLE_HEAD = re.compile(r"(?:mod|ability|score)\b", re.IGNORECASE)
_OTHER_EDITION = re.compile(r"\bFort(?:itude)?:? [-+]?\d")
_BADGE = re.compile(r"Legacy(?:$| This )")
_ONE_LINE = re.compile(r"\b(?:Armor Class|AC) \d.{0,60}\s(?:Hit Points|HP) \d.{0,200}\bSTR\b", re.I | re.S)
_BONUS = re.compile(r"([a-z][a-z ]{1,30}?)[:.]? ?([-+] ?\d{1,2})\b", re.IGNORECASE)
_DEFENCES: dict[str, Kind] = {
    "vulnerable": "vulnerable",
    "resistant": "resistant",
    "immune": "immune",
    "conditions": "immune",
}


def _matches(text: str) -> bool:
    return len(text) <= LONGEST_TEXT and bool(_ONE_LINE.search(text) or _starts(bare_lines(text)))


def _read(text: str) -> Monster:
    lines = bare_lines(text)
    if not (starts := _starts(lines)):
        raise Refused("This stat block has lost its line breaks. Begin a line with AC, HP, Speed and so on.")
    require_few(len(starts))
    titles = [_title(lines, start) for start in starts]
    ends = [
        *(title[0] if title else start for title, start in zip(titles[1:], starts[1:], strict=True)),
        None,
    ]
    blocks = zip(titles, starts, ends, strict=True)
    return the_one([_monster([lines[at] for at in title], lines[start:end]) for title, start, end in blocks])


def _starts(lines: list[str]) -> list[int]:
    """Each line of armour class that hit points follow. A wrapped sentence may begin with “AC 10” too."""

    def has_hp(near: list[str]) -> bool:
        pieces = (piece for line in near for piece in _RUN_ON.split(line[:200]))
        return any((label := _LABEL.match(piece)) and label["hp"] and piece[0] == "H" for piece in pieces)

    def is_start(at: int) -> bool:
        near = [line for line in lines[at : at + 16] if line][:6]
        return has_hp(near) or (any(map(_SIZE.match, lines[max(0, at - 4) : at])) and len(near[0]) < 60)

    found = [at for at, line in enumerate(lines) if _AC.match(line) and is_start(at)]
    return [
        at for at in found if any(ABILITY.match(line) or "STR" in line for line in lines[at : at + 60])
    ] or found[:1]


def _title(lines: list[str], start: int) -> list[int]:
    """Where its name is, and then its size and type."""
    above = [at for at in range(max(0, start - 12), start) if lines[at] and not _BADGE.match(lines[at])][-4:]
    sized = [place for place, at in enumerate(above) if place and _SIZE.match(lines[at])]
    return above[sized[-1] - 1 : sized[-1] + 1] if sized else above[-1:]


def _monster(title: list[str], lines: list[str]) -> Monster:
    if sum(map(len, lines)) > LONGEST_BLOCK:
        raise Refused(f"A stat block can be {LONGEST_BLOCK:,} characters long at most.")
    if _OTHER_EDITION.search("\n".join(lines)):
        raise Refused("This stat block has a Fortitude save. Only those of the fifth edition are read.")
    name, kind = (*title, "", "")[:2]
    if not kind and _SIZE.match(name) and "," in name:
        name, kind = "", name
    fields, body = _fields(lines)
    scores, saves = read_abilities(fields.get("abilities", ""))
    notes: list[str] = []
    saves |= {
        ability_key(name): total
        for name, total in _bonuses(fields.get("saves", ""), "saving throws", notes)
        if ABILITY.fullmatch(name)
    }
    known = {fold(skill.replace("_", " ")): skill for skill in SKILLS}
    skills = {
        key(known.get(fold(name), name)): CheckBonus(total)
        for name, total in _bonuses(fields.get("skills", ""), "skills", notes)
    }
    ac, hp = _number(fields, "ac", "armour class"), _number(fields, "hp", "hit points")
    if len(re.findall(r"(?<![+\d])\d+|\bPB\b", fields["ac"])) > 1:
        notes.append(f"Its AC is {ac} on the sheet, but the stat block gives {quoted(fields['ac'])}.")
    if not re.fullmatch(r"[\d,]+(?: ?\([^()]*\))?[.,;]?", fields["hp"]):
        notes.append(
            f"Its hit points are {hp} on the sheet, but the stat block gives {quoted(fields['hp'])}."
        )
    initiative = re.match(r"[-+]? ?\d{1,2}\b", fields.get("initiative", ""))
    passive = re.search(r"passive Perception:? (\d{1,2})\b", fields.get("senses", ""), re.IGNORECASE)
    speeds = re.findall(
        r"(?:[a-z]{3,8} )?\d{1,3} ?f(?:ee)?t(?:\.? \(hover\))?", fields.get("speed", ""), re.I
    )
    senses = re.findall(r"[a-z]{4,16} \d{1,3} ?f(?:ee)?t", fields.get("senses", ""), re.IGNORECASE)
    details = {
        "Speed": ", ".join(speeds),
        "Senses": ", ".join(senses),
        "Languages": fields.get("languages", ""),
    }
    monster = Monster(
        source="a stat block",
        game="5e",
        name=(name.title() if name.isupper() else name)[:80] or "Monster",
        challenge=_challenge(fields.get("challenge", ""), [*title, *body]),
        ancestry=kind[:80],
        abilities=scores,
        ac=ac,
        max_hp=hp,
        hp=hp,
        speed=int(speeds[0].split("f")[0]) if speeds and re.fullmatch(r"\d+ ?f.*", speeds[0]) else None,
        initiative=int(initiative[0].replace(" ", "")) if initiative else modifier(scores["dex"]),
        skills=skills,
        saves={name: CheckBonus(total) for name, total in saves.items()},
        passive_perception=int(passive[1]) if passive else None,
        gear=gear_in(fields.get("gear", "")),
        details={label: text[:160] for label, text in details.items() if text.strip("- ")},
        not_carried=tuple(notes),
    )
    monster = with_defences(monster, ((kind, fields.get(field, "")) for field, kind in _DEFENCES.items()))
    return with_entries(monster, entries_in(body, BlockEntry(TRAITS, "", "", "")), MonsterCasting())


def _fields(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """The labelled lines, each with those that it wraps onto, and then the lines of traits and actions."""
    fields: dict[str, str] = {}
    field, rest = "ac", list[str]()
    for at, whole in enumerate(lines):
        label = _LABEL.match(whole)
        is_field = label and label.lastgroup not in fields and "challenge" not in fields
        if heading_of(whole) is not None or ("abilities" in fields and begins_entry(whole) and not is_field):
            rest = lines[at:]
            break
        for line in _RUN_ON.split(whole) if label else [whole]:
            if (label := _LABEL.match(line)) and label.lastgroup and label.lastgroup not in fields:
                field, line = label.lastgroup, line[label.end() :]
            elif "abilities" not in fields and (ABILITY.match(line) or _TABLE_HEAD.match(line)):
                field = "abilities"
            fields[field] = f"{fields.get(field, '')} {line}".strip()
    return fields, rest


def _number(fields: dict[str, str], field: str, what: str) -> int:
    if not (found := re.match(r"(?:\d{1,3},\d{3}|\d{1,5})\b(?! ?d\d)", fields.get(field, ""))):
        raise Refused(f"This stat block has no number for its {what}.")
    return int(found[0].replace(",", ""))


def _bonuses(listing: str, what: str, notes: list[str]) -> list[tuple[str, int]]:
    if re.search(r"\w", _BONUS.sub("", listing)) and listing.lower() != "none":
        notes.append(f"Not all of its {what} could be read from {quoted(listing)}.")
    return [(name.strip(), int(total.replace(" ", ""))) for name, total in _BONUS.findall(listing)]


def _challenge(field: str, others: list[str]) -> float | None:
    """Some publishers print it beside the name, which copying can put last."""
    elsewhere = (line[3:] for line in others if line.startswith("CR "))
    found = re.match(r"1 ?/ ?[248]\b|\d{1,2}(?:\.\d{1,3})?\b", field or next(elsewhere, ""))
    return float(Fraction(found[0].replace(" ", ""))) if found else None


STAT_BLOCK = TextFormat("a 5e stat block as text", _matches, _read)
