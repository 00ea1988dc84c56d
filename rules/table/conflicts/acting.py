"""Opening a conflict, and taking a turn in one."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from rules.audience import Audience, both, either, key
from rules.decision import Decision
from rules.moves import Fact, Plan, Source
from rules.refusal import Moot, Refused
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting, in_play, stands_in
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.facts import Acted, ConflictOpened
from rules.table.conflicts.settling import seal_for
from rules.table.conflicts.state import held_conflicts, live_conflict, noun, numbered
from rules.table.conflicts.untargeted import Untargeted
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.throwing import declare_attempt
from rules.table.turns.wait import free_card
from rules.wording import listed

MOST_PARTICIPANTS = 60
MOST_CONFLICTS = 100
"""Past this only a GM opens one, so that no player can grow the game's state without end."""


def open_conflict(decision: Decision, asked: Conflict) -> Conflict:
    """Opens `asked` in the sender's thread, for the tag's audience. Its id is from `next_card`."""
    table, sender = decision.table, decision.sender
    if not sender.gm and sum(not each.over for each in held_conflicts(table)) >= MOST_CONFLICTS:
        raise Refused(f"This game has {MOST_CONFLICTS} {noun(table)}s going on. A GM can end some.")
    characters = [one.character for one in asked.participants]
    for character in characters:
        in_play(table, character)
        if characters.count(character) > 1:
            raise Refused(f"{table.name(character)} is named twice. A character is on one side only.")
    if len(characters) > MOST_PARTICIPANTS:
        raise Refused(f"A {noun(table)} can hold {MOST_PARTICIPANTS} characters at most.")
    appear(decision, sender.audience, *characters)
    conflict = replace(asked, id=free_card(table, asked.id), thread=sender.thread, audience=sender.audience)
    admit = partial(conflict.terms.admit, decision, conflict)
    admitted = tuple(
        replace(one, entrance=admit(one.character, one.entrance)) for one in conflict.participants
    )
    conflict = replace(conflict, participants=admitted)
    standing = conflict.terms.judge(table, conflict)
    conflict = replace(conflict, standing=standing, seal=seal_for(table, conflict, 1, standing))
    decision.add(conflict.audience, ConflictOpened(conflict))
    return conflict


def opens_as_asked(fact: Fact, asked: Conflict) -> bool:
    """False only for the opening of some other conflict than `asked`."""

    def outline(conflict: Conflict) -> object:
        sides = [(one.character, one.side) for one in conflict.participants]
        return conflict.id, conflict.terms, conflict.title, sides

    return not isinstance(fact, ConflictOpened) or outline(fact.conflict) == outline(asked)


def owed_in(decision: Decision, number: int, character: int) -> Conflict:
    """The conflict, if the sender may take `character`'s turn in it now."""
    table, name = decision.table, decision.table.name(character)
    acting(decision, character)
    conflict = live_conflict(table, number)
    if character in conflict.awaited:
        return conflict
    if conflict.running and character in conflict.acted:
        waiting = listed(map(table.name, conflict.awaited)) or "the dice"
        raise Moot(f"{name} has already acted, and the {noun(table)} is waiting for {waiting}.")
    if not conflict.has(character):
        raise Moot(f"{name} isn't in {numbered(table, number)}.")
    raise Moot(f"{name} has no action to take now. {conflict.terms.status(table, conflict)}".strip())


def act(decision: Decision, conflict: Conflict, attempt: Attempt, sources: Iterable[Source] = ()) -> Plan:
    """Ends the plan of a turn, after `owed_in`. What it is, and its dice, are sealed from the other sides."""
    who = attempt.character
    by: Literal["", "order", "gm"] = (
        "order" if decision.sender.overdue else "gm" if stands_in(decision, who) else ""
    )
    decision.add(conflict.audience, Acted(conflict.id, who, by))
    attempt = replace(attempt, conflict=conflict.id, exchange=conflict.exchange)
    return declare_attempt(decision, attempt, sources, _sealed_for(decision.table, conflict, who))


def _sealed_for(table: Table, conflict: Conflict, character: int) -> Audience:
    """Until the exchange settles, an action is for its own side, less anyone who also plays against it."""
    if not conflict.seal:
        return conflict.audience
    side = conflict.side_of(character)
    against = players_against(table, conflict, side)
    allies = (c for c in conflict.side(side) if c == character or table.characters[c].player not in against)
    return both(conflict.audience, either(key("seal", conflict.seal), *(key("character", c) for c in allies)))


def players_against(table: Table, conflict: Conflict, side: int) -> set[int]:
    """The members who have, or had, a character on another side."""
    return {table.characters[one.character].player for one in conflict.participants if one.side != side} - {0}


def aim(
    decision: Decision,
    conflict: Conflict,
    character: int,
    named: int,
    targets: Sequence[int],
    *,
    after_vs: bool = False,
) -> int:
    """The target among `targets`: the one named, else the one set with `[target]`, else the only one.

    A standing order never goes unused for want of a target. It takes the first who is left.
    """
    table, participant, ordered = decision.table, conflict.participant(character), decision.sender.overdue
    kept = participant.target if participant and participant.target in targets else 0
    named = 0 if ordered and named not in targets else named
    target = named or kept or (targets[0] if len(targets) == 1 or (ordered and targets) else 0)
    if target not in targets:
        foes = [table.name(other) for other in targets[:4]]
        raise Untargeted(table.name(named) if named else "", foes, after_vs=after_vs)
    return target
