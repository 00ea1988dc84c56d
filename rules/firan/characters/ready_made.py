"""Characters to start from, built to the game's level."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from rules.firan.characters.limits import BUDGETS, level, starting_level
from rules.firan.glossary import ABOUT, ATTRIBUTE, CLASS, FEAT, LEVEL, POINTS, POINTS_FOR, SKILL
from rules.state import Table
from rules.table.characters.ready_made import row_answers, slot_answers
from rules.table.sheets.state import sheet_of
from rules.views import ReadyMade

_USUAL_LEVEL = 3


class _Citizen(NamedTuple):
    name: str
    pitch: str
    culture: str
    status: str
    calling: str
    attributes: dict[str, int]
    """At level 0. Further points go to those above 0, in turn."""
    feats: str
    skills: str
    """With commas between, and the best first, as the feats are."""


_CAST = (
    _Citizen(
        "Ysolde", "A young noble who collects secrets and spends them carefully.",
        "Griffon Clan", "lesser nobility", "Noble",
        {"Charisma": 2, "Intelligence": 1, "Wisdom": 1, "Strength": -2, "Constitution": -1, "Spirit": -1},
        "Cutting Tongue, Well Connected, Unreadable, Patron of the Arts, Long Memory",
        "manipulation, etiquette, gossip, negotiation, seduction, dancing, knowledge(nobility), riding, "
        "combat/dagger",
    ),
    _Citizen(
        "Dravos", "A gate guard who can't be bribed, and has been asked often.",
        "Bear Clan", "commoner", "Guard",
        {"Strength": 2, "Constitution": 1, "Dexterity": 1, "Charisma": -2, "Intelligence": -1, "Spirit": -1},
        "Hold the Line, Hard Stare, Light Sleeper, Shield Bash, Old Scars",
        "combat/sword, intimidation, alertness, brawling, athletics, combat/dagger, knowledge(law), riding, "
        "gossip",
    ),
    _Citizen(
        "Nerith", "A tailor who hears everything that is said during a fitting.",
        "Hydra Clan", "middle class", "Artisan",
        {"Dexterity": 2, "Wisdom": 1, "Charisma": 1, "Strength": -2, "Constitution": -1, "Spirit": -1},
        "Eye for Detail, Beneath Notice, Hard Bargainer, Sets the Fashion, Trusted Confidant",
        "craft(tailoring), gossip, negotiation, alertness, etiquette, manipulation, knowledge(nobility), "
        "stealth, combat/dagger",
    ),
    _Citizen(
        "Kael", "A temple healer whose honesty keeps making enemies.",
        "Eagle Clan", "middle class", "Priest",
        {"Spirit": 2, "Wisdom": 1, "Intelligence": 1, "Dexterity": -2, "Strength": -1, "Charisma": -1},
        "Calming Voice, Steady Hands, Reads Omens, Above Reproach, Sanctuary",
        "healing, oratory, knowledge(religion), empathy, negotiation, herbalism, etiquette, alertness, "
        "combat/staff",
    ),
)  # fmt: skip


def characters(table: Table) -> Iterator[ReadyMade]:
    at = _level_for(table)
    points = {kind: budget.at(at) for kind, budget in BUDGETS.items()}
    for made in _CAST:
        attributes = Counter(made.attributes)
        attributes.update(
            _in_turn([name for name, score in attributes.items() if score > 0], points[ATTRIBUTE])
        )
        answers = (
            slot_answers(ABOUT, {"Race": "Firan", "Culture": made.culture, "Clan": made.culture})
            | slot_answers(ABOUT, {"Status": made.status})
            | slot_answers(LEVEL, {"Level": at})
            | slot_answers(ATTRIBUTE, attributes)
            | row_answers(CLASS, {made.calling: at} if at else {})
            | row_answers(FEAT, made.feats.split(", ")[: points[FEAT]])
            | row_answers(SKILL, _skills(made.skills.split(", "), points[SKILL], 3 + at))
            | slot_answers(POINTS, _in_turn(list(POINTS_FOR.values()), points[POINTS]))
        )
        yield ReadyMade(made.name, made.pitch, answers)


def _level_for(table: Table) -> int:
    """Where the GM has set none, that of the lowest in the party."""
    start = starting_level(table)
    party = (level(sheet_of(table, each.id)).value for each in table.active() if each.player)
    return min(party, default=_USUAL_LEVEL) if start is None else start


def _in_turn(names: list[str], points: int) -> Counter[str]:
    return Counter(islice(cycle(names), points))


def _skills(names: list[str], points: int, cap: int) -> dict[str, int]:
    """The best two are as high as they can be, and the others share the rest."""
    return dict.fromkeys(names[:2], cap) | _in_turn(names[2:], points - 2 * cap)
