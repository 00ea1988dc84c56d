"""How the blanks of Firan's offers are asked for."""

import re
from collections.abc import Iterator

from rules.firan.rolling import targets
from rules.firan.sources import SKILL_LIKE, table_skills
from rules.firan.state import ATTRIBUTES, PLAIN, SOCIAL, Firan
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.sides import sides
from rules.table.menu import Menu
from rules.table.sheets.traits import of_kind
from rules.views import Ask

ROLL = "ATTRIBUTE + SKILL"

_MARGIN = "A number, or dice such as 1d6. Usually it is the margin: how far the winner's roll is ahead."
_FIXED = {
    ask.word: ask
    for ask in (
        Ask("ATTRIBUTE", "Attribute", ATTRIBUTES),
        Ask("DIFFICULTY", "Difficulty", hint="What the obstacle adds to its d20, such as 5."),
        Ask("INTENT", "Intent", ("harmless", "flee"), optional=True, hint="Otherwise you mean harm."),
        Ask("AMOUNT", "Harm to the loser", optional=True, hint=_MARGIN),
        Ask("LASTING", "Kind of harm", ("damage", "permanent"), optional=True, hint="Damage can be cleared."),
        Ask("COMMAND", "What the loser must do", joiner=" ", optional=True, other="such as: leave the gala"),
        Ask("STAKES", "What is at stake"),
        Ask("GOAL", "What you get by winning", optional=True),
    )
}


def harm_blank(kind: str) -> str:
    """The stakes that a kind of contest can have. Each part may go unanswered."""
    return "" if kind == PLAIN else " for AMOUNT LASTING" + (" imperative COMMAND" if kind == SOCIAL else "")


def roll_blank(state: Firan, contest: Conflict, character: int) -> str:
    """A target is asked for only where there is a choice of whom to harm."""
    choice = contest.kind != PLAIN and len(targets(state, contest, character)) > 1
    return f"{ROLL} vs TARGET" if choice else ROLL


def asks_for(
    menu: Menu[Firan], blank: str, character: int = 0, contest: Conflict | None = None
) -> tuple[Ask, ...]:
    return tuple(_asks(menu, blank, character, contest)) if menu.scene.asking else ()


def _asks(menu: Menu[Firan], blank: str, character: int, contest: Conflict | None) -> Iterator[Ask]:
    state = menu.state
    if blank.startswith("NAME vs NAME"):
        yield from sides(menu)[:2]
    for word in re.findall(r"[A-Z]+", blank):
        if word == "NAME" and character:
            others = (each.id for each in state.active() if each.id != character)
            yield Ask(word, "Against", tuple(map(menu.name, others)), ", ")
        elif word == "TARGET" and contest:
            yield Ask(word, "Against", tuple(map(menu.name, targets(state, contest, character))))
        elif word == "SKILL":
            held = (skill.name for skill in of_kind(state.sheet(character), *SKILL_LIKE))
            names = map(menu.typed, held if character else table_skills(state))
            yield Ask(word, "Skill", tuple(dict.fromkeys(names)), optional=True)
        elif word in _FIXED:
            yield _FIXED[word]
