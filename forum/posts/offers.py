"""Sorts the system's offers for the reply box, so that dozens of them stay calm."""

from collections.abc import Collection
from typing import NamedTuple

from events.visit import Visit
from rules.views import Offer


class Group(NamedTuple):
    name: str
    offers: list[Offer]
    owed: bool


def offer_groups(visit: Visit, thread: int, speaker: int, speakers: Collection[int]) -> list[Group]:
    """What is owed comes first, then the speaker's own. The other `speakers` show only what they owe."""
    named: dict[str, list[Offer]] = {}
    for offer in visit.system.offers(visit.scene(visit.call(thread=thread, speaker=speaker))):
        if offer.thread in (0, thread):
            named.setdefault(offer.group, []).append(offer)
    groups = []
    for name, offers in named.items():
        owed = any(offer.owed for offer in offers)
        shown = [o for o in offers if owed or o.character == speaker or o.character not in speakers]
        if shown:
            groups.append(Group(name, shown, owed))
    return sorted(groups, key=lambda g: (not g.owed, not (speaker and g.offers[0].character == speaker)))
