"""One receipt for a page of rolls, with what a browser needs to check all that they show."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from events.game.protocol import Declaration
from events.game.reader import Reader
from events.log.event import Event
from events.log.parts import Facts, Part, Planned, Segment, Text, Thrown, position_of
from events.reading.pending import declaration_of
from events.reading.receipts import Receipt, course_of, receipt
from events.store.log import read_event
from events.view import GameView
from rules.audience import TABLE
from rules.freeform.actions.facts import StrikeDecided, StrikesKept
from rules.moves import Fact
from rules.table.rolls.correcting import ThrowMissing
from rules.table.rolls.facts import AttemptScored

LARGEST_RECEIPT = 20_000_000
"""In bytes. A hundred rolls from as many posts can bring ten million dice with them."""


class RollReceipts(Struct, frozen=True):
    receipt: Receipt
    """It leaves out the posts' prose. It also has the events that hold the rolls' names and labels."""
    courses: list[list[int]]
    """For each declaration, the positions of its events. It includes those whose dice a roll keeps."""
    secret: list[int]
    """The declarations that have dice which the whole table may not see."""


def roll_receipts(
    view: GameView, numbers: Iterable[int], since: int = 0, rescored: Iterable[int] = ()
) -> RollReceipts:
    """Passes over a number that no roll has, and an event that rescores nothing for this reader."""
    courses: dict[int, list[int]] = {}
    wanted, secret, onlooker = list(numbers), set(), Reader.onlooker(view.state)
    covered: set[int] = set()
    named = {position for position in rescored if _rescores(view, position)}
    for number in wanted:
        if number in covered or not 1 <= number <= view.state.game.rolls:
            continue
        declared = read_event(view.con, view.head, declaration_of(view, number))
        course = courses[declared.position] = course_of(view, declared)
        for stake in declared.all(Declaration)[0].stakes:
            covered.update(range(stake.number, stake.number + stake.numbers))
        plans = [each for each in declared.all(Planned) if view.reader.sees(each.dice_to)]
        wanted += [number for plan in plans for number in _kept_from(plan)]
        named.update(position_of(text) for text in _texts(view, plans, declared, course) if text)
        if not all(onlooker.sees(plan.dice_to) for plan in plans):
            secret.add(declared.position)
    positions = sorted(named.union(*courses.values()))
    return RollReceipts(
        receipt(view, positions, since, _bears_on_dice, LARGEST_RECEIPT),
        list(courses.values()),
        sorted(secret),
    )


def _rescores(view: GameView, position: int) -> bool:
    parts = read_event(view.con, view.head, position).all(Facts) if position < view.head.tree.size else ()
    return any(_is_rescore(fact) for part in parts if view.reader.sees(part.to) for fact in part.facts)


def _is_rescore(fact: Fact) -> bool:
    return isinstance(fact, AttemptScored) and bool(fact.how)


def _kept_from(plan: Planned) -> list[int]:
    """The numbers of the rolls whose dice it keeps."""
    if isinstance(plan.step, ThrowMissing):
        return [plan.step.number, *(each.number for each in plan.step.corrected.amendments)]
    return [number for each in plan.outlines if each.scoring for number in each.scoring.earlier]


def _texts(view: GameView, plans: list[Planned], declared: Event, course: list[int]) -> Iterator[int]:
    """The ids of the names and labels that the reader is shown on these rolls."""
    for plan in plans:
        if plan.actor in view.state.table.characters:
            yield view.state.table.characters[plan.actor].name
        yield from (each.label for each in plan.outlines)
    if any(plan.outdated for plan in plans):
        thrown = read_event(view.con, view.head, course[-1]).all(Thrown)
        yield from (roll.label for each in thrown if view.reader.sees(each.to) for roll in each.rolls)


def _bears_on_dice(part: Part) -> bool:
    """The table's facts say which name is whose, and a strike's say whether it hit."""
    if isinstance(part, Facts):
        return part.to == TABLE or any(
            isinstance(fact, StrikesKept | StrikeDecided) or _is_rescore(fact) for fact in part.facts
        )
    return not isinstance(part, Text | Segment)
