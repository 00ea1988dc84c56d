"""What a member can do about initiative now."""

from collections.abc import Iterator
from functools import partial

from rules.freeform.initiative.absence import orders_of
from rules.freeform.initiative.finding import visible
from rules.freeform.names import mobs
from rules.freeform.state import Fight, Freeform
from rules.table.conflicts.offers import DAYS
from rules.table.menu import WHY, Menu
from rules.table.reader import typed
from rules.views import Ask, Offer


def offers(menu: Menu[Freeform]) -> Iterator[Offer]:
    fights = visible(menu.scene)
    if menu.gm and all(menu.scene.call.thread not in (0, fight.thread) for fight in fights):
        yield menu.offer("Initiative", "Call for initiative", "initiative")
        if menu.controlled:
            everyone = ", ".join(map(menu.name, menu.controlled))
            yield menu.offer("Initiative", "Roll initiative for everyone", f"initiative {everyone}")
    for fight in fights:
        for character in menu.controlled:
            yield from _taking_part(menu, fight, character)
        if menu.gm:
            yield from _rulings(menu, fight)


def _taking_part(menu: Menu[Freeform], fight: Fight, character: int) -> Iterator[Offer]:
    name, own, number = menu.state.name(character), character in menu.own, f"#{fight.id}"
    turn = partial(menu.act, character, f"{name}'s turn", thread=fight.thread, owed=own)
    other = partial(menu.act, character, f"{name} in initiative {number}", thread=fight.thread)
    if character in fight.called or character not in fight.everyone:
        owed, back = own and character in fight.called, any(character in s.characters for s in fight.left)
        yield other("Rejoin the order" if back else "Roll initiative", "initiative", owed=owed)
        if not back:
            yield other("Roll initiative with advantage", "initiative adv", owed=owed)
    if fight.acting[:1] == (character,):
        yield turn("End the turn", f"next {number}")
        for seat in fight.seats[fight.turn + 1 :]:
            label, after = (
                f"Wait until after {menu.state.name(seat.characters[0])}",
                menu.name(seat.characters[0]),
            )
            yield other(label, f"delay {number} after {after}")
    if character in fight.everyone and character not in fight.rolling:
        yield other("Leave the order", f"leave {number}")
    if character in fight.everyone and own and menu.state.characters[character].player:
        asks = (Ask("NAME", "Character", tuple(map(menu.name, fight.everyone))),) if menu.scene.asking else ()
        for verb, blank in (
            ("roll", "DICE"),
            ("damage", "NAME DICE"),
            ("heal", "NAME DICE"),
            ("spend", "WHAT"),
        ):
            yield other(f"Standing order: {verb}", f"order {number} {verb} {blank}", blank=blank, asks=asks)
    if character in fight.everyone and orders_of(menu.state, fight, character):
        yield other("Cancel the standing orders", f"order {number} cancel", button=True)


def _rulings(menu: Menu[Freeform], fight: Fight) -> Iterator[Offer]:
    number = f"#{fight.id}"
    offer = partial(menu.offer, f"Initiative {number}", thread=fight.thread)
    been = {*fight.everyone, *(seat.characters[0] for seat in fight.left)}
    npcs = {c.id: menu.scene.spell(c.name) for c in menu.state.active() if not c.player}
    for members, stem in mobs(npcs).items():
        if not been.issuperset(members):
            yield offer(
                "Roll once for a mob: " + menu.state.name(members[0]), f"initiative mob {typed(stem)}"
            )
    if fight.seats:
        yield offer("Skip this turn" if fight.round else "Start without the rest", f"skip {number}")
        yield offer("Give someone the turn", f"turn {number} NAME: {WHY}", blank=f"NAME: {WHY}")
        yield offer(
            "Move someone before another",
            f"place {number} NAME before NAME: {WHY}",
            blank=f"NAME before NAME: {WHY}",
        )
    yield offer(
        "Set someone's score", f"place {number} NAME at NUMBER: {WHY}", blank=f"NAME at NUMBER: {WHY}"
    )
    yield offer("Set a deadline", f"deadline {number} NUMBER days", blank="NUMBER", asks=(DAYS,))
    if fight.period:
        yield offer("Lift the deadline", f"deadline {number} off")
    yield offer("End the fight", f"end {number}")
