"""Spending a token on a backstory: Power, Obstruct and Special."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from rules.audience import Audience
from rules.component import Component
from rules.decision import Decision
from rules.fursona.obstructing import BLOCKABLE, read_blocked
from rules.fursona.obstructions import Obstructed, Obstruction
from rules.fursona.pool import Sixes, dice_worded, pool_of
from rules.fursona.tokens import TOKENS, ledger_name, refund_token, spend_token
from rules.fursona.traits import ABILITIES, BACKSTORY, NEGATIVE, POWER
from rules.fursona.transformations import begin_turn
from rules.moves import Command, Move, Plan, Source, Why
from rules.names import fold
from rules.odds.prospect import Prospect
from rules.offer import Ask, Offer
from rules.outline import Outline
from rules.refusal import Refused
from rules.roll import Dice, Roll
from rules.scene import Scene
from rules.state import GM, Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting, gm_only, in_play
from rules.table.conflicts.state import visible_conflicts
from rules.table.resources.balance import balance_of
from rules.table.rolls.amending import Amend, amend, amendable
from rules.table.rolls.attempt import Attempt, attempt_in, held_attempts, is_open, open_roll
from rules.table.rolls.facts import AttemptDropped
from rules.table.rolls.throwing import declare_attempt
from rules.table.sheets.state import sheet_audience, sheet_of
from rules.table.sheets.traits import of_kind, trait_of
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.texts import NO_TEXT, Name, Phrase, TextId, say

_ACTION = Ask("ACTION", "Which action", (*BLOCKABLE, "something else"))
_DETAIL = Ask(
    "DETAIL", "In your words", optional=True, hint="Needed for “something else”, such as catching me."
)


class Trigger(Command, frozen=True, kw_only=True):
    owner: int
    backstory: Name
    negative: bool = False
    spent_on: TextId = NO_TEXT
    label: TextId = NO_TEXT

    @property
    def holder(self) -> int:
        return GM if self.negative else self.owner

    def authorize(self, decision: Decision) -> None:
        acting(decision, self.owner)
        if self.negative:
            gm_only(decision.sender, "trigger a negative backstory")

    def trigger(
        self, decision: Decision, conflict: int = 0, action: str = ""
    ) -> tuple[Attempt, list[Source]]:
        """Pays the token for the backstory's dice."""
        spend_token(decision, self.holder, Why("spent-on", say(self.spent_on)), conflict)
        story = trait_of(
            sheet_of(decision.table, self.owner), NEGATIVE if self.negative else BACKSTORY, self.backstory
        )
        pool = pool_of(decision.table, story.value, action=action)
        return Attempt(pool, self.holder, label=self.label), [Source(story.name, story.value)]

    def spends(self, table: Table, move: Move) -> Phrase:
        whose, (story,) = f"{table.name(self.owner)}'s " if self.negative else "", move.sources
        spends = f"{table.name(self.holder)} spends a token on {whose}{story.name}"
        return f"{spends}: {dice_worded(story.value)}, whose successes"

    def answers(self, called: Command) -> bool:
        return isinstance(called, type(self)) and called.backstory == self.backstory


class AddSuccesses(Amend, frozen=True, tag="add-successes/2"):
    backstory: Sixes
    sign: int = 1
    label: TextId = NO_TEXT

    def draw(self, dice: Dice) -> tuple[Roll, int, int]:
        roll = self.backstory.throw(dice)[1]
        return replace(roll, label=self.label), self.sign * roll.value, 0

    def outlines(self) -> tuple[Outline, ...]:
        return (self.backstory.outline(self.label),)

    def prospect(self, index: int, table: Table | None) -> Prospect | None:
        return self.backstory.prospect()


class Power(Trigger, frozen=True, kw_only=True, tag="power/2"):
    number: int
    """The roll to amend."""

    def plan(self, decision: Decision) -> Plan:
        self.authorize(decision)
        amended = amendable(decision.table, self.owner, self.number)
        attempt, sources = self.trigger(decision, amended.conflict)
        sign = -1 if self.negative and amended.character == self.owner else 1
        step = AddSuccesses(self.number, attempt.pool, sign, self.label)
        return amend(decision, self.owner, step, sources)._replace(actor=self.holder)

    def says(self, table: Table, move: Move) -> Phrase:
        against = isinstance(move.step, AddSuccesses) and move.step.sign < 0
        return f"{self.spends(table, move)} {'come off' if against else 'add to'} roll {self.number}."


class Special(Trigger, frozen=True, kw_only=True, tag="special/2"):
    def plan(self, decision: Decision) -> Plan:
        self.authorize(decision)
        if not self.negative:
            begin_turn(decision, self.owner)
        plan = declare_attempt(decision, *self.trigger(decision), kept=True)
        return plan._replace(sources_to=sheet_audience(self.owner))

    def says(self, table: Table, move: Move) -> Phrase:
        return f"{self.spends(table, move)} the GM works into the story."


class Obstruct(Special, frozen=True, kw_only=True, tag="obstruct/2"):
    target: int
    blocks: str = ""

    def plan(self, decision: Decision) -> Plan:
        plan, sender = super().plan(decision), decision.sender
        in_play(decision.table, self.target)
        if self.target == self.holder:
            raise Refused("Obstruct names an opponent.")
        appear(decision, sender.audience, self.target)
        raised = Obstruction(sender.number, self.target, self.label, sender.audience, blocks=self.blocks)
        decision.add(sender.audience, Obstructed(raised))
        return plan

    def says(self, table: Table, move: Move) -> Phrase:
        action = f" to {self.blocks}" if self.blocks else ""
        return f"{self.spends(table, move)} {table.name(self.target)} has to beat{action}."


def hindered_roll(scene: Scene, owner: int, opponent: int = 0) -> Attempt | None:
    """What a negative backstory's Power changes: the owner's unopposed roll, or an opponent's roll."""
    own = open_roll(scene, owner)
    if own and not own.conflict and not opponent:
        return own
    opposing = (
        attempt
        for conflict in visible_conflicts(scene)
        if conflict.participant(owner) and (opponent or own is None or own.conflict == conflict.id)
        for attempt in held_attempts(scene.table)
        if attempt.conflict == conflict.id and is_open(scene.table, attempt)
        if attempt.character in conflict.opponents(owner) and opponent in (0, attempt.character)
    )
    return max(opposing, key=lambda attempt: (attempt.target == owner, attempt.number), default=None)


def _read_owner(reader: TagReader) -> int:
    """A GM needn't say whose a negative backstory is, where only one character has it."""
    if actor := reader.named_actor():
        return actor
    text = fold(reader.tag.text).lstrip('"')
    owners = [
        character.id
        for character in (reader.table.active() if reader.sender.gm else ())
        for story in of_kind(reader.sheet(character.id), NEGATIVE)
        if text.startswith(fold(reader.spell(story.name)))
    ]
    return owners[0] if len(owners) == 1 and not reader.fork(2) else reader.actor()


def read_spend(reader: TagReader) -> Command:
    owner = _read_owner(reader)
    names = reader.traits(of_kind(reader.sheet(owner), BACKSTORY, NEGATIVE, POWER))
    stories = reader.traits(of_kind(tuple(names), BACKSTORY, NEGATIVE))
    story = reader.maybe(names) or (reader.one_of(stories, BACKSTORY) if stories else None)
    if story is None:
        raise Refused(f"{reader.table.name(owner)} has no backstory that you can trigger.")
    name, negative = typed(names[story]), story.kind == NEGATIVE
    if story.kind == POWER:
        fixes = (f"[use {name} + {ability}]" for ability in ABILITIES)
        raise Refused(f"{name} is a power, which is rolled with an ability.", *fixes)
    given: dict[str, Any] = {
        "owner": owner,
        "backstory": story.id,
        "negative": negative,
        "spent_on": ledger_name(reader, owner, story),
    }
    fixes = (f"[spend {name} {use}]" for use in ("power", "obstruct NAME attack", "special"))
    use = reader.expect("power", "obstruct", "special", fixes=fixes)
    if use == "special":
        return Special(**given, label=reader.label())
    if use == "obstruct":
        target = (reader.maybe(reader.cast()) or owner) if negative else reader.character()
        if negative and target != owner:
            raise Refused("A negative backstory obstructs its owner.", f"[spend {name} obstruct attack]")
        blocks, label = read_blocked(reader, f"spend {name} obstruct {reader.typed(target)}")
        return Obstruct(**given, label=label, target=target, blocks=blocks)
    amended = open_roll(reader.scene, owner)
    if negative and reader.sender.gm:
        amended = hindered_roll(reader.scene, owner, reader.character() if reader.take("for") else 0)
        if amended is None:
            raise Refused(
                f"Neither {reader.table.name(owner)} nor an opponent has a roll that can still be amended."
            )
    return Power(**given, label=reader.label(), number=amended.number if amended else 0)


def _refund_power(decision: Decision, fact: AttemptDropped, to: Audience, before: Table) -> None:
    """Without the roll, there was nothing to spend Power on."""
    if fact.why == "void" and (attempt := attempt_in(before, to, fact.number)):
        powers = {*(each.number for each in attempt.pool.amendments), *attempt.waiting} - {fact.number}
        for roll, holder in product(sorted(powers), dict.fromkeys((GM, attempt.character))):
            refund_token(decision, holder, roll, fact.number)


class Backstories(Component):
    verbs = MappingProxyType({"spend": read_spend})
    reactions = ((AttemptDropped, _refund_power),)

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for owner in () if menu.owed_only else menu.controlled:
            for story in of_kind(sheet_of(menu.table, owner), BACKSTORY, *[NEGATIVE] * menu.gm):
                negative, name = story.kind == NEGATIVE, menu.typed(story.name)
                if not balance_of(menu.table, GM if negative else owner, TOKENS):
                    continue
                offer = partial(menu.act, owner, f"{menu.table.name(owner)}'s {story.name}")
                if roll := (hindered_roll if negative else open_roll)(menu.scene, owner):
                    label = f"Power: {story.name} {'against' if negative else 'on'} roll {roll.number}"
                    does = f"Spends a token. Its successes {'count against' if negative else 'add to'} it."
                    yield offer(label, "spend", name, "power", boost=not negative, does=does)
                if menu.allows(Special(owner=owner, backstory=story.id, negative=negative)):
                    whom = () if negative else (menu.other_than("Whose action", owner),)
                    if all(ask.options for ask in whom):
                        yield offer(
                            "Obstruct: block an action",
                            "spend",
                            name,
                            "obstruct",
                            *whom,
                            _ACTION,
                            note=_DETAIL,
                            does="Spends a token on successes that someone's action has to beat.",
                        )
                    yield offer(
                        "Special: a twist in the story",
                        "spend",
                        name,
                        "special",
                        does="Spends a token on successes for the GM to turn into story.",
                    )
