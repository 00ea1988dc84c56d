"""Transformations: a token to start, and a token for each turn after the first."""

from typing import Any

from msgspec.structs import replace

from rules.audience import Audience
from rules.fursona.state import CONFLICT, TOKENS, TRANSFORMATION, TRANSFORMATIONS, Fursona, Transformed, Turn
from rules.moves import Call, Command, Entry, Fact, Plan
from rules.refusal import Refused
from rules.table.authority import acting, gm_only, sheet_audience
from rules.table.chain import Chain
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.settling import settle_for
from rules.table.reader import Reader
from rules.table.resources import pay
from rules.table.sheets.house import require
from rules.table.sheets.traits import of_kind
from rules.table.wording import labelled
from rules.words import Phrase, Word


class FormChanged(Fact[Fursona], frozen=True, tag="form-changed/1"):
    character: int
    form: Transformed | None = None
    told: Phrase = ""
    override: bool = False

    def evolve(self, state: Fursona) -> Fursona:
        others = {other: form for other, form in state.transformed.items() if other != self.character}
        return replace(state, transformed={**others, self.character: self.form} if self.form else others)

    def audience(self, before: Fursona) -> Audience:
        return sheet_audience(self.character)

    def tell(self, before: Fursona, after: Fursona) -> Entry | None:
        return Entry(self.told, self.character, override=self.override) if self.told else None


def begin_turn(chain: Chain[Fursona], character: int, conflict: Conflict | None = None) -> None:
    """Comes before each roll. On a new turn, a transformed character pays a token or changes back."""
    state, call = chain.state, chain.call
    form = state.transformed.get(character)
    if form is None or call.blind:
        return
    here = (
        c
        for c in state.conflicts.values()
        if c.kind == CONFLICT and c.running and c.audience == call.audience
    )
    conflict = conflict or next((c for c in here if character in c.standing.owed), None)
    turn = Turn(0, conflict.id, conflict.exchange) if conflict else Turn(call.post, time=call.time)
    if form.paid == turn:
        return
    if form.paid and not state.balance(character, TOKENS):
        chain.add(
            FormChanged(character, None, f"{state.name(character)} is out of tokens, and {form.name} ends.")
        )
        return
    if form.paid:
        pay(chain, character, TOKENS, 1, f"a turn as {form.name}", conflict=turn.conflict)
    chain.add(FormChanged(character, replace(form, paid=turn)))


class Transform(Command[Fursona], frozen=True, tag="transform/1"):
    character: int
    name: Phrase
    label: Word = 0

    def plan(self, state: Fursona, call: Call) -> Plan:
        acting(state, call, self.character)
        name, chain = state.name(self.character), Chain(state, call)
        if form := state.transformed.get(self.character):
            raise Refused(f"{name} is already {form.name}, which lasts until a turn begins with no token.")
        pay(chain, self.character, TOKENS, 1, f"a turn as {self.name}")
        chain.add(FormChanged(self.character, Transformed(self.name), f"{name} becomes {self.name}."))
        settle_for(chain, self.character)
        says = f"{name} spends a token to become {self.name}, which pays for the first turn."
        return chain.plan(says, sources=sheet_audience(self.character))


class Revert(Command[Fursona], frozen=True, tag="revert/1"):
    character: int
    reason: Word

    def plan(self, state: Fursona, call: Call) -> Plan:
        gm_only(call, "end a transformation")
        name = state.name(self.character)
        if self.character not in state.transformed:
            raise Refused(f"{name} isn't transformed.")
        told = labelled(f"The GM ends {name}'s transformation", self.reason)
        return Plan(
            f"End {name}'s transformation.", (FormChanged(self.character, None, told, override=True),)
        )


def read_transform(reader: Reader[Fursona]) -> Command[Any]:
    require(reader.state, TRANSFORMATIONS)
    character = reader.actor()
    forms = of_kind(reader.sheet(character), TRANSFORMATION)
    reader.take("into")
    form = (
        forms[0] if len(forms) == 1 and reader.done else reader.one_of(reader.traits(forms), TRANSFORMATION)
    )
    return Transform(character, form.name, reader.label())


def read_revert(reader: Reader[Fursona]) -> Command[Any]:
    if not reader.scene.call.gm:
        raise Refused(
            "A transformation can't be ended by choice. It lasts until a turn begins with no token."
        )
    return Revert(reader.character(), reader.reason())
