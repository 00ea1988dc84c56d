"""What a member can roll, spend and restore now."""

from collections.abc import Iterator
from functools import partial

from rules.freeform.counters import Counter, counters_of
from rules.freeform.initiative.finding import visible
from rules.freeform.rolls import Roller
from rules.freeform.state import Freeform
from rules.freeform.template import ANY_REST, COUNTER, fields
from rules.scene import Tag
from rules.table.menu import WHY, Menu
from rules.table.reader import Reader, typed
from rules.views import Offer

_AMOUNT = "AMOUNT"


def offers(menu: Menu[Freeform]) -> Iterator[Offer]:
    for character in menu.controlled:
        counters = [c for c in counters_of(menu.state, character) if menu.scene.sees(c.audience)]
        yield from _rolls(menu, character)
        for counter in counters:
            yield from _counting(menu, counter)
        rest = partial(menu.act, character, f"{menu.state.name(character)}'s counters", button=True)
        if any(counter.most for counter in counters):
            yield rest("Take a long rest", "rest")
        if any(counter.most and counter.refilled_by == ANY_REST for counter in counters):
            yield rest("Take a short rest", "rest short")
    if menu.own or menu.gm:
        yield from _blows(menu)
    if menu.gm and any(character.player for character in menu.state.active()):
        yield menu.offer("Damage and healing", "Give the party a long rest", "rest party")


def _rolls(menu: Menu[Freeform], character: int) -> Iterator[Offer]:
    roller, name = Roller(Reader(menu.scene, Tag("roll")), character), menu.name(character)
    saved, whose = dict(roller.saved_rolls()), menu.spell(menu.state.name(character))
    here = [fight for fight in visible(menu.scene) if fight.thread == menu.scene.call.thread]
    # On a character's turn, their attacks stand beside the button that ends it.
    saved_group = "turn" if any(character in fight.acting for fight in here) else "saved rolls"
    for title, dice in sorted(roller.named()):
        if title and (title not in saved or roller.can_roll(dice)):
            group = f"{whose}'s {saved_group if title in saved else 'checks'}"
            yield Offer(group, title, f"[roll {typed(title)} as {name}]", character)


def _counting(menu: Menu[Freeform], counter: Counter) -> Iterator[Offer]:
    holder, name, now = counter.holder, counter.name, counter.now(menu.state)
    act, what = partial(menu.act, holder, f"{menu.state.name(holder)}'s counters"), menu.typed(name)
    if not what:
        return
    if now:
        yield act(f"Spend 1 {name}", f"spend {what} 1", button=True)
    if now > 1:
        yield act(f"Spend more {name}", f"spend {what} {_AMOUNT}", blank=_AMOUNT)
    if now != counter.most:
        yield act(
            f"{'Restore' if counter.most else 'Add'} {name}",
            f"restore {what} {_AMOUNT}",
            blank=_AMOUNT,
            button=True,
        )
    blank = "NUMBER" if holder in menu.own else f"NUMBER: {WHY}"
    tag = f"set {menu.name(holder)} {what} to {blank}"
    yield menu.offer(
        f"{menu.state.name(holder)}'s counters",
        f"Set {name}",
        tag,
        character=holder,
        blank=blank,
        button=True,
    )


def _blows(menu: Menu[Freeform]) -> Iterator[Offer]:
    """Those in this thread's fight, or else everyone."""
    here = [one for f in visible(menu.scene) if f.thread == menu.scene.call.thread for one in f.everyone]
    for target in here or [character.id for character in menu.state.active()]:
        known = fields(menu.state.house, COUNTER) or any(
            menu.scene.sees(counter.audience) for counter in counters_of(menu.state, target)
        )
        for verb in ("damage", "heal") if known else ():
            label, tag = (
                f"{verb.capitalize()} {menu.state.name(target)}",
                f"{verb} {menu.name(target)} {_AMOUNT}",
            )
            yield menu.offer("Damage and healing", label, tag, blank=_AMOUNT)
