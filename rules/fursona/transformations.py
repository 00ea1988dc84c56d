"""Transformations: a token to start, and a token for each turn after the first."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.audience import Audience, key
from rules.component import Component
from rules.decision import Decision
from rules.fursona.conflict.stress import CONFLICT
from rules.fursona.forms import SHAPES, FormEnded, FormRollVoided, RolledInForm, Transformed, form_of, joins
from rules.fursona.house_rules import TRANSFORMATIONS
from rules.fursona.tokens import TOKENS, refund_token, spend_token, token_for
from rules.fursona.traits import EVERY_ROLL, TRANSFORMATION, backstories, read_own
from rules.moves import Command, Move, Plan, Remark, Why
from rules.offer import WHY, Ask, Offer
from rules.refusal import Moot, Refused
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.authority import acting, gm_only
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.state import CONFLICTS
from rules.table.house.switches import require
from rules.table.resources.balance import ResourceAccount, balance_of
from rules.table.resources.ledger import change_balance, restate
from rules.table.rolls.voiding import RollVoided
from rules.table.sheets.state import sheet_audience, sheet_of
from rules.table.sheets.traits import Trait, Traits, of_kind, trait_of
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Name, Phrase, TextId
from rules.views import Block, Line, Sheet


def begin_turn(decision: Decision, character: int, conflict: Conflict | None = None) -> Trait | None:
    """Comes before each roll, and gives the form that it is made in. A new turn costs a token or ends it."""
    table, sender, to = decision.table, decision.sender, sheet_audience(character)
    shape, form = SHAPES.of(table, to), form_of(table, character)
    if shape is None or sender.blind:
        return form
    if form is None:
        # Play has gone on without the form, so no void brings it back now.
        decision.add(to, *[FormEnded(character)] * bool(shape.ended_by))
        return None
    here = (each for each in CONFLICTS.of(table, sender.audience).values() if each.terms.kind == CONFLICT)
    conflict = conflict or next((c for c in here if c.running and character in c.standing.owed), None)
    turn = (0, conflict.id, conflict.exchange, 0) if conflict else (sender.post, 0, 0, sender.time)
    if shape.rolls and shape.rolls[-1][1] != turn:
        if not balance_of(table, character, TOKENS):
            decision.add(to, FormEnded(character, sender.number))
            return None
        spend_token(decision, character, Why("turn-as", form.name), conflict.id if conflict else 0)
    decision.add(to, RolledInForm(character, sender.number, turn))
    return form


def lasting_form(menu: Menu, character: int, conflict: Conflict | None = None) -> Trait | None:
    """The form in which the character's next roll would be made."""
    sender = replace(menu.scene.sender, audience=key("thread", menu.scene.sender.thread))
    return begin_turn(Decision(menu.table, sender), character, conflict)


def form_to_name(menu: Menu, character: int, conflict: Conflict | None = None) -> Traits:
    """That form, if some rolls get its dice only by naming it."""
    form = lasting_form(menu, character, conflict) if character else None
    if form is None or joins(form, conflict.terms.ability if conflict else EVERY_ROLL):
        return ()
    return (form,) if form in backstories(menu.table, sheet_of(menu.table, character)) else ()


def form_asks(menu: Menu, character: int, conflict: Conflict | None = None) -> tuple[Ask, ...]:
    names = tuple(menu.typed(form.name) for form in form_to_name(menu, character, conflict))
    return (Ask("FORM", "With the dice of", names, optional=True, form="+ {}"),) if names else ()


class Transform(Command, frozen=True, tag="transform/1"):
    character: int
    name: Name
    """The form's id."""
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, who = decision.table, self.character
        acting(decision, who)
        if form := form_of(table, who):
            lasts = "which lasts until a turn begins with no token"
            raise Moot(f"{table.name(who)} is already {form.name}, {lasts}.")
        why = Why("turn-as", self._form(table), text=self.label)
        change_balance(decision, ResourceAccount(who, TOKENS), "pay", 1, why)
        decision.add(sheet_audience(who), Transformed(who, self.name))
        return Plan(sources_to=sheet_audience(who))

    def says(self, table: Table, move: Move) -> Phrase:
        spends = f"{table.name(self.character)} spends a token to become {self._form(table)}"
        return f"{spends}, which pays for the first turn."

    def _form(self, table: Table) -> Name:
        return trait_of(sheet_of(table, self.character), TRANSFORMATION, self.name).name


class Revert(Command, frozen=True, tag="revert/1"):
    character: int
    reason: TextId

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "end a transformation")
        if not form_of(decision.table, self.character):
            raise Moot(f"{decision.table.name(self.character)} isn't transformed.")
        decision.add(sheet_audience(self.character), FormEnded(self.character, reason=self.reason))
        return Plan(sources_to=sheet_audience(self.character))


def read_transform(reader: TagReader) -> Command:
    require(reader.table, TRANSFORMATIONS)
    character = reader.actor()
    reader.take("into")
    return Transform(character, read_own(reader, character, TRANSFORMATION).id, reader.label())


def read_revert(reader: TagReader) -> Command:
    if not reader.sender.gm:
        raise Refused(
            "A transformation can't be ended by choice. It lasts until a turn begins with no token."
        )
    return Revert(reader.subject(), reader.reason())


def _voided(decision: Decision, fact: RollVoided, to: Audience, before: Table) -> None:
    """Without the roll, another may begin its turn, or be in the first turn, which is free."""
    for old in filter(None, list(SHAPES.each(decision.table))):
        if fact.number not in (old.ended_by, *dict(old.rolls)):
            continue
        who, voided = old.character, FormRollVoided(old.character, fact.number)
        new, why = voided.changed(old), Why("void", number=fact.number)
        decision.add(sheet_audience(who), voided)
        for roll in sorted(old.payers - new.payers):
            refund_token(decision, who, roll, fact.number)
        for roll in new.payers - old.payers:
            restate(decision, ResourceAccount(who, TOKENS), None, token_for(roll), why, override=True)
        if new.over and len(new.payers) < len(old.payers):
            decision.add(
                sheet_audience(who), Remark(Why("form-stays-ended"), who, override=True, roll=fact.number)
            )


class Transformations(Component):
    partitions = (SHAPES,)
    verbs = MappingProxyType({"transform": read_transform, "revert": read_revert})
    reactions = ((RollVoided, _voided),)
    reasons = MappingProxyType(
        {
            "turn-as": "for a turn as {name}",
            "form-stays-ended": "{who}'s transformation has since ended, and doesn't come back",
        }
    )

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        form = form_of(scene.table, character)
        now = Block("Now", (Line("Transformed", form.name, "A token a turn."),) if form else ())
        return replace(sheet, blocks=(*sheet.blocks, now))

    def offers(self, menu: Menu) -> Iterator[Offer]:
        table = menu.table
        for character in () if menu.owed_only else menu.controlled:
            name = table.name(character)
            for form in of_kind(backstories(table, sheet_of(table, character)), TRANSFORMATION):
                if menu.allows(Transform(character, form.id)):
                    yield menu.act(
                        character,
                        f"{name}'s powers",
                        f"Become {form.name}",
                        "transform",
                        menu.typed(form.name),
                        does="Adds the form's dice to your rolls, for a token each turn.",
                    )
            if menu.gm and form_of(table, character):
                label = f"End {name}'s transformation"
                yield menu.offer(
                    "Rulings",
                    label,
                    "revert",
                    menu.name(character),
                    note=WHY,
                    button=True,
                    does="Ends the transformation now.",
                )
