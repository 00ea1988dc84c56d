"""How the blanks of Firan's offers are asked for."""

import re

from rules.firan.sources import SKILL_LIKE
from rules.firan.state import ATTRIBUTES, Firan
from rules.table.conflicts.sides import sides
from rules.table.menu import Menu
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer

_FIXED = (
    Ask("ATTRIBUTE", "Attribute", ATTRIBUTES),
    Ask("DIFFICULTY", "Difficulty", hint="What the obstacle adds to its d20, such as 5."),
    Ask("STAKES", "What is at stake"),
    Ask("COMMAND", "What the loser has to do"),
)


def asks_for(menu: Menu[Firan], offer: Offer) -> tuple[Ask, ...]:
    known = {ask.word: ask for ask in _FIXED}
    if "SKILL" in offer.blank:
        skills = of_kind(menu.state.sheet(offer.character), *SKILL_LIKE)
        names = tuple(menu.typed(skill.name) for skill in skills)
        known["SKILL"] = Ask("SKILL", "Skill", names, optional=True)
    opening = sides(menu)[:2] if offer.blank.startswith("NAME vs NAME") else ()
    return (*opening, *(known[word] for word in re.findall(r"\w+", offer.blank) if word in known))
