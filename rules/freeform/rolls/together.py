"""One roll for each of the party, or of a mob."""

from typing import Generic

from msgspec.structs import replace

from rules.audience import both
from rules.decision import Decision
from rules.freeform.rolls.actors import read_actors
from rules.freeform.rolls.roller import read_roll
from rules.moves import Command, Move, Plan
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting
from rules.table.rolls.attempt import P
from rules.table.rolls.plain import RollDice, ThrowDice
from rules.table.tags.reader import TagReader, read
from rules.texts import Phrase


class RollTogether(Command, Generic[P], frozen=True, tag="roll-together/1"):
    rolls: tuple[tuple[int, RollDice[P]], ...]

    def plan(self, decision: Decision) -> Plan:
        for character, _ in self.rolls:
            acting(decision, character)
        plans = [dice.plan(decision) for _, dice in self.rolls]
        formulas = tuple(formula for _, dice in self.rolls for formula in dice.formulas)
        audience = both(*(plan.audience for plan in plans))
        if not decision.sender.blind:
            appear(decision, both(decision.sender.audience, audience), *(one for one, _ in self.rolls))
        sources_to, texts = both(*(plan.sources_to for plan in plans)), tuple(each.text for each in formulas)
        return Plan(ThrowDice(formulas), len(formulas), audience, sources_to=sources_to, formulas=texts)

    def says(self, table: Table, move: Move) -> Phrase:
        each = (f"{table.name(one)} {dice.formulas[0].text}" for one, dice in self.rolls)
        return f"A roll for each: {', '.join(each)}."

    def says_beside_dice(self, table: Table) -> Phrase:
        return ""


def read_together(reader: TagReader) -> Command | None:
    """`[roll Perception for the party]` or `[roll mob Goblin Stealth vs 12]`."""
    if (several := read_actors(reader)) is None:
        return None
    scene, rolls = reader.scene, []
    for actor in several.actors:
        acting(Decision(reader.table, reader.sender), actor)
        theirs = scene.trial(sender=replace(scene.sender, speaker=actor))
        dice = read(theirs, several.tag, read_roll)
        labels = (
            ": ".join(filter(None, (reader.cast()[actor], theirs.spell(f.label) if f.label else "")))
            for f in dice.formulas
        )
        formulas = (
            replace(f, label=scene.store_text(label)) for f, label in zip(dice.formulas, labels, strict=True)
        )
        rolls.append((actor, replace(dice, formulas=tuple(formulas))))
    return RollTogether(tuple(rolls))
