"""Checks the commands of a post or an action, as `events.writing.planning` planned them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from events.audit.decisions import Decisions
from events.audit.findings import Wrong
from events.game.protocol import Declaration, Stake
from events.game.state import Game
from events.log.event import Event
from events.log.parts import Facts, Part, Planned, Posted
from rules import play
from rules.audience import Audience
from rules.dice.scripted import Scripted

Tags = dict[int, list[Part]]
"""An event's plans, dice and facts, by tag."""


def by_tag(event: Event, indexes: tuple[int, ...]) -> Tags:
    tags: Tags = {}
    last = 0
    for index in indexes:
        part: Any = event.parts[index]
        if part.tag < last:
            raise Wrong(event.position, "its tags are out of order.")
        last = part.tag
        if type(part) is not Facts or part.facts:
            tags.setdefault(last, []).append(part)
    return tags


def check_plans(
    decisions: Decisions,
    game: Game,
    public: Callable[[Audience], bool],
    event: Event,
    tags: Tags,
    hidden: bool,
) -> None:
    position, first = event.position, event.parts[0]
    stakes = {stake.tag: stake for stake in first.stakes} if type(first) is Declaration else {}
    posted = event.one(Posted)
    if not hidden:
        if type(posted) is Posted:
            expected = [slot.tag for slot in posted.slots if slot.event == position]
        else:
            expected = [*tags][:1]
        if expected != [*tags] or not stakes.keys() <= tags.keys():
            raise Wrong(position, "its plans aren't those of its tags.")
    for tag, logged in tags.items():
        planned = logged[0]
        if type(planned) is not Planned:
            if not hidden:
                raise Wrong(position, "it has facts that no command led to.")
            decisions.accept(position, logged)
            continue
        call, stake = planned.move.call, stakes.get(tag)
        seat = game.members.get(call.member)
        if seat is None or seat.role != ("gm" if call.gm else "player"):
            raise Wrong(position, "its command is given in a role that its member didn't have.")
        if type(posted) is Posted and (call.member, call.post) != (posted.member, posted.post):
            raise Wrong(position, "its command belongs to another post.")
        if bool(planned.move.rolls) != bool(stake) or (stake and stake.number != call.number):
            raise Wrong(position, "its roll numbers aren't those of its plans.")
        at_once = not stakes or tag < next(iter(stakes))
        decide = partial(_plan, planned, stake, at_once, public)
        sure = not decisions.partial or not call.thread or call.thread in game.threads
        decisions.judge(position, logged, decide, hidden=hidden, sure=sure)


def _plan(
    planned: Planned[Any], stake: Stake | None, at_once: bool, public: Callable[[Audience], bool], table: Any
) -> tuple[Any, list[Part]]:
    table, declared = play.declare(table, planned.move.call, planned.move.command, public)
    if stake and (stake.numbers, stake.sealed) != (declared.numbers, declared.sealed):
        raise ValueError("the stake isn't the plan's")
    parts: list[Part] = [Planned(declared.move_audience, planned.tag, declared.move, declared.dice_audience)]
    batches = [*declared.upfront.items()]
    if at_once:
        table, _, settled = play.resolve(table, declared.move, Scripted(()))
        batches += settled.items()
    for to, facts in batches:
        parts.append(Facts(to, planned.tag, tuple(facts)))
    return table, parts
