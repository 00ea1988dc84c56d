"""The component of maps."""

from collections.abc import Collection, Iterator
from functools import partial
from types import MappingProxyType

from rules.audience import GMS
from rules.component import Component
from rules.offer import Ask, Offer
from rules.state import Table
from rules.table.maps.fog import all_fog
from rules.table.maps.naming import known_maps, read_map
from rules.table.maps.reading import read_fog, read_move, read_token
from rules.table.maps.showing import ShownMap, shown_map
from rules.table.maps.state import HIDDEN_TOKENS, MAPS, PREPARED_MAPS
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.texts import Name, say

_SQUARE = Ask("SQUARE", "To which square", hint="Such as F9.")
_SQUARES = Ask("SQUARES", "Which squares", hint="Such as A1-F6, H2.")
_WIDTH = Ask("NUMBER", "Squares wide", hint="Such as 2.", form="size {}")


class Maps(Component):
    partitions = (MAPS, PREPARED_MAPS, HIDDEN_TOKENS)
    verbs = MappingProxyType({"map": read_map, "move": read_move, "token": read_token, "fog": read_fog})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        thread = menu.scene.sender.thread
        if menu.owed_only or not thread:
            return
        offer, shown = partial(Offer, "Map", thread=thread), shown_map(menu.scene, thread)
        if shown:
            yield from _token_offers(menu, shown, offer)
        if not menu.gm:
            return
        if shown and shown.fog:
            yield offer("Lift fog", "fog", ("clear", _SQUARES), does="Shows the players more of the map.")
            yield offer("Lift all the fog", "fog", ("clear all",), does="Shows the players more of the map.")
        if shown and shown.fog != all_fog(shown.grid):
            yield offer(
                "Cover with fog", "fog", ("cover", _SQUARES), does="Hides those squares from the players."
            )
        if shown:
            yield offer("Put the map away", "map", ("off",), does="Takes the map out of this thread.")
        if others := [name for each, name in known_maps(menu.scene).items() if not shown or each != shown.id]:
            yield offer(
                "Lay out a map",
                "map",
                (Ask("MAP", "Which map", tuple(map(typed, others))),),
                does="Shows a prepared map in this thread.",
            )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        yield from map(say, PREPARED_MAPS.peek(table, GMS))
        yield from (say(name) for held in MAPS.held(table).values() for name in held.maps)


def _token_offers(menu: Menu, shown: ShownMap, offer: "partial[Offer]") -> Iterator[Offer]:
    own = [token for token in shown.tokens if token.movable]
    if menu.controlled:
        alone = not menu.controlled[1:]
        who = menu.name(menu.controlled[0]) if alone else menu.who("Whose token", menu.controlled)
        yield offer(
            "Place or move a token", "move", (who, _SQUARE), does="Puts the token on a square that you name."
        )
    for label, change, tokens in (
        ("Hide a token", "hide", [token for token in own if token.npc and not token.hidden]),
        ("Show a token", "show", [token for token in own if token.npc and token.hidden]),
        ("Resize a token", _WIDTH, own),
        ("Take a token off", "remove", own),
    ):
        if tokens:
            yield offer(
                label,
                "token",
                (menu.who("Whose token", (t.character for t in tokens)), change),
                does="Changes how the token shows on the map.",
            )
