"""A preset's ready-made characters, as answers to the builder."""

from collections.abc import Iterator

from rules.freeform.presets.choosing import source_of
from rules.freeform.presets.file import read_preset
from rules.freeform.presets.layout import ACTION
from rules.freeform.sheets.template import COUNTER, NUMBER, TEXT, fields
from rules.scene import Scene
from rules.table.characters.ready_made import row_answers
from rules.table.sheets.layout import slug
from rules.table.sheets.state import house
from rules.views import ReadyMade


def preset_characters(scene: Scene) -> Iterator[ReadyMade]:
    source = source_of(scene)
    names = {
        each.name: slug(each.kind, each.id) for each in fields(house(scene.table), NUMBER, COUNTER, TEXT)
    }
    for made in read_preset(source).character if source else ():
        if made.sheet.keys() <= names.keys():
            sheet = {names[name]: str(answer) for name, answer in made.sheet.items()}
            yield ReadyMade(made.name, made.pitch, sheet | row_answers(ACTION, made.actions, "does"))
