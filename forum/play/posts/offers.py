"""Sorts the system's offers for the reply box, so that dozens of them stay calm."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from events.reading.steady import steadily
from events.view import GameView
from forum.play.calls.turns import late_waits
from rules.component import Component
from rules.moves import Sender
from rules.offer import Ask, Offer
from rules.table.tags.menu import Menu


class OfferGroup(NamedTuple):
    name: str
    offers: tuple[Offer, ...]

    @property
    def cells(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.cell]

    @property
    def lines(self) -> dict[str, list[Offer]]:
        """Those outside the grid, by what they do: the usual, what boosts them, and then the rest."""
        lines: dict[str, list[Offer]] = {}
        for offer in sorted(self.offers, key=lambda offer: (not offer.usual, not offer.boost)):
            if not offer.cell:
                lines.setdefault(offer.does, []).append(offer)
        return lines


class SortedOffers(NamedTuple):
    owed: list[OfferGroup]
    spoken: list[OfferGroup]
    """What the speaker can do in the story."""
    general: list[OfferGroup]
    """What belongs to no character, for a GM or for someone who speaks as none."""
    rare: list[OfferGroup]
    """The same, for a player whose character has actions of their own."""
    far: dict[int, list[OfferGroup]]
    """Housekeeping, and what a GM can do for the players' characters, by character."""


def sort_offers(view: GameView, thread: int, speaker: int, speakers: Collection[int]) -> SortedOffers:
    """Of the member's other `speakers`, only what they owe is shown."""
    sender = view.sender(thread=thread, speaker=speaker)
    parts = [partial(_buttons, component, sender) for component in view.system.offering]
    every = chain(*steadily(view, ("offers", thread, speaker), parts))
    named = _by_group([*(_standing_in(view, every) if view.reader.gm else every)])
    owed, spoken, general, far = (
        list[OfferGroup](),
        list[OfferGroup](),
        list[OfferGroup](),
        dict[int, list[OfferGroup]](),
    )
    for name, offers in named.items():
        shown = tuple(each for each in offers if each.character == speaker or each.character not in speakers)
        if any(offer.owed for offer in offers):
            owed.append(OfferGroup(name, tuple(offers)))
        elif shown and all(offer.verb == "order" for offer in shown):
            far.setdefault(shown[0].character, []).append(OfferGroup(name, shown))
        elif speaker and any(offer.character == speaker and not offer.button for offer in shown):
            spoken.append(OfferGroup(name, shown))
        elif any(not offer.character for offer in shown):
            general.append(OfferGroup(name, shown))
        else:
            for character in dict.fromkeys(offer.character for offer in shown):
                theirs = tuple(offer for offer in shown if offer.character == character)
                far.setdefault(character, []).append(OfferGroup(name, theirs))
    # The first group stands open, and outside a turn a check is wanted more often than an action.
    spoken.sort(key=lambda group: all(offer.verb == "use" for offer in group.offers))
    if spoken and not view.reader.gm:
        return SortedOffers(owed, spoken, [], general, far)
    return SortedOffers(owed, spoken, general, [], far)


def _standing_in(view: GameView, offers: Iterable[Offer]) -> Iterator[Offer]:
    """The turn of a player who is overdue is the GM's to take."""
    late = {(wait.card, character) for wait in late_waits(view) if wait.card for character in wait.owed}
    for offer in offers:
        due = (offer.card, offer.character) in late and offer.verb != "order" and not offer.boost
        yield replace(offer, owed=True) if due else offer


def _by_group(offers: list[Offer]) -> dict[str, list[Offer]]:
    """A boost joins the turn that its character owes, or else their first group of rolls."""
    owed = [offer for offer in offers if offer.owed and offer.thread]
    rolls = [offer for offer in offers if offer.verb == "roll"]
    helped = {offer.character: offer.group for offer in reversed(owed + rolls) if offer.character}
    named: dict[str, list[Offer]] = {}
    for offer in offers:
        group = helped.get(offer.character, offer.group) if offer.boost and not offer.owed else offer.group
        named.setdefault(group, []).append(offer)
    return named


def _buttons(component: Component, sender: Sender, view: GameView) -> list[Offer]:
    offers = component.offers(Menu(view.scene(sender)))
    return [_as_button(offer) for offer in offers if offer.thread in (0, sender.thread)]


def _as_button(offer: Offer) -> Offer:
    """Without its questions' choices, whose functions hold the view. Then it can be a cache's key."""
    if not offer.asks:
        return offer
    parameters = tuple(each.but(choices=()) if isinstance(each, Ask) else each for each in offer.parameters)
    return replace(offer, parameters=parameters, note=offer.note and offer.note.but(choices=()))
