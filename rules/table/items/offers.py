"""What can be done with the packs within a member's reach."""

from collections.abc import Iterator
from functools import partial

from rules.offer import NUMBER, Ask, Offer
from rules.table.items.naming import COINS
from rules.table.items.pack import STASH, count_of, lots_of, side_audience, truly_held
from rules.table.items.showing import in_order
from rules.table.tags.menu import Menu

_COUNT = NUMBER.but(label="How many", hint="A number, or “all”.")
_THINGS = Ask("THINGS", "What", hint="Such as: 2 torches, rope, 50 gold.")
_NOTE = Ask("NOTE", "Its note", optional=True)


def item_offers(menu: Menu) -> Iterator[Offer]:
    """A GM's are for the character whom the post is written as, and for any NPC who carries something."""
    if menu.gm:
        yield Offer(
            "Items",
            "Hand out loot",
            "give",
            (_THINGS, "from the GM", _taker(menu, None)),
            does="Gives new things to a character or to the stash.",
        )
    for character in menu.controlled:
        if menu.voices(character) or (character in menu.own and _held(menu, character)):
            yield from _pack_offers(menu, character)
    if (menu.gm or menu.own) and (stash := lots_of(menu.table, STASH)):
        players = [one.id for one in menu.table.active() if one.player]
        if players and _held(menu, STASH):
            to = menu.who("For", players if menu.gm else menu.own).but(form="to {}")
            yield Offer(
                "Items",
                "Take from the stash",
                "give",
                (*_some(menu, STASH), "from the stash", to),
                does="Moves things from the party's stash to a pack.",
            )
        if players and any(
            count_of(menu.table, STASH, (coin,)) >= len(players) for coin in COINS if coin in stash
        ):
            yield Offer(
                "Items",
                "Split the stash's coins",
                "split",
                ("the coins",),
                does="Shares them out evenly among the party.",
            )


def _pack_offers(menu: Menu, character: int) -> Iterator[Offer]:
    offer = partial(menu.act, character, f"{menu.table.name(character)}'s pack")
    yield offer("Pick up", "item", "add", _THINGS, note=_NOTE, does="Adds something to your pack.")
    if _held(menu, character):
        some = _some(menu, character)
        yield offer(
            "Give", "give", *some, _taker(menu, character), does="Moves it from your pack to someone else."
        )
        yield offer("Use up", "item", "use", *some, does="Takes it out of your pack.")
        yield offer("Drop", "item", "drop", *some, does="Takes it out of your pack.")
        yield offer(
            "Write a note",
            "item",
            "note",
            some[1],
            note=_NOTE.but(optional=False),
            does="Keeps a few words beside the item.",
        )


def _held(menu: Menu, holder: int) -> bool:
    lots = {*lots_of(menu.table, holder), *lots_of(menu.table, holder, secret=True)}
    return menu.scene.sees(side_audience(holder)) and any(
        truly_held(menu.table, holder, (lot,)) for lot in lots
    )


def _some(menu: Menu, holder: int) -> tuple[Ask, Ask]:
    return _COUNT, Ask(
        "THING", "What", lambda: (f'"{each.name}"' for each in in_order(menu.scene, holder) if each.count)
    )


def _taker(menu: Menu, giver: int | None) -> Ask:
    return Ask(
        "NAME",
        "To",
        lambda: ("the stash", *(menu.name(one) for one in menu.known() if one != giver)),
        form="to {}",
    )
