"""What a member can do about initiative now."""

from collections.abc import Iterator
from functools import partial

from rules.freeform.conditions.state import wound_of
from rules.freeform.counters.offers import BLOW_GROUP, blow_offers
from rules.freeform.initiative.blocks import SIDES
from rules.freeform.initiative.entering import initiative_dice
from rules.freeform.initiative.order import FOR_INITIATIVE, Initiative, initiative_here, running_orders
from rules.freeform.presets.preset import has_preset
from rules.freeform.rolls.roller import Roller
from rules.offer import WHY, Ask, Offer
from rules.table.house.switches import in_force
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.texts import Phrase
from rules.wording import counted


def initiative_offers(menu: Menu) -> Iterator[Offer]:
    here = initiative_here(menu.scene)
    if here and not menu.owed_only:
        yield from _attacks(menu, here)
    for fight in (each for each in running_orders(menu.table) if menu.scene.sees(each.audience)):
        for character in menu.controlled:
            yield from _taking_part(menu, fight, character)
        if _own_seats(menu, fight)[1:]:
            yield menu.offer(
                "All your turns",
                "End them all",
                "next",
                "all",
                card=fight.id,
                thread=fight.thread,
                owed=True,
                does="Ends the turn of everyone you play, at once.",
            )
        if menu.gm and _is_won(menu, fight):
            yield _ending(menu, fight, "Every foe is down", owed=True)
        if menu.gm and not menu.owed_only:
            yield from _rulings(menu, fight)
    if menu.gm and not here:
        yield menu.offer(
            "Initiative",
            "Call for initiative",
            "initiative",
            does="Starts a fight, and asks the players to roll for their places.",
        )
        if menu.controlled:
            yield menu.offer(
                "Initiative",
                "Roll initiative for",
                "initiative",
                _newcomers(menu, menu.controlled),
                does="Rolls now for those you pick, and starts a fight.",
            )


def _own_seats(menu: Menu, fight: Initiative) -> list[tuple[int, ...]]:
    return [seat for seat in fight.seats_up if menu.answers_for(seat[0], fight.audience)]


def turn_group(menu: Menu, seat: tuple[int, ...]) -> Phrase:
    first = menu.table.name(seat[0])
    return f"The turn of {first} and {counted(len(seat) - 1, 'other')}" if seat[1:] else f"{first}'s turn"


def _attacks(menu: Menu, fight: Initiative) -> Iterator[Offer]:
    """Saved rolls and blows stand beside the button that ends the turn. A mob's ask which of it rolls."""
    seats = _own_seats(menu, fight)
    if not seats or has_preset(menu.table):
        yield from blow_offers(menu, BLOW_GROUP, fight.everyone or menu.known())
    for seat in seats:
        yield from _attacks_of(menu, fight, seat)


def _attacks_of(menu: Menu, fight: Initiative, up: tuple[int, ...]) -> Iterator[Offer]:
    group, roller = turn_group(menu, up), Roller.of(menu.scene, up[0])
    actor = menu.who("Who rolls", up).but(word="ROLLER", form="as {}") if up[1:] else f"as {menu.name(up[0])}"
    for title, dice in sorted(roller.saved_rolls()):
        if roller.can_roll(dice) and not FOR_INITIATIVE.fullmatch(title):
            yield Offer(
                menu.scene.phrase(group),
                title,
                "roll",
                (typed(title), actor),
                character=up[0],
                usual=not has_preset(menu.table),
                does="Makes this saved roll. The turn goes on until you end it.",
            )
    if not has_preset(menu.table):
        yield from blow_offers(menu, group, fight.everyone, actor)


def _newcomers(menu: Menu, characters: list[int]) -> Ask:
    """A mob is offered as one, so that it shares a roll and a turn."""

    def choices() -> list[str]:
        grouped = menu.mobs_among(characters)
        alone = [menu.name(one) for one in characters if not any(one in members for members in grouped)]
        return [*alone, *(f"mob {typed(stem)}" for stem in grouped.values())]

    return Ask("NAME", "Who", choices, ", ")


def _taking_part(menu: Menu, fight: Initiative, character: int) -> Iterator[Offer]:
    name, own = menu.table.name(character), menu.answers_for(character, fight.audience)
    act, aside = partial(menu.act, character, thread=fight.thread), f"{name} in the fight"
    if seat := next((seat for seat in fight.seats_up if seat[0] == character), None):
        yield act(
            turn_group(menu, seat),
            "End the turn",
            "next",
            card=fight.id,
            owed=own,
            closing=not has_preset(menu.table),
            does="Passes play to whoever is next.",
        )
        if fight.later and not in_force(menu.table, SIDES):
            after = menu.who("Until after", (seat.characters[0] for seat in fight.later))
            yield act(
                aside,
                "Wait",
                "delay",
                "after",
                after,
                card=fight.id,
                does="Moves your place to later in the order.",
            )
    elif character in fight.called or (character not in fight.everyone and menu.voices(character)):
        join = partial(act, f"{name}'s initiative", owed=own and character in fight.called)
        yield join(
            "Rejoin the order" if character in fight.gone else "Roll initiative",
            "initiative",
            usual=True,
            does="Rolls for your place in the order of turns.",
        )
        roller = Roller.of(menu.scene, character)
        if character not in fight.gone and roller.can_roll(f"{initiative_dice(roller)} adv"):
            yield join("With advantage", "initiative", "adv", does="Rolls twice, and keeps the better.")
    if (
        menu.table.characters[character].player == menu.scene.sender.member
        and character in fight.seated + fight.called
    ):
        yield act(aside, "Leave the order", "leave", card=fight.id, does="Takes you out of the fight.")


def _rulings(menu: Menu, fight: Initiative) -> Iterator[Offer]:
    group, seated = f"Initiative #{fight.id}", fight.seated
    offer = partial(menu.offer, group, card=fight.id, thread=fight.thread)
    outside = [one for one in menu.controlled if one not in fight.everyone]
    if outside and fight.thread == menu.scene.sender.thread:
        yield offer(
            "Bring someone in",
            "initiative",
            _newcomers(menu, outside),
            card=0,
            does="Rolls a place in the order for a newcomer.",
        )
    if inside := seated + fight.called:
        why = WHY.but(optional=True, hint="Such as slain, or fled.")
        yield offer(
            "Take someone out",
            "leave",
            menu.who("Who", inside, ", "),
            note=why,
            does="Removes them from the order.",
        )
    if seated:
        yield offer(
            "Skip this turn" if fight.round else "Start without the rest",
            "skip",
            does="Moves play on without waiting.",
        )
        if fight.seats_up[1:]:
            yield offer(
                "Skip someone's turn",
                "skip",
                menu.who("Who", fight.acting, ", "),
                does="Moves play on without waiting.",
            )
        yield offer(
            "Give someone the turn",
            "turn",
            menu.who("Who", seated),
            note=WHY,
            does="Jumps to their place in the order.",
        )
    if seated[1:]:
        pair = menu.who("Who", seated), "before", menu.who("Before", seated)
        yield offer(
            "Move someone before another", "place", *pair, note=WHY, does="Changes the order, with no roll."
        )
    if menu.controlled:
        score = menu.who("Who", menu.controlled), "at", Ask("NUMBER", "Score")
        yield offer("Set someone's score", "place", *score, note=WHY, does="Changes the order, with no roll.")
    yield _ending(menu, fight, group, owed=False)


def _ending(menu: Menu, fight: Initiative, group: Phrase, *, owed: bool) -> Offer:
    return menu.offer(
        group,
        "End the fight",
        "end",
        card=fight.id,
        thread=fight.thread,
        owed=owed,
        usual=owed,
        does="Ends the fight, so that nobody is waited for.",
    )


def _is_won(menu: Menu, fight: Initiative) -> bool:
    """It still goes on until the GM ends it, since more foes may come."""
    npcs = (one for one in fight.everyone if not menu.table.characters[one].player)
    return {wound_of(menu.table, one) for one in npcs} == {"down"}
