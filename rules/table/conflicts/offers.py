"""What a member can do in conflicts now, whatever the system, and what a system builds its offers from."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.offer import NUMBER, WHY, Ask, Offer
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.consequences import speaks_for_winner
from rules.table.conflicts.joining import Flee, Join
from rules.table.conflicts.state import noun, numbered
from rules.table.tags.menu import Menu
from rules.table.tags.mob_offers import with_mobs
from rules.texts import Phrase
from rules.wording import capitalized

_WHAT = Ask("WHAT HAPPENS", "What happens")


def conflict_offer(
    menu: Menu, conflict: Conflict, label: Phrase, verb: str, *parameters: str | Ask, does: str, **rest: Any
) -> Offer:
    """About a conflict as a whole."""
    name = numbered(menu.table, conflict.id)
    group = capitalized(name)
    if rest.get("owed"):
        rest["task"] = menu.scene.phrase(f"{label} in {name}")
    return menu.offer(
        group, label, verb, *parameters, card=conflict.id, thread=conflict.thread, does=does, **rest
    )


def turn_offer(
    menu: Menu,
    conflict: Conflict,
    character: int,
    label: Phrase,
    verb: str,
    *parameters: str | Ask,
    does: str,
    **rest: Any,
) -> Offer:
    """An action in a conflict. It is owed if the character is awaited and the member answers for it."""
    rest.setdefault("owed", character in conflict.awaited and menu.answers_for(character, conflict.audience))
    who, name = menu.table.name(character), numbered(menu.table, conflict.id)
    if rest["owed"]:
        rest["task"] = menu.scene.phrase(f"{who}'s turn in {name}")
    return menu.act(
        character,
        f"{who} in {name}",
        label,
        verb,
        *parameters,
        card=conflict.id,
        thread=conflict.thread,
        does=does,
        **rest,
    )


def side_asks(menu: Menu) -> tuple[str | Ask, ...]:
    """Who is in a new conflict."""
    return (
        menu.side("One side", menu.controlled),
        "vs",
        menu.side("The other side", menu.controlled),
    )


ABOUT_ASK = Ask("TITLE", "What it is about", optional=True)


def shared_offers(menu: Menu, conflict: Conflict) -> Iterator[Offer]:
    if conflict.standing.consequence:
        yield from _consequence(menu, conflict)
    elif conflict.running and conflict.terms.has_consequence and not menu.owed_only:
        yield from _intentions(menu, conflict)
    if menu.gm and not conflict.over and not menu.owed_only:
        yield conflict_offer(
            menu,
            conflict,
            f"End the {noun(menu.table)}",
            "end",
            note=WHY,
            does="Stops it here, by your ruling.",
        )
        for track in (each for each in conflict.standing.tracks if each.character in menu.controlled):
            label, who = f"Set {menu.table.name(track.character)}'s {track.name}", menu.name(track.character)
            yield conflict_offer(
                menu,
                conflict,
                label,
                "set",
                who,
                menu.typed(track.name),
                "to",
                NUMBER,
                note=WHY,
                does="Overrules the track, with your reason.",
            )
    if conflict.terms.may_join(conflict):
        present = [one.character for one in conflict.present if one.character in menu.controlled]
        yield from with_mobs(menu, present, partial(_taking_part, menu, conflict))
        others = () if menu.owed_only else (c for c in menu.controlled if not conflict.participant(c))
        yield from with_mobs(menu, others, partial(_joining, menu, conflict), but=["alone"])


def _consequence(menu: Menu, conflict: Conflict) -> Iterator[Offer]:
    stated, winner = bool(conflict.consequence), speaks_for_winner(menu.table, menu.scene.sender, conflict)
    offer, unconfirmed = partial(conflict_offer, menu, conflict), stated and not conflict.stated_by
    if winner and not menu.gm and conflict.stated_by != "gm":
        yield offer(
            f"{'Change' if stated else 'State'} the consequence",
            "consequence",
            note=_WHAT,
            owed=not stated,
            usual=not stated,
            does="Says what your win does to the losers.",
        )
    if menu.gm and unconfirmed:
        yield offer(
            "Confirm the consequence",
            "confirm",
            owed=True,
            button=True,
            does="Lets the winner's words stand.",
        )
    if menu.gm and stated:
        yield offer(
            "Ask for another consequence",
            "reject",
            note=WHY,
            owed=unconfirmed,
            does="Sends it back to the winner, with your reason.",
        )
        yield offer(
            "Reword the consequence",
            "confirm",
            note=_WHAT,
            owed=unconfirmed,
            does="Puts your words in place of the winner's.",
        )
    elif menu.gm:
        winners = conflict.side(conflict.standing.winner)
        owed = winner or all(menu.answers_for(one, conflict.audience) for one in winners)
        yield offer(
            "Decide the consequence",
            "confirm",
            note=_WHAT,
            owed=owed,
            usual=owed,
            does="Says what the win does to the losers.",
        )


def _intentions(menu: Menu, conflict: Conflict) -> Iterator[Offer]:
    one_a_side = {one.side: one.character for one in reversed(conflict.present) if one.character in menu.own}
    for character in one_a_side.values():
        label = "Say now what happens on a win"
        yield turn_offer(
            menu,
            conflict,
            character,
            label,
            "consequence",
            note=_WHAT,
            owed=False,
            does="Names the consequence ahead, so that nobody waits for it.",
        )


def _joining(menu: Menu, conflict: Conflict, character: int) -> Iterator[Offer]:
    offer = partial(turn_offer, menu, conflict, character)
    for ally in {one.side: one.character for one in reversed(conflict.present)}.values():
        if menu.allows(Join(conflict.id, character, ally)):
            yield offer(
                f"Join {menu.table.name(ally)}'s side", "join", menu.name(ally), does="Enters as their ally."
            )
    if menu.allows(Join(conflict.id, character)):
        yield offer("Join against everyone", "join", "alone", does="Enters as a side of your own.")


def _taking_part(menu: Menu, conflict: Conflict, character: int) -> Iterator[Offer]:
    one = next(each for each in conflict.present if each.character == character)
    offer, opponents = partial(turn_offer, menu, conflict, one.character), conflict.opponents(one.character)
    if one.character in conflict.awaited and menu.allows(Flee(conflict.id, one.character)):
        yield offer("Flee", "flee", does="Leaves, and takes no further part.")
    for other in opponents if len(opponents) > 1 and not menu.owed_only else ():
        if other != one.target:
            yield offer(
                f"Make {menu.table.name(other)} the target",
                "target",
                menu.name(other),
                owed=False,
                does="Aims at them from now on.",
            )
