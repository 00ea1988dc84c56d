"""Finds the rolls whose typed numbers aren't those that the sheet had at the time."""

from events.game.deciding import moves_in
from events.game.replay import Replayed
from events.log.parts import Planned
from events.projections.builds import Batch
from events.store.memory import Memory
from events.store.texts import TextStore
from rules.audience import Audience, both, key
from rules.moves import Move
from rules.scene import Scene
from rules.state import Table
from rules.table.sheets.comparing import Mismatch, Named, mismatches
from rules.table.sheets.layout import SheetRules
from rules.table.sheets.state import house, sheet_seen
from rules.table.sheets.traits import names_in
from rules.texts import TextId, texts_in

TEXT_EVENTS_KEPT = 500

Found = list[tuple[int, Mismatch]]
"""Each with the index of its roll in its tag."""


class Mismatches:
    def __init__(self, batch: Batch) -> None:
        self._texts = TextStore(batch.con, batch.head, Memory(TEXT_EVENTS_KEPT))
        self._found: dict[int, dict[int, Found]] = batch.mismatches

    def of(self, step: Replayed) -> dict[int, Found]:
        """By tag. Each is for those who may read the dice, the label and that part of the sheet."""
        if (position := step.event.position) not in self._found:
            moves = moves_in(step.event.parts)
            rolling = (planned for planned in step.event.all(Planned) if planned.rolls)
            self._found[position] = {
                p.tag: self._of_tag(p, moves[p.tag][0], step.before[p.tag]) for p in rolling
            }
        return self._found[position]

    def _of_tag(self, planned: Planned, move: Move, table: Table) -> Found:
        found: Found = []
        scene = Scene(table, move.sender, {}, _sees_all, lambda _: _sees_all, self._spell, lambda _: None)
        for index, typed in enumerate(move.command.typed_rolls() if move.command else ()):
            character = typed and typed.label and (typed.character or _roller(table, move))
            if not typed or not character:
                continue
            names = " ".join(names_in((*house(table), *sheet_seen(scene, character))))
            self._texts.preload([typed.label, *texts_in(names)])
            named = Named(self._spell(typed.label), scene.phrase)
            given = table.component(SheetRules).rolls_named(scene.trial(), character, named)
            readers = both(planned.dice_to, key("sheet", character), f"text:{typed.label}")
            for text, to in mismatches(typed, given, named):
                found.append((index, Mismatch(text, both(readers, to))))
        if move.command and not move.sender.gm:
            for index, (text, to) in table.component(SheetRules).typed_extras(scene, move.command):
                found.append((index, Mismatch(text, both(planned.dice_to, to))))
        return found

    def _spell(self, text: TextId) -> str:
        found = self._texts.get(text) if text else None
        return found[0] if found else ""


def _sees_all(audience: Audience) -> bool:
    return True


def _roller(table: Table, move: Move) -> int:
    """A player who posts as themself still rolls for their only character."""
    if move.actor or move.sender.gm:
        return move.actor
    own = [character.id for character in table.active() if character.player == move.sender.member]
    return own[0] if len(own) == 1 else 0
