"""Rule commands given from a page, with no post: saving a form, or pressing a button."""

from events import markup
from events.errors import Forbidden, Missing
from events.view import GameView
from events.writing.commanding import log_command
from events.writing.drafts import read_called, read_text
from events.writing.sheet_fields import SheetFields
from events.writing.writer import Writer, command
from rules.component import Answers, Filled
from rules.freeform.presets.preset import has_preset
from rules.moves import Command
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.ready_made import ready_made
from rules.table.tags.mobs import ForEach
from rules.views import Form, ReadyMade

MOST_ANSWERS = 1000


def review_form(view: GameView, name: str, character: int, answers: Answers | None) -> Form:
    """The form with its points left and its problems. Without answers, as it is saved."""
    return _fill(view, view.scene(), name, character, answers).form


def ready_made_characters(view: GameView) -> list[ReadyMade]:
    view.require_player()
    return list(ready_made(view.scene()))


def saved_fields(view: GameView, name: str, character: int) -> SheetFields | None:
    """None for a new character's form, which has nothing to overwrite."""
    return SheetFields(review_form(view, name, character, None)) if character or name == "rules" else None


def with_defaults(view: GameView, name: str, answers: Answers) -> Answers:
    """What a program leaves out of a new character stays as a preset or a ready-made one has it."""
    if name != "ready-made" and not has_preset(view.state.table):
        return answers
    return SheetFields(review_form(view, name, 0, None)).completed("", answers)


@command
def save_form(
    writer: Writer, name: str, character: int, answers: Answers, version: str = "", *, partial: bool = False
) -> None:
    """With `partial`, a field that is left out stays as it is, and otherwise it is blank."""
    _require_answerable(writer, name, answers)
    if saved := saved_fields(writer, name, character):
        answers = saved.merged(version, saved.completed(version, answers) if partial else answers)
    elif partial:
        answers = with_defaults(writer, name, answers)

    def read(scene: Scene) -> Command:
        form, saving = _fill(writer, scene, name, character, answers)
        if saving is None:
            raise Refused(" ".join(form.errors) or "There is nothing to save.")
        return saving

    writer.require_player()
    log_command(writer, f"{name} form", read)


@command
def take_action(writer: Writer, text: str, version: str = "") -> None:
    """Runs one tag that draws no dice. `version` is that of the sheet which it approves or sends back."""
    writer.require_player()
    draft = read_text(writer.system.key, text := markup.clean(text).strip())
    if len(draft.tags) != 1 or draft.tags[0].source != text or draft.tags[0].secrecy:
        raise Refused("An action is one tag, such as [session start], and nothing else.")

    def log(source: str) -> None:
        tag = read_called(writer.system.key, source).tag
        log_command(writer, source, lambda scene: writer.system.read(scene, tag), version)

    try:
        log(text)
    except ForEach as each:
        each.carry_out(lambda copy: log(copy.spelt()))


def require_editable(view: GameView, name: str, character: int) -> None:
    if name not in view.system.forms or name == "preset":  # That has a page and a call of its own.
        raise Missing
    if name != "rules":
        view.require_player()
    found = view.characters.get(character)
    if character and (found is None or name != ("character" if found.player else "npc")):
        raise Missing
    if name == "npc":
        view.require_gm()
    if found and not view.reader.gm and found.player != view.reader.member:
        raise Forbidden("Only its player or a GM can change a character.")


def _fill(view: GameView, scene: Scene, name: str, character: int, answers: Answers | None) -> Filled:
    require_editable(view, name, character)
    if answers is not None:
        _require_answerable(view, name, answers)
    cleaned = None if answers is None else {field: markup.clean(answer) for field, answer in answers.items()}
    return view.system.forms[name](scene, character, cleaned)


def _require_answerable(view: GameView, name: str, answers: Answers) -> None:
    if name == "rules":
        view.require_gm()
    if len(answers) > MOST_ANSWERS:
        raise Refused(f"A form can have {MOST_ANSWERS:,} answers at most.")
