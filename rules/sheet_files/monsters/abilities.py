"""A stat block's table of abilities, in whatever order copying has left its cells."""

import re
from typing import NamedTuple

from rules.refusal import Refused
from rules.sheet_files.sheet import ABILITIES, modifier

# A PDF's small capitals can come with a space after the first letter.
ABILITY = re.compile(
    rf"\b(?:{'|'.join(f'{name[0]} ?{name[1:3]}(?:{name[3:]})?' for name in ABILITIES.values())})(?![a-z])",
    re.IGNORECASE,
)
_HIGHEST_SCORE = 99


class Abilities(NamedTuple):
    scores: dict[str, int]
    saves: dict[str, int]
    """All six, where the table has them."""


def ability_key(name: str) -> str:
    return name.replace(" ", "")[:3].lower()


def read_abilities(table: str) -> Abilities:
    names = list(dict.fromkeys(map(ability_key, ABILITY.findall(table))))
    cells = [cell.replace(" ", "") for cell in re.findall(r"(?:[-+] ?)?\d{1,4}", table)]
    if len(names) != len(ABILITIES) or len(cells) not in (6, 12, 18):
        raise Refused(
            "The abilities can't be read. A stat block needs all six, as in “STR 15 (+2)” or “Str 15 +2 +4”."
        )
    across = all(cell.isdigit() and int(cell) for cell in cells[:6])
    each = len(cells) // 6
    rows = [cells[at::6] if across else cells[at * each : (at + 1) * each] for at in range(6)]
    if not all(row[0].isdigit() for row in rows):
        raise Refused(
            "This stat block has modifiers where its ability scores should be, as in “STR 15 (+2)”."
        )
    scores, saves = {}, {}
    for name, (score, *bonuses) in zip(names, (map(int, row) for row in rows), strict=True):
        if score > _HIGHEST_SCORE:
            raise Refused(f"{ABILITIES[name]} can't be {score}. Check the stat block's abilities.")
        if bonuses and bonuses[0] != modifier(score):
            raise Refused(
                f"{ABILITIES[name]} {score} gives {modifier(score):+}, but the stat block has "
                f"{bonuses[0]:+}. Put one of them right."
            )
        scores[name] = score
        if bonuses[1:]:
            saves[name] = bonuses[1]
    return Abilities({name: scores[name] for name in ABILITIES}, saves)
