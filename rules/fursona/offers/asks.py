"""How a pool is asked for."""

from rules.fursona.character import ABILITIES, game_skills, skills
from rules.fursona.state import (
    Fursona,
)
from rules.table.menu import Menu
from rules.views import Ask

POOL = "SKILL + ABILITY"
ABILITY_ASK = Ask("ABILITY", "Ability", ABILITIES)


def pool_asks(menu: Menu[Fursona], character: int = 0) -> tuple[Ask, ...]:
    if not menu.scene.asking:
        return ()
    if character:
        names = [skill.name for skill in skills(menu.state, menu.state.sheet(character))]
    else:
        names = list(game_skills(menu.state))
    return Ask("SKILL", "Skill", tuple(map(menu.typed, names))), ABILITY_ASK
