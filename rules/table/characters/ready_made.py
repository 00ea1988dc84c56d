"""Ready-made characters: those that a game's rules allow, as answers to its builder."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from rules.component import Answers, Filled
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.roster import free_name
from rules.table.sheets.layout import SheetRules, slug
from rules.texts import Name
from rules.views import ReadyMade

_ANY_NAME = "Ready-made character on trial"


def slot_answers(kind: str, values: Mapping[Name, int | str]) -> dict[str, str]:
    return {slug(kind, id): str(value) for id, value in values.items()}


def row_answers(
    kind: str, rows: Mapping[str, int | str] | Iterable[str], column: str = "value"
) -> dict[str, str]:
    """`rows` are names, each with what its `column` holds, if it has one."""
    answers = {}
    for row, name in enumerate(rows, 1):
        answers[slug(kind, str(row), "name")] = name
        if isinstance(rows, Mapping):
            answers[slug(kind, str(row), column)] = str(rows[name])
    return answers


def ready_made(scene: Scene) -> Iterator[ReadyMade]:
    """Each can be saved as it is, within the limits, but that a name which is taken is left blank."""
    build = scene.table.system.forms["character"]
    blank = build(scene, 0, None).form.answers
    for made in scene.table.component(SheetRules).ready_made(scene):
        form = build(scene.trial(), 0, blank | made.answers | {"name": _ANY_NAME}).form
        if not form.errors and not form.broken and made.answers.keys() <= form.answers.keys():
            yield replace(made, answers=form.answers | {"name": _if_free(scene, made.name)})


def ready_made_form(scene: Scene, _: int, answers: Answers | None) -> Filled:
    """The builder, filled in with the first of them."""
    build = scene.table.system.forms["character"]
    if answers is not None:
        return build(scene, 0, answers)
    if not (made := next(ready_made(scene), None)):
        raise Refused("This game has no ready-made character.")
    return Filled(replace(build(scene.trial(), 0, made.answers).form, errors=()), None)


def _if_free(scene: Scene, name: str) -> str:
    try:
        return free_name(scene, name)
    except Refused:
        return ""
