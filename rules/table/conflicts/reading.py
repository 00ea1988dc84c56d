"""The parts of a tag that say which conflict, who acts in it, and who is on which side."""

from collections.abc import Callable
from typing import Any

from rules.refusal import Refused
from rules.table.authority import plays
from rules.table.conflicts.conflict import Conflict, Participant
from rules.table.conflicts.naming import noun, numbered
from rules.table.reader import Reader
from rules.table.sheets.traits import Traits


def visible(reader: Reader[Any]) -> list[Conflict]:
    return [c for c in reader.state.conflicts.values() if not c.ending and reader.scene.sees(c.audience)]


def read_conflict(reader: Reader[Any], *fits: Callable[[Conflict], object]) -> Conflict:
    """The conflict that the tag names as `#3`. Failing that, the only one left by `fits`, then by thread."""
    return choose_conflict(reader, reader.trailing_reference(), *fits)


def read_turn(reader: Reader[Any], *fits: Callable[[Conflict], object]) -> tuple[Conflict, int]:
    """The conflict and the actor of an action. Call it first."""
    named = reader.named_actor()
    number = reader.trailing_reference()
    among = [conflict for conflict in visible(reader) if number in (None, conflict.id)]
    if not among:
        choose_conflict(reader, number)
    awaited = {character for conflict in among for character in conflict.awaited}
    present = {one.character for conflict in among for one in conflict.present}
    own = {c.id for c in reader.state.active() if plays(reader.scene.call, c)}
    actor = named or reader.actor(lambda character: character.id in (awaited & own or present))
    if number is None and actor not in present:
        raise Refused(f"{reader.cast()[actor]} isn't in a {noun(reader.state)}.")
    return choose_conflict(reader, number, lambda c: c.participant(actor), lambda c: not c.over, *fits), actor


def choose_conflict(reader: Reader[Any], number: int | None, *fits: Callable[[Conflict], object]) -> Conflict:
    found = [conflict for conflict in visible(reader) if number in (None, conflict.id)]
    if not found:
        missing = noun(reader.state) if number is None else numbered(reader.state, number)
        raise Refused(f"No {missing} is going on.")
    # Whose turn it is never decides, so a tag that is typed twice can't land in another fight.
    for fit in fits:
        found = [conflict for conflict in found if fit(conflict)] or found
    found = [conflict for conflict in found if conflict.thread == reader.scene.call.thread] or found
    if len(found) > 1:
        head, colon, label = reader.tag.text.partition(":")
        begun = f"{reader.tag.verb} {head.strip()}".strip()
        raise Refused(
            f"Say which {noun(reader.state)}.", *(f"[{begun} #{c.id}{colon}{label}]" for c in found[:4])
        )
    return found[0]


def read_sides(
    reader: Reader[Any], extras: Callable[[int], Traits] = lambda _: ()
) -> tuple[Participant, ...]:
    """`Mara, Tobin vs Goblin 1 and Goblin 2`. `extras` reads what may follow each character's name."""
    participants, side = [], 1
    while True:
        character = reader.character()
        participants.append(Participant(character, side, extras(character)))
        if reader.take("vs .", "vs", "versus", "against"):
            side += 1
        elif not reader.take(", and", ",", "and", "&"):
            break
    if side == 1:
        reader.refuse("“vs” and another side")
    return tuple(participants)
