"""Starts a new character from a ready-made one, without losing what has been typed."""

from typing import NamedTuple

from events.view import GameView
from events.writing.actions import ready_made_characters, review_form
from rules.component import Answers
from rules.views import Form, ReadyMade


class Start(NamedTuple):
    answers: Answers | None
    """What the builder is to show."""
    offered: tuple[ReadyMade, ...] = ()
    chosen: ReadyMade | None = None
    """The one that the answers are, but for the name."""
    asking: ReadyMade | None = None
    """The one that was picked, and would replace what has been typed."""


def start_from(view: GameView, answers: Answers | None, picked: str, *, sure: bool) -> Start:
    """A name of the player's own is kept."""
    offered, blank = tuple(ready_made_characters(view)), review_form(view, "character", 0, None).answers
    typed = blank if answers is None else answers

    def sheet(given: Answers) -> dict[str, str]:
        return _filled_in(review_form(view, "character", 0, given))

    own_sheet = sheet(typed)
    chosen = next((each for each in offered if sheet(each.answers) == own_sheet), None)
    made = next((each for each in offered if each.name == picked), None)
    if made is None:
        return Start(answers, offered, chosen)
    if not (sure or chosen or own_sheet == sheet(blank)):
        return Start(answers, offered, asking=made)
    name = typed.get("name", "").strip()
    own = name and all(name != each.name for each in offered)
    return Start(made.answers | ({"name": name} if own else {}), offered, made)


def _filled_in(form: Form) -> dict[str, str]:
    """All but the name. A browser sends a menu's first choice though nobody has touched it."""
    fields = (field for section in form.sections for row in section.rows for field in row)
    return {
        field.name: field.value
        for field in fields
        if field.name != "name" and field.value
        if not (field.kind == "choice" and field.value in field.choices[:1])
    }
