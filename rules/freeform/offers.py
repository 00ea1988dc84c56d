"""What a member can roll, spend and restore now."""

from collections.abc import Iterator
from functools import partial

from rules.freeform.counters import Counter, counters_of
from rules.freeform.initiative.entering import FOR_INITIATIVE
from rules.freeform.initiative.finding import fight_here
from rules.freeform.initiative.offers import turn_group, who
from rules.freeform.rolls import Roller
from rules.freeform.state import Fight, Freeform
from rules.freeform.template import ANY_REST, CHECK, COUNTER, NUMBER, ROLL, fields
from rules.scene import Tag
from rules.table.menu import WHY, Menu
from rules.table.reader import Reader, typed
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer

_AMOUNT = "AMOUNT"
_BLOW = Ask(_AMOUNT, "Amount", hint="A number, dice such as 1d8+3, or the name of a saved roll.")
_TARGET = Ask("NUMBER", "Target", optional=True, hint="The total that passes, such as 15.")
_BLOWS = "Damage and healing"


def offers(menu: Menu[Freeform]) -> Iterator[Offer]:
    """None of these is ever owed."""
    fight, call = fight_here(menu.scene), menu.scene.call
    for character in menu.controlled:
        voiced = character == call.speaker or menu.state.characters[character].player == call.member
        # A GM has dozens of characters, so only the one who speaks has a button for each roll.
        yield from _rolls(menu, character, fight) if voiced else [_roll_for(menu, character)]
        if voiced or not call.thread:
            yield from _counters(menu, character)
    if fight and fight.acting and fight.acting[0] in menu.own:
        yield from _attacks(menu, fight)
    if menu.own or menu.gm:
        yield from _blows(menu, fight)
    if menu.gm:
        yield from _gifts(menu)


def called_roll(menu: Menu[Freeform]) -> Offer | None:
    checks = [field.name for field in fields(menu.state.house, NUMBER) if field.style == CHECK]
    checks += [roll.name for roll in of_kind(menu.state.house, ROLL)]
    if not checks:
        return None
    blank, asks = "CHECK vs NUMBER", (Ask("CHECK", "Check", tuple(sorted(map(menu.typed, checks)))), _TARGET)
    return menu.offer("", "A check", f"roll {blank}", blank=blank, asks=asks)


def _roller(menu: Menu[Freeform], character: int) -> Roller:
    return Roller(Reader(menu.scene, Tag("roll")), character)


def _rolls(menu: Menu[Freeform], character: int, fight: Fight | None) -> Iterator[Offer]:
    roller, name = _roller(menu, character), menu.name(character)
    saved, whose = dict(roller.saved_rolls()), menu.spell(menu.state.name(character))
    for title, dice in sorted(roller.named()):
        tag = f"[roll {typed(title)} as {name}]"
        if not title or (fight and FOR_INITIATIVE.fullmatch(title)):
            continue
        if title not in saved:
            yield Offer(f"{whose}'s checks", title, tag, character)
        elif roller.can_roll(dice) and not (fight and fight.acting == (character,)):
            yield Offer(f"{whose}'s saved rolls", title, tag, character)


def _attacks(menu: Menu[Freeform], fight: Fight) -> Iterator[Offer]:
    """Saved rolls stand beside the button that ends the turn. A mob's ask which of it rolls."""
    first, group = fight.acting[0], menu.spell(turn_group(menu, fight))
    roller, blank = _roller(menu, first), "NAME" if fight.acting[1:] else ""
    actor, asks = blank or menu.name(first), (who(menu, fight.acting),) if blank else ()
    for title, dice in sorted(roller.saved_rolls()):
        if title and roller.can_roll(dice) and not FOR_INITIATIVE.fullmatch(title):
            yield Offer(group, title, f"[roll {typed(title)} as {actor}]", first, blank=blank, asks=asks)


def _roll_for(menu: Menu[Freeform], character: int) -> Offer:
    named = _roller(menu, character).named().values() if menu.scene.asking else ()
    asks, name = (
        (Ask("CHECK", "Check or saved roll", tuple(sorted(map(typed, named)))),),
        menu.state.name(character),
    )
    return menu.act(character, f"{name}'s checks", f"Roll for {name}", "roll CHECK", blank="CHECK", asks=asks)


def _counters(menu: Menu[Freeform], character: int) -> Iterator[Offer]:
    counters = [c for c in counters_of(menu.state, character) if menu.scene.sees(c.audience)]
    for counter in counters:
        yield from _counting(menu, counter)
    rest = partial(menu.act, character, f"{menu.state.name(character)}'s counters", button=True)
    if any(counter.most for counter in counters):
        yield rest("Take a long rest", "rest")
    if any(counter.most and counter.refilled_by == ANY_REST for counter in counters):
        yield rest("Take a short rest", "rest short")


def _counting(menu: Menu[Freeform], counter: Counter) -> Iterator[Offer]:
    holder, name, now = counter.holder, counter.name, counter.now(menu.state)
    group, what = f"{menu.state.name(holder)}'s counters", menu.typed(name)
    act = partial(menu.act, holder, group)
    if not what:
        return
    if now and counter.most:
        yield act(f"Spend 1 {name}", f"spend {what} 1", button=True)
    if now > bool(counter.most):
        yield act(f"Spend {'more ' * bool(counter.most)}{name}", f"spend {what} {_AMOUNT}", blank=_AMOUNT)
    if now != counter.most:
        label = f"{'Restore' if counter.most else 'Add'} {name}"
        yield act(label, f"restore {what} {_AMOUNT}", blank=_AMOUNT, button=True)
    if now or counter.most:
        blank = "NUMBER" if holder in menu.own else f"NUMBER: {WHY}"
        tag = f"set {menu.name(holder)} {what} to {blank}"
        yield menu.offer(group, f"Set {name}", tag, character=holder, blank=blank, button=True)


def _blows(menu: Menu[Freeform], fight: Fight | None) -> Iterator[Offer]:
    """At those in this thread's fight, or else at anyone."""
    targets = (fight and fight.everyone) or tuple(character.id for character in menu.state.active())
    if not fields(menu.state.house, COUNTER):
        sees = menu.scene.sees
        targets = tuple(t for t in targets if any(sees(c.audience) for c in counters_of(menu.state, t)))
    my_turn = fight and not set(fight.acting).isdisjoint(menu.own)
    group, blank = turn_group(menu, fight) if fight and my_turn else _BLOWS, f"NAME for {_AMOUNT}"
    for verb in ("damage", "heal") if targets else ():
        yield menu.offer(
            group, verb.capitalize(), f"{verb} {blank}", blank=blank, asks=(who(menu, targets, ", "), _BLOW)
        )


def _gifts(menu: Menu[Freeform]) -> Iterator[Offer]:
    players = [character.id for character in menu.state.active() if character.player]
    counters = tuple(menu.typed(field.name) for field in fields(menu.state.house, COUNTER))
    offer, what = partial(menu.offer, "The party"), Ask("WHAT", "Of what", counters)
    if players and counters:
        asks, blank = (who(menu, players, ", "), Ask("NUMBER", "How many"), what), "NAME for NUMBER WHAT"
        yield offer("Award", f"award {blank}", blank=blank, asks=asks)
        yield offer("Take away", f"take {blank}: {WHY}", blank=f"{blank}: {WHY}", asks=asks)
    if players:
        yield offer("A long rest for all", "rest party")
        yield offer("A short rest for all", "rest short party")
