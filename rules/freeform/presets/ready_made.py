"""A preset's ready-made characters, as answers to the builder."""

from collections.abc import Iterator

from rules.freeform.presets.checking import field_names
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
    if not (source := source_of(scene)):
        return
    names = {
        each.name: slug(each.kind, each.id) for each in fields(house(scene.table), NUMBER, COUNTER, TEXT)
    }
    file = read_preset(source)
    for made in file.character:
        given = {
            name: made.sheet[key]
            for name in field_names(file)
            for key in (file.renamed.get(name), name)
            if key in made.sheet
        }
        if given.keys() <= names.keys():
            sheet = {names[name]: str(answer) for name, answer in given.items()}
            yield ReadyMade(made.name, made.pitch, sheet | row_answers(ACTION, made.actions, "does"))
