"""What a declaration comes to once its dice are known. Opening a roll and auditing it both call this."""

import logging
from collections.abc import Sequence
from typing import Any

from msgspec import json

from events.game.codec import Codec
from events.game.protocol import Declaration
from events.game.replay import replay
from events.game.state import State
from events.log.event import Event
from events.log.parts import Facts, Part, Planned, Thrown
from events.log.stream import Stream
from events.writing.planning import SEALED_FACT_PARTS, fact_parts
from rules import play
from rules.audience import GMS

logger = logging.getLogger(__name__)

FAILED = "The rules failed on this roll. Its dice are on record, and a GM can settle it."


def result_parts(
    codec: Codec, table: Any, declared: Event, secrets: Sequence[bytes], nonce: bytes, witness: bytes
) -> list[Part]:
    """Never raises: a failure that depended on the dice would be a free reroll."""
    stakes = {stake.tag: (order, stake) for order, stake in enumerate(declared.all(Declaration)[0].stakes)}
    parts: list[Part] = []
    for planned in waiting(declared):
        order, stake = stakes.get(planned.tag, (0, None))
        secret = secrets[order] if stake else b""
        dice = Stream(secret, declared.leaf, order, nonce, witness)
        table, made = resolve_tag(planned, table, secret, dice, codec)
        parts += made + (_padding(planned, len(made) - 1) if stake is None or stake.sealed else [])
    return parts


def void_parts(table: Any, declared: Event) -> list[Part]:
    parts: list[Part] = []
    for planned in waiting(declared):
        table, made = forfeit_tag(planned, table)
        parts += made + _padding(planned, len(made))
    return parts


def resolve_tag(
    planned: Planned[Any], table: Any, secret: bytes, dice: Stream, guard: Codec | None
) -> tuple[Any, list[Part]]:
    """With `guard`, an error in the rules is an outcome, and so is a part that couldn't be replayed."""
    to, tag = planned.dice_to, planned.tag
    try:
        after, outcome, batches = play.resolve(table, planned.move, dice)
        made: list[Part] = [Thrown(to, tag, secret, tuple(dice.drawn), outcome.rolls, outcome.lapsed)]
        if batches:
            made += fact_parts(tag, [*batches.items()], sealed=False)
        if guard:
            trial = Event(0, 0, b"", [guard.part(json.encode(part)) for part in made])
            replay(State(0, guard.start.game, table), trial)
    except Exception:
        if not guard:
            raise
        logger.exception("The rules failed on roll %d.", planned.move.call.number)
        return table, [Thrown(to, tag, secret, tuple(dice.drawn), lapsed=FAILED, failed=True)]
    return after, made


def forfeit_tag(planned: Planned[Any], table: Any) -> tuple[Any, list[Part]]:
    table, batches = play.forfeit(table, planned.move)
    return table, fact_parts(planned.tag, [*batches.items()], sealed=False)


def waiting(declared: Event) -> list[Planned[Any]]:
    """The tags that a declaration leaves for its result: those with a step, from the first that rolls."""
    declaration = declared.one(Declaration)
    assert declaration
    first = declaration.stakes[0].tag
    return [p for p in declared.all(Planned) if p.tag >= first and (p.move.rolls or p.move.step)]


def _padding(planned: Planned[Any], facts: int) -> list[Part]:
    return [Facts(GMS, planned.tag)] * (SEALED_FACT_PARTS - facts)
