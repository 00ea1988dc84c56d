"""The actions that a character has: their own, and those that the preset gives to everyone."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules.freeform.actions.lines import Action, read_action
from rules.freeform.counters.counter import Counter, counters_seen
from rules.freeform.names import spellings
from rules.freeform.presets.layout import ACTION
from rules.freeform.presets.preset import Preset, preset_of
from rules.freeform.rolls.roller import Roller
from rules.names import fold, quoted
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.sheets.state import sheet_seen
from rules.table.sheets.traits import of_kind, secrecy


class KnownAction(NamedTuple):
    name: str
    line: str
    shared: bool = False

    def attacks(self, scene: Scene, character: int) -> bool:
        with suppress(Refused):
            return read_known(scene, character, self).attack is not None
        return False


def actions_of(scene: Scene, character: int) -> list[KnownAction]:
    rows = of_kind(sheet_seen(scene, character), ACTION)
    own = [
        KnownAction(name, scene.phrase(row.text()))
        for row in rows
        for name in spellings(scene, row.id, row.name)
    ]
    taken = {fold(each.name) for each in own}
    shared = preset_of(scene.table).actions.items()
    return [
        *dict.fromkeys(own),
        *(KnownAction(name, line, True) for name, line in shared if fold(name) not in taken),
    ]


def counters_named(scene: Scene, character: int) -> dict[str, Counter]:
    counters = (each for each in counters_seen(scene, character) if not secrecy(each.field.kind))
    return {name: each for each in counters for name in map(scene.phrase, (each.field.id, each.field.name))}


def read_known(scene: Scene, character: int, known: KnownAction, *more: str) -> Action:
    """`more` is what a tag adds to the action's line."""
    values, counters = Roller.of(scene, character).open_values, counters_named(scene, character)
    try:
        return _read(preset_of(scene.table), known.line, tuple(values.items()), tuple(counters), *more)
    except Refused as refusal:
        raise Refused(
            f"{quoted(known.name)} does “{', '.join((known.line, *map(str.strip, more)))}”. {refusal.message}"
        ) from None


@lru_cache(maxsize=256)
def _read(
    preset: Preset, line: str, values: tuple[tuple[str, int], ...], counters: tuple[str, ...], *more: str
) -> Action:
    """Cached, because a fight uses the same few actions again and again."""
    return read_action(preset, line, dict(values), counters, *more)
