"""Cuts the lower half of a stat block into its traits and actions."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.sheet_files.monsters.spells import SPELL_LIST

TRAITS, ACTIONS, LEGENDARY, LAIR, LORE = "Traits", "Actions", "Legendary actions", "Lair actions", ""
_HEADINGS = {
    **dict.fromkeys(("traits", "special traits", "special abilities", "features"), TRAITS),
    **dict.fromkeys(("actions", "action"), ACTIONS),
    **dict.fromkeys(("bonus actions", "bonus action"), "Bonus actions"),
    **dict.fromkeys(("reactions", "reaction"), "Reactions"),
    **dict.fromkeys(("legendary actions", "mythic actions"), LEGENDARY),
    **dict.fromkeys(("description", "about", "regional effects"), LORE),
    "villain actions": "Villain actions",
    "utility spells": "Spells",
    "lair actions": LAIR,
}
_WORD = r"[^\W_][\w'/,&-]{0,30}"
_ASIDE = r"(?: ?\((?P<aside>[^()]{1,100})\))?"
_SMALL = {
    "a",
    "an",
    "and",
    "as",
    "at",
    "by",
    "for",
    "from",
    "in",
    "into",
    "of",
    "on",
    "or",
    "the",
    "to",
    "with",
}
_NAMED = re.compile(
    rf"(?P<name>(?:\+\d )?{_WORD}(?: (?:{_WORD}|\+\d)){{0,6}}){_ASIDE}(?P<stop>[.!?:])(?: |$)"
)
_ROLLED = re.compile(
    r"(?:Melee|Ranged)[a-z ]{0,24} Attack(?: Roll)? ?:|[a-z]{6,12} Saving Throw:", re.IGNORECASE
)
_RUN_ON = re.compile(r"(?<=\.) (?=[A-Z][^.:]{1,60}\. (?:Melee|Ranged)[A-Za-z ]{0,24} Attack(?: Roll)?:)")
_CLAUSES = re.compile(
    r"(?:hit|miss|(?:\w+ )?failures?|success|trigger|response)\b(?: or \w+)?$", re.IGNORECASE
)


class BlockEntry(NamedTuple):
    section: str
    name: str
    """Empty for what a section says before its first entry."""
    aside: str
    """From the brackets after its name, such as `Recharge 5-6`."""
    text: str
    """It keeps its line ends."""


def heading_of(line: str) -> str | None:
    return _HEADINGS.get(re.sub(r" \([^()]*\)$", "", line.lower().rstrip(":")))


def begins_entry(line: str) -> bool:
    found = _NAMED.match(line)
    return bool(found and found["stop"] != ":" and _is_title(found["name"]) and line[found.end() :])


def entries_in(lines: Iterable[str], first: BlockEntry) -> Iterator[BlockEntry]:
    """`first` takes the lines that come before any name."""
    entry, held, gap, spells = first, list[str](), False, False
    for line in (piece for whole in lines for piece in _RUN_ON.split(whole)):
        ended = not held or held[-1].endswith((".", ":", "!", '"', ".)")) or spells
        if (section := heading_of(line)) is not None and (ended or gap or line[0].isupper()):
            begun = BlockEntry(section, "", "", "")
        elif found := _name_in(line, ended=ended, gap=gap):
            begun = BlockEntry(entry.section, found["name"], found["aside"] or "", line[found.end() :])
        else:
            held += [line] if line else []
            gap, spells = not line, spells or bool(SPELL_LIST.match(line))
            continue
        yield entry._replace(text="\n".join(held))
        entry, held, gap, spells = begun, [begun.text] if begun.text else [], False, False
    yield entry._replace(text="\n".join(held))


def _name_in(line: str, *, ended: bool, gap: bool) -> re.Match[str] | None:
    """A wrapped line can look like a name too, but doesn't follow the end of a sentence."""
    found = _NAMED.match(line)
    if not found or _CLAUSES.match(found["name"]) or SPELL_LIST.match(line) or _ROLLED.match(line):
        return None
    rest, title = line[found.end() :], _is_title(found["name"])
    if _ROLLED.match(rest):
        return found if ended or gap or title else None
    if found["stop"] == ":" or not (ended or gap):
        return None
    short = gap and line[0].isupper() and found["name"].count(" ") < 3
    return found if (title and (rest or found["aside"] or gap)) or (short and rest) else None


def _is_title(name: str) -> bool:
    return not name[0].islower() and all(not word[0].islower() or word in _SMALL for word in name.split())
