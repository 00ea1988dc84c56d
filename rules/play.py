"""Runs a command through the rules. Posting, previewing, auditing and the tests all come through here."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from rules.audience import Audience, both, either, key
from rules.decision import Decision
from rules.moves import Command, Move, Plan
from rules.refusal import Refused
from rules.roll import Dice, NoDice
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.rolls.voiding import is_void
from rules.texts import Phrase

Lapse = Literal["", "overtaken", "void", "failed"]
"""Why a step changed nothing."""

LAPSES: Mapping[Lapse, Phrase] = {
    "": "",
    "overtaken": "The game moved on before these dice fell, so they change nothing.",
    "void": "This roll was ruled void, so it changes nothing.",
    "failed": "This roll's result couldn't be worked out. Its dice are kept, and a GM can settle it.",
}


class Declared(NamedTuple):
    move: Move
    tag_audience: Audience
    """For the step, and the tag's own names and labels."""
    command_audience: Audience
    dice_audience: Audience
    sealed: bool
    numbers: int
    """How many roll numbers it takes: a sealed tag doesn't show how many rolls it holds."""
    formulas: tuple[str, ...]


def plan(decision: Decision, command: Command, public: Callable[[Table, Audience], bool]) -> Declared:
    """`public` says whether the whole table is in an audience. The caller then has `decision` react."""
    sender, made = decision.sender, command.plan(decision) or Plan()
    if sender.blind and (decision.batches or not made.rolls):
        raise Refused("Only a plain roll or a check can be blind, since a blind roll changes nothing.")
    dice = both(sender.audience, made.audience)
    sealed = not public(decision.table, dice)
    if made.actor and not sender.blind:
        appear(decision, dice, made.actor)
    if made.rolls:
        dice = either(dice, key("roll", sender.number))
    # Whoever typed a tag may read it again, even where its dice are not for them.
    tag = either(dice, key("member", sender.member)) if sealed else dice
    step = made.step.sealed() if made.step and sealed else made.step
    move = Move(sender, command, made.sources, step, made.rolls, made.actor)
    numbers = min(made.rolls, 1) if sealed else made.rolls
    return Declared(move, tag, both(tag, made.sources_to), dice, sealed, numbers, made.formulas)


def resolve(decision: Decision, move: Move, dice: Dice) -> Lapse:
    """Runs a declared step. A refusal is now an outcome, since the dice may already be known."""
    try:
        if move.step:
            move.step.resolve(decision, dice)
        if move.rolls == 1 and is_void(decision.table, move.sender.number) and decision.batches:
            decision.take_back()
            forfeit(decision, move)
            return "void"
        decision.react()
    except Refused:
        decision.take_back()
        return "overtaken"
    return ""


def resolve_at_once(decision: Decision, move: Move) -> None:
    """For a step that waits for no dice, and so can still be refused."""
    if move.step:
        move.step.resolve(decision, NoDice())
        decision.react()


def forfeit(decision: Decision, move: Move) -> None:
    if move.step:
        move.step.forfeit(decision)
        decision.react()
