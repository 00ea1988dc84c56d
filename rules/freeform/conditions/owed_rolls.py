"""`[roll Constitution save]` settles that save if it is owed, or it would be a free first try."""

from contextlib import suppress

from rules.decision import Decision
from rules.freeform.conditions.placing import is_open
from rules.freeform.conditions.rolling import roll_saves, saves_due
from rules.freeform.conditions.saves import SAVES, Save
from rules.freeform.initiative.entering import read_roll_or_initiative
from rules.freeform.presets.preset import preset_of
from rules.freeform.rolls.actors import read_actors
from rules.freeform.rolls.checks import Extras, read_extras
from rules.freeform.rolls.roller import Roller, sheet_roll_named
from rules.moves import Command
from rules.names import fold
from rules.refusal import Refused
from rules.table.characters.authority import acting
from rules.table.tags.reader import TagReader, typed


def read_roll_or_save(reader: TagReader) -> Command:
    """It is one roll, so it settles the oldest. With another target, or in secret, it is some other save."""
    if not (SAVES.held(reader.table) and is_open(reader.sender)):
        return read_roll_or_initiative(reader)
    several = read_actors(reader)
    ahead = TagReader(reader.scene, several.tag if several else reader.tag)
    actors, due, extras = several.actors if several else (), [], Extras()
    with suppress(Refused):  # The plain roll has its own words for whatever is wrong.
        actors = actors or (ahead.actor(),)
        for actor in actors:
            acting(Decision(reader.table, reader.sender), actor)
        if name := _read_name(ahead, actors[0]):
            extras = read_extras(ahead.rest())
            due = [(one, save) for one in actors for save in _meant(reader, one, name, extras)[:1]]
    if not due:
        return read_roll_or_initiative(reader)
    if len(due) < len(actors):
        if extras.target is not None:
            return read_roll_or_initiative(reader)
        who, save = due[0]
        raise Refused(
            f"{reader.table.name(who)} has that save to roll, and not all of the others do. "
            "Roll the saves that are due first, or give this roll a target.",
            f"[save {typed(save.check)} as {reader.typed(who)}]",
        )
    label = ahead.label_text()
    reader.rest()
    reader.label_text()
    return roll_saves(reader, due, extras._replace(target=None), label, several=bool(actors[1:]))


def _read_name(reader: TagReader, actor: int) -> str:
    dying = preset_of(reader.table).dying
    if dying and reader.take(dying.name):
        return dying.name
    found = sheet_roll_named(reader, Roller.of(reader.scene, actor))
    reader.take("check", "roll")
    return found[0] if found else ""


def _meant(reader: TagReader, character: int, name: str, extras: Extras) -> list[Save]:
    named = (save for save in saves_due(reader.table, character) if fold(save.check) == fold(name))
    return [save for save in named if extras.target in (None, save.test.target)]
