"""What a member can spend, restore and deal now."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.freeform.counters.counter import Counter, counters_seen, health
from rules.freeform.counters.spending import BLOWS
from rules.freeform.initiative.order import initiative_here
from rules.freeform.presets.preset import has_preset, preset_of
from rules.freeform.sheets.template import ANY_REST, COUNTER, fields
from rules.offer import NUMBER, WHY, Ask, Offer
from rules.table.sheets.state import house
from rules.table.tags.menu import Menu
from rules.texts import Phrase

_AMOUNT = Ask("AMOUNT", "Amount", hint="A number, dice such as 1d8+3, or the name of a saved roll.")
BLOW_GROUP = "Damage and healing"


def counter_offers(menu: Menu) -> Iterator[Offer]:
    if menu.owed_only:
        return
    for character in menu.wanted(menu.controlled):
        if menu.voices(character) or not menu.scene.sender.thread:
            yield from _own_counters(menu, character)
    if not initiative_here(menu.scene):
        yield from blow_offers(menu, BLOW_GROUP, menu.known())
    if menu.gm:
        yield from _gifts(menu)


def _own_counters(menu: Menu, character: int) -> Iterator[Offer]:
    counters, group = counters_seen(menu.scene, character), f"{menu.table.name(character)}'s counters"
    act = partial(menu.act, character, group)
    for counter in counters:
        name, now, what = counter.field.name, counter.now(menu.table), menu.typed(counter.field.name)
        if counter.counts_up:
            yield from _marks(menu, counter, act)
            continue
        if _is_unused(counter):
            continue
        if now and counter.most:
            yield act(f"Spend 1 {name}", "spend", what, "1", button=True, does="Takes it off the counter.")
        if now > bool(counter.most):
            yield act(
                f"Spend {'more ' * bool(counter.most)}{name}",
                "spend",
                what,
                _AMOUNT,
                does="Takes it off the counter.",
            )
        if now != counter.most:
            yield act(
                f"{'Restore' if counter.most else 'Add'} {name}",
                "restore",
                what,
                NUMBER.but(hint=""),
                button=True,
                does="Adds to the counter.",
            )
        if now or counter.most:
            words, why = (
                (menu.name(character), what, "to", NUMBER.but(hint="")),
                None if character in menu.own else WHY,
            )
            yield menu.offer(
                group,
                f"Set {name}",
                "set",
                *words,
                note=why,
                character=character,
                button=True,
                does="Puts the counter at a number that you give.",
            )
    if any(counter.most for counter in counters):
        yield act(
            "Take a long rest",
            "rest",
            button=True,
            does="Refills the counters that come back with that rest.",
        )
    if any(counter.most and counter.field.style == ANY_REST for counter in counters):
        yield act(
            "Take a short rest",
            "rest",
            "short",
            button=True,
            does="Refills the counters that come back with that rest.",
        )


def _marks(menu: Menu, counter: Counter, act: Callable[..., Offer]) -> Iterator[Offer]:
    name, what = counter.field.name, menu.typed(counter.field.name)
    if counter.left(menu.table):
        yield act(f"Mark 1 {name}", "mark", what, "1", button=True, does="Fills boxes on the track.")
        yield act(f"Mark more {name}", "mark", what, _AMOUNT, does="Fills boxes on the track.")
    if counter.now(menu.table):
        yield act(f"Clear {name}", "clear", what, _AMOUNT, does="Empties boxes on the track.")


def blow_offers(menu: Menu, group: Phrase, targets: Sequence[int], *dealer: str | Ask) -> Iterator[Offer]:
    """`dealer` ends the tag, and says who rolls."""
    if has_preset(menu.table) and not preset_of(menu.table).health:
        return
    if not fields(house(menu.table), COUNTER):
        targets = [target for target in targets if health(menu.scene, target)]
    for verb in BLOWS if targets and (menu.own or menu.gm) else ():
        yield menu.offer(
            group,
            verb.capitalize(),
            verb,
            menu.who("Who", targets, ", "),
            "for",
            _AMOUNT,
            *dealer,
            does="Changes someone's health by a number or a roll.",
        )


def _is_unused(counter: Counter) -> bool:
    """As spell slots are by someone who has none."""
    return counter.rule.refill != "never" and not (counter.most or counter.rule.tally)


def _gifts(menu: Menu) -> Iterator[Offer]:
    players = [character.id for character in menu.table.active() if character.player]
    offer, many = partial(menu.offer, "The party"), Ask("NUMBER", "How many")
    held = [(each, each.now(menu.table)) for player in players for each in counters_seen(menu.scene, player)]
    for field in fields(house(menu.table), COUNTER):
        what = menu.typed(field.name)
        if short := [
            each.holder
            for each, now in held
            if each.field == field and now != each.most and not _is_unused(each)
        ]:
            yield offer(
                f"Award {field.name}",
                "award",
                menu.who("Who", short, ", "),
                "for",
                many,
                what,
                does="Adds to the counter of each character that you pick.",
            )
        if have := [each.holder for each, now in held if each.field == field and now]:
            yield offer(
                f"Take {field.name}",
                "take",
                menu.who("Who", have, ", "),
                "for",
                many,
                what,
                note=WHY,
                does="Takes from the counter of each character that you pick.",
            )
    if players:
        yield offer(
            "A long rest for all",
            "rest",
            "party",
            does="Refills what that rest brings back, for the whole party.",
        )
        yield offer(
            "A short rest for all",
            "rest",
            "short party",
            does="Refills what that rest brings back, for the whole party.",
        )
