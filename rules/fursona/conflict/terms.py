"""What a conflict is fought with: a skill, an ability, extra stress and the GM's pool modifiers."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import astuple

from rules.decision import Decision
from rules.fursona.conflict.orders import TURN_VERBS, Exchange
from rules.fursona.conflict.stress import (
    CONFLICT,
    FIGHTING,
    LAST_CHANCE,
    STRESS,
    TIE,
    TIEBREAK,
    Conceded,
    Fight,
)
from rules.fursona.recipe import modifiers_worded
from rules.fursona.traits import ABILITY, PHYSICAL
from rules.moves import Source
from rules.refusal import Refused
from rules.state import Table
from rules.table.conflicts.conflict import Choice, Conflict, Entrance, Standing, Track
from rules.table.conflicts.state import winners_worded
from rules.table.conflicts.terms import Terms
from rules.table.sheets.state import renames, sheet_of
from rules.table.sheets.traits import value_of
from rules.table.tags.reader import TagReader
from rules.table.turns.wait import Wait
from rules.texts import Name, Phrase
from rules.wording import listed

BASE_STRESS = 3
_TIED = "Every side is at zero stress, with equal damage"
_TIES = {
    TIE: f"{_TIED}: the GM calls a tiebreak roll, or both fail.",
    TIEBREAK: f"{_TIED}: a tiebreak roll decides.",
}


class Footing(Entrance, frozen=True, tag="footing/1"):
    stress: int = 0
    """The whole track or, as it is asked for, only the extra points."""
    modifiers: tuple[Source, ...] = ()

    def __add__(self, other: "Footing") -> "Footing":
        return Footing(self.stress + other.stress, self.modifiers + other.modifiers)


class Modified(Choice, frozen=True, kw_only=True, tag="modified/1"):
    modifier: Source

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        whose, (why, amount) = (
            f"{table.name(self.character)}'s" if self.character else "Every",
            astuple(self.modifier),
        )
        return f"{whose} pool is {amount:+} from now on" + (f": {why}" if why else ".")


def read_footing(reader: TagReader, each: bool = False) -> Footing:
    """`+1` is extra stress and `-2 dice "twisted ankle"` is a pool modifier. `each` comes before a side's."""
    footing = Footing()
    while reader.take("each") if each else reader.signed:
        amount, unit = reader.number(), reader.take("dice", "die", STRESS)
        why = reader.scene.store_name(reader.maybe_quote() or "")
        footing += Footing(0, (Source(why, amount),)) if unit in ("dice", "die") else Footing(amount)
    return footing


class StressTerms(Terms, frozen=True, tag="stress/1"):
    ability: Name
    skill: Name = ""
    class_skill: Name = ""
    """Where `skill` is one: a copy of its name, since its own may be on a hidden sheet."""
    shared: tuple[Source, ...] = ()

    @property
    def kind(self) -> str:
        return CONFLICT

    def modifiers(self, conflict: Conflict, character: int) -> tuple[Source, ...]:
        """The GM's, for everyone and then for this character."""
        one = conflict.participant(character)
        later = (
            c.modifier for c in conflict.choices if isinstance(c, Modified) and c.character in (0, character)
        )
        return (*self.shared, *(one.entrance.modifiers if one and one.entrance else ()), *later)

    def judge(self, table: Table, conflict: Conflict) -> Standing:
        return Fight(table, conflict).standing()

    def read_entrance(self, reader: TagReader, character: int) -> Footing | None:
        return read_footing(reader) if reader.signed else None

    def admit(self, decision: Decision, conflict: Conflict, character: int, asked: Footing | None) -> Footing:
        if asked and not decision.sender.gm:
            raise Refused("Extra stress and pool modifiers are the GM's to give.")
        ability = value_of(sheet_of(decision.table, character), ABILITY, self.ability)
        footing = Footing(BASE_STRESS + ability) + (asked or Footing())
        if footing.stress < 1:
            raise Refused(f"{decision.table.name(character)} would start with no stress track.")
        return footing

    def fells(self, track: Track) -> bool:
        """Whoever loses an argument or a battle of wits is still there to talk to."""
        return self.ability == PHYSICAL and not track.now

    def may_join(self, conflict: Conflict) -> bool:
        return conflict.running and conflict.standing.stage == FIGHTING

    def wait(self, table: Table, conflict: Conflict) -> Wait:
        return dataclasses.replace(
            Exchange.of(table, conflict, TURN_VERBS), limitless=(TIEBREAK, "last", "concede")
        )

    def live_names(self) -> Iterable[Name]:
        return (self.class_skill,)

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        skill, shared = (
            self.class_skill or renames(table).get(self.skill, self.skill),
            self.modifiers(conflict, 0),
        )
        words = [" + ".join(filter(None, (skill, self.ability))), *modifiers_worded(shared)]
        for one in conflict.present:
            own = sum(m.value for m in self.modifiers(conflict, one.character)) - sum(m.value for m in shared)
            words += [f"{table.name(one.character)}'s pool {own:+}"] if own else []
        return ", ".join(words)

    def status(self, table: Table, conflict: Conflict) -> Phrase:
        standing = conflict.standing
        if standing.stage == LAST_CHANCE:
            # A ruling can undo a concession, and its maker is then owed again.
            out = {c.character for c in conflict.choices if isinstance(c, Conceded)} - set(standing.owed)
            side = conflict.side_of(standing.owed[0])
            left = (p.character for p in conflict.present if p.side == side and p.character not in out)
            return f"A last chance for {listed(map(table.name, left))}: trigger a backstory, or concede."
        return (
            (winners_worded(table, conflict) or "Every side fails.")
            if standing.decided
            else _TIES.get(standing.stage, "")
        )
