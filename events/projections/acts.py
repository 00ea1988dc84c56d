"""An act is one tag and all that came of it. It holds every secret, each beside its audience."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from events.game.deciding import moves_in
from events.game.protocol import Declaration, Result, Void
from events.game.replay import Replayed
from events.log.parts import Planned, Thrown
from events.projections.deeds import Signature
from events.projections.mismatches import Found, Mismatches
from rules.audience import Audience
from rules.moves import Entry
from rules.play import LAPSES
from rules.roll import Critical, Die, Roll
from rules.table.sheets.comparing import Mismatch
from rules.texts import NO_TEXT, Phrase, TextId

Trust = Literal["server", "declared", "witnessed"]
ActStatus = Literal["done", "pending", "void"]


class WordedThrow(Struct, frozen=True, omit_defaults=True):
    dice: tuple[Die, ...]
    note: Phrase = ""


class WordedRoll(Struct, frozen=True, omit_defaults=True):
    formula: str
    throws: tuple[WordedThrow, ...]
    faces: tuple[int, ...]
    value: int
    outcome: Phrase
    passed: bool | None = None
    label: TextId = NO_TEXT
    critical: Critical | None = None


def worded(roll: Roll) -> WordedRoll:
    throws = tuple(WordedThrow(throw.dice, roll.note(index)) for index, throw in enumerate(roll.throws))
    return WordedRoll(
        roll.formula, throws, roll.faces, roll.value, roll.outcome(), roll.passed, roll.label, roll.critical()
    )


class Act(Struct, omit_defaults=True):
    event: int
    tag: int
    says: Phrase
    says_to: Audience
    dice_to: Audience
    actor: int = 0
    beside_dice: Phrase | None = None
    number: int = 0
    numbers: int = 0
    trust: Trust = "server"
    status: ActStatus = "done"
    suspect: bool = False
    rolls: tuple[WordedRoll, ...] = ()
    lapsed: Phrase = ""
    mismatches: Found = []
    told: list[tuple[Audience, Entry]] = []
    witness_key: bytes = b""
    author: int = 0
    """Only beside a witness's key, which they may not vouch for."""
    voiding: Signature | None = None
    """Where a member voided it, and could have signed that."""
    comment: TextId = NO_TEXT
    rescored_at: dict[int, int] = {}
    """For each of its numbers that was amended or corrected, the position of the last event that did so."""

    def hear(self, to: Audience, entry: Entry, position: int) -> None:
        """Of a later event that bears on one of its rolls. What is said again moves to the end."""
        self.told = [*(each for each in self.told if each != (to, entry)), (to, entry)]
        if entry.rescore:
            self.rescored_at[entry.overrules] = position

    def covers(self, number: int) -> bool:
        return self.number <= number < self.number + self.numbers

    def mismatches_of(self, number: int) -> list[Mismatch]:
        """Of one of its numbers or, with 0, of them all."""
        last = self.number + self.numbers - 1
        return [each for index, each in self.mismatches if number in (0, min(self.number + index, last))]


def declared_acts(step: Replayed, mismatches: Mismatches) -> list[Act]:
    position = step.event.position
    acts, moves = {}, moves_in(step.event.parts)
    for part in step.event.all(Planned):
        move, says_to = moves[part.tag]
        acts[part.tag] = Act(
            position,
            part.tag,
            part.says(step.before[part.tag], move),
            says_to,
            part.dice_to,
            part.actor,
            move.command.says_beside_dice(step.before[part.tag]) if move.command else None,
            comment=move.command.comment if move.command else NO_TEXT,
        )
    if declaration := step.event.one(Declaration):
        trust: Trust = (
            "witnessed" if declaration.witnessed else "declared" if declaration.commitment else "server"
        )
        mismatched = mismatches.of(step)
        for stake in declaration.stakes:
            act = acts[stake.tag]
            act.number, act.numbers, act.trust, act.status = stake.number, stake.numbers, trust, "pending"
            act.mismatches = mismatched.get(stake.tag, [])
    for to, tag, entry in step.told:
        acts[tag].told.append((to, entry))
    return list(acts.values())


def close_acts(acts: list[Act], step: Replayed) -> None:
    """Adds a result or a void to the acts of its declaration."""
    result, void = step.event.one(Result), step.event.one(Void)
    thrown = {part.tag: part for part in step.event.all(Thrown)}
    told: dict[int, list[tuple[Audience, Entry]]] = {}
    for to, tag, entry in step.told:
        told.setdefault(tag, []).append((to, entry))
    for act in acts:
        act.told += told.get(act.tag, ())
        if result and act.numbers and not result.witness_nonce:  # A witness may have been waived.
            act.trust = "declared" if result.nonce else "server"
        elif result and act.numbers:
            pending = step.game_before.pending[result.declaration]
            act.trust = "declared" if result.witness == pending.member else "witnessed"
            act.witness_key, act.author = pending.witness_key, pending.member if pending.witness_key else 0
        if act.tag in thrown:
            act.status, act.lapsed = "done", LAPSES[thrown[act.tag].lapsed]
            act.rolls = tuple(map(worded, thrown[act.tag].rolls))
        elif void and act.numbers:
            act.status, act.suspect = "void", void.suspect


def share_dice(acts: list[Act]) -> None:
    """Makes equal dice one object, in acts that were just decoded. A page can have two million."""
    known: dict[Die, Die] = {}
    for throw in (throw for act in acts for roll in act.rolls for throw in roll.throws):
        force_setattr(throw, "dice", tuple(map(known.setdefault, throw.dice, throw.dice)))
