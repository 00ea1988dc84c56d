"""The builder's answers, as a file changes them."""

from collections.abc import Collection

from msgspec import Struct

from rules.freeform.sheets.template import TemplateField, fields, sort_of
from rules.names import fold
from rules.scene import Scene
from rules.table.sheets.layout import slug
from rules.table.sheets.state import house
from rules.views import Form


class ImportChoice(Struct, frozen=True):
    """Something that the sheet has and the file doesn't, and that a player may have put there."""

    key: str
    label: str
    chosen: bool


def template_fields(scene: Scene) -> dict[tuple[str, str], TemplateField]:
    """By sort and folded name. One that the GM has renamed goes by its first name too."""
    found = fields(house(scene.table), "number", "counter", "text")
    named = [*((each.id, each) for each in found), *((each.name, each) for each in found)]
    return {(sort_of(each.kind), fold(scene.phrase(name))): each for name, each in named}


class FilledSheet:
    def __init__(self, scene: Scene, form: Form, chosen: Collection[str]) -> None:
        self.answers = form.answers
        self.notes: list[str] = []
        self.choices: list[ImportChoice] = []
        self._fields, self._chosen, self._offered = template_fields(scene), set(chosen), set(self.answers)

    def field(self, sort: str, name: str) -> TemplateField | None:
        return self._fields.get((sort, fold(name)))

    def slot(self, sort: str, name: str, kind: str = "") -> str:
        """The name of its answer, or nothing if the form has none. `kind` is the field's own by default."""
        field = self.field(sort, name)
        answer = slug(kind or field.kind, field.id) if field else ""
        return answer if answer in self._offered else ""

    def has_list(self, kind: str) -> bool:
        return slug(kind, "1", "name") in self._offered

    def rows(self, kind: str) -> dict[str, str]:
        """Each one's prefix, by its folded name."""
        prefixes = (slug(kind, str(row)) for row in range(1, self._length(kind) + 1))
        return {fold(name): each for each in prefixes if (name := self.answers[f"{each}-name"])}

    def put(self, kind: str, name: str, **cells: object) -> None:
        """A new row never takes a cleared one's place, which the builder would read as a new name for it."""
        prefix = self.rows(kind).get(fold(name)) or slug(kind, str(self._length(kind) + 1))
        self.answers[f"{prefix}-name"] = self.answers.get(f"{prefix}-name") or name
        self.answers |= {slug(prefix, cell): str(value) for cell, value in cells.items()}

    def clear(self, kind: str, name: str) -> None:
        if prefix := self.rows(kind).get(fold(name)):
            self.answers |= {f"{prefix}-name": "", f"{prefix}-value": ""}

    def asks(self, key: str, label: str) -> bool:
        self.choices.append(ImportChoice(key, label, key in self._chosen))
        return key in self._chosen

    def offer_to_clear(self, kind: str, given: Collection[str]) -> None:
        given = set(map(fold, given))
        for folded, prefix in self.rows(kind).items():
            name = self.answers[f"{prefix}-name"]
            if folded not in given and self.asks(f"{kind}:{folded}", f"Remove the {kind} {name}"):
                self.clear(kind, name)

    def _length(self, kind: str) -> int:
        length = 0
        while f"{kind}-{length + 1}-name" in self.answers:
            length += 1
        return length
