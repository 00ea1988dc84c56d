"""What a member can do in conflicts now, whatever the system."""

from collections.abc import Iterator
from typing import Any

from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.ending import speaks_for_winner
from rules.table.conflicts.joining import Flee, Join
from rules.table.conflicts.naming import noun
from rules.table.conflicts.orders import orders_of
from rules.table.menu import WHY, Menu
from rules.table.rulebook import book_of
from rules.views import Ask, Offer

_WHAT = "WHAT HAPPENS"
DAYS = Ask("NUMBER", "Days to wait", hint="After that long, standing orders are carried out.")


def offers(menu: Menu[Any]) -> Iterator[Offer]:
    for conflict in menu.conflicts:
        if conflict.standing.consequence:
            yield from _consequence(menu, conflict)
        if menu.gm and not conflict.over:
            yield from _rulings(menu, conflict)
        for character in menu.controlled if conflict.running else ():
            participant = conflict.participant(character)
            if participant is None and not menu.scene.owed_only:
                yield from _joining(menu, conflict, character)
            elif participant and not participant.left:
                yield from _taking_part(menu, conflict, character, participant.target)


def _consequence(menu: Menu[Any], conflict: Conflict) -> Iterator[Offer]:
    stated, winner = bool(conflict.consequence), speaks_for_winner(menu.state, menu.scene.call, conflict)
    if winner and not menu.gm:
        yield menu.within(
            conflict, "State the consequence", "consequence", _WHAT, blank=_WHAT, owed=not stated
        )
    if menu.gm and stated:
        yield menu.within(conflict, "Confirm the consequence", "confirm", owed=True, button=True)
        yield menu.within(conflict, "Ask for another consequence", "reject", WHY, blank=WHY, owed=True)
    if menu.gm:
        yield menu.within(
            conflict, "Decide the consequence", "confirm", _WHAT, blank=_WHAT, owed=stated or winner
        )


def _rulings(menu: Menu[Any], conflict: Conflict) -> Iterator[Offer]:
    yield menu.within(conflict, f"End the {noun(menu.state)}", "end", WHY, blank=WHY)
    if conflict.running:
        yield menu.within(conflict, "Set a deadline", "deadline NUMBER days", blank="NUMBER", asks=(DAYS,))
    if conflict.running and conflict.period:
        yield menu.within(conflict, "Lift the deadline", "deadline off")
    for track in conflict.standing.tracks:
        label = f"Set {menu.state.name(track.character)}'s {track.name}"
        tag, blank = (
            f"set #{conflict.id} {menu.name(track.character)} {menu.typed(track.name)} to",
            f"NUMBER: {WHY}",
        )
        yield menu.offer(menu.heading(conflict), label, f"{tag} {blank}", blank=blank, thread=conflict.thread)


def _joining(menu: Menu[Any], conflict: Conflict, character: int) -> Iterator[Offer]:
    for ally in {one.side: one.character for one in reversed(conflict.present)}.values():
        if menu.allows(Join(conflict.id, character, ally)):
            label = f"Join {menu.state.name(ally)}'s side"
            yield menu.turn(conflict, character, label, f"join {menu.name(ally)}")
    if menu.allows(Join(conflict.id, character)):
        yield menu.turn(conflict, character, "Join against everyone", "join alone")


def _taking_part(menu: Menu[Any], conflict: Conflict, character: int, target: int) -> Iterator[Offer]:
    book, opponents = book_of(menu.state), conflict.opponents(character)
    if book.may_join(conflict):
        if character in conflict.awaited and menu.allows(Flee(conflict.id, character)):
            yield menu.turn(conflict, character, "Flee", "flee")
        for other in opponents if len(opponents) > 1 else ():
            if other != target:
                label = f"Make {menu.state.name(other)} the target"
                yield menu.turn(conflict, character, label, f"target {menu.name(other)}", owed=False)
    if character in menu.own:
        yield _standing_order(menu, conflict, character)
    if orders_of(menu.state, conflict.id, character):
        yield menu.turn(
            conflict, character, "Cancel the standing order", "order cancel", owed=False, button=True
        )


def _standing_order(menu: Menu[Any], conflict: Conflict, character: int) -> Offer:
    own = book_of(menu.state).order_blank(menu, conflict, character)
    blank, asks = own or ("ACTION", (_action(menu, conflict, character),))
    if track := next((each for each in conflict.standing.tracks if each.character == character), None):
        blank += " until NUMBER"
        asks += (Ask("NUMBER", f"{menu.spell(track.name)} at which to stop", optional=True),)
    label = "Leave a standing order"
    return menu.turn(conflict, character, label, f"order {blank}", blank=blank, asks=asks, owed=False)


def _action(menu: Menu[Any], conflict: Conflict, character: int) -> Ask:
    verbs, opponents = book_of(menu.state).order_verbs, conflict.opponents(character)
    if "attack" not in verbs or not menu.scene.asking:
        return Ask(
            "ACTION", "If you are away", hint="A tag without its brackets, such as the one you would roll."
        )
    aimed = [f"attack {menu.name(other)}" for other in opponents] if len(opponents) > 1 else ["attack"]
    return Ask("ACTION", "If you are away", (*aimed, *({"parry"} & set(verbs)), "flee"))
