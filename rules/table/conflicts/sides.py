"""How the GM is asked who is in a new conflict."""

from typing import Any

from rules.table.menu import Menu
from rules.views import Ask


def sides(menu: Menu[Any]) -> tuple[Ask, ...]:
    """For `NAME vs NAME: TITLE`."""
    names = tuple(map(menu.name, menu.controlled)) if menu.scene.asking else ()
    return (
        Ask("NAME", "One side", names, ", "),
        Ask("NAME", "The other side", names, ", "),
        Ask("TITLE", "What it is about", optional=True),
    )
