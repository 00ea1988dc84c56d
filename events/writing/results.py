"""What a declaration comes to once its dice are known. Opening a roll and auditing it both call this."""

import logging
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from msgspec import json

from events.game.codec import Codec
from events.game.protocol import Declaration
from events.game.replay import replay
from events.game.state import State
from events.log.event import Event
from events.log.parts import Part, Planned, Thrown
from events.log.stream import Stream
from events.writing.planning import fact_parts
from rules import play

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
        sealed = stake is None or stake.sealed
        try:
            after, outcome, batches = play.resolve(table, planned.move, dice)
            thrown = Thrown(
                planned.dice_to, planned.tag, secret, tuple(dice.drawn), outcome.rolls, outcome.lapsed
            )
            made = [thrown, *fact_parts(planned.tag, [*batches.items()], sealed=sealed)]
            # A trial run, so that the log never takes a part that it can't replay.
            replay(
                State(0, codec.start.game, table),
                declared._replace(parts=[codec.part(json.encode(p)) for p in made]),
            )
            table = after
        except Exception:
            logger.exception("The rules failed on tag %d of event %d.", planned.tag, declared.position)
            thrown = Thrown(
                planned.dice_to, planned.tag, secret, tuple(dice.drawn), lapsed=FAILED, failed=True
            )
            made = [thrown, *fact_parts(planned.tag, [], sealed=sealed)]
        parts += made
    return parts


def void_parts(table: Any, declared: Event) -> list[Part]:
    parts: list[Part] = []
    for planned in waiting(declared):
        table, batches = play.forfeit(table, planned.move)
        parts += fact_parts(planned.tag, [*batches.items()], sealed=True)
    return parts


def waiting(declared: Event) -> list[Planned[Any]]:
    """The tags that a declaration leaves for its result: those with a step, from the first that rolls."""
    later = dropwhile(lambda planned: not planned.move.rolls, declared.all(Planned))
    return [planned for planned in later if planned.move.rolls or planned.move.step]
