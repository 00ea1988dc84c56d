"""What every member of a mob is offered alike is offered for the whole mob too, as one tag."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.offer import Ask, Offer
from rules.table.tags.menu import Menu
from rules.table.tags.mobs import MOST_COPIES
from rules.table.tags.reader import typed
from rules.texts import Phrase
from rules.wording import capitalized


def with_mobs(
    menu: Menu,
    characters: Iterable[int],
    offers_of: Callable[[int], Iterable[Offer]],
    but: Collection[str] = (),
) -> Iterator[Offer]:
    """The mobs' offers, and then each character's own. None for a mob has a verb or parameter in `but`."""
    own = {character: list(offers_of(character)) for character in menu.wanted(characters)}
    # Apart, so that what is owed is the same whether or not the rest is asked for.
    for owed in (True, False):
        some = {
            character: [offer for offer in offers if offer.owed == owed and not _has_any(offer, but)]
            for character, offers in own.items()
        }
        yield from _for_mobs(menu, {character: offers for character, offers in some.items() if offers})
    yield from (offer for offers in own.values() for offer in offers)


def _has_any(offer: Offer, words: Collection[str]) -> bool:
    return any(each in words for each in (offer.verb, *offer.parameters) if isinstance(each, str))


def _for_mobs(menu: Menu, own: Mapping[int, Sequence[Offer]]) -> Iterator[Offer]:
    for members, stem in menu.mobs_among(own).items():
        alike: dict[tuple[Phrase, str], list[Offer]] = {}
        mob = _typed_mob(menu, stem)
        for member in members if 1 < len(members) <= MOST_COPIES else ():
            name = menu.scene.spell(menu.table.characters[member].name)
            for offer in own[member]:
                joint = _for_mob(offer, name, stem, mob)
                alike.setdefault((joint.label, joint.tag), []).append(joint)
        shared = (same for same in alike.values() if len(same) == len(members))
        yield from (replace(_merged(same), members=members) for same in shared)


def _typed_mob(menu: Menu, stem: str) -> str:
    """In quotation marks where a number after it could name another mob, made of one of its members."""
    return f'mob "{stem}"' if stem in menu.nested_mobs else f"mob {typed(stem)}"


def _for_mob(offer: Offer, name: str, stem: str, mob: str) -> Offer:
    member, title = typed(name), f"Every {stem}"
    return replace(
        offer,
        group=title + (offer.group.removeprefix(name) if offer.group.startswith(name) else ""),
        label=capitalized(offer.label.replace(name, f"every {stem}", 1))
        if member in offer.parameters
        else offer.label,
        parameters=tuple(mob if each == member else each for each in offer.parameters),
        task=offer.task.replace(name, title, 1),
        actor=offer.actor and mob,
        character=0,
    )


def _merged(same: Sequence[Offer]) -> Offer:
    """Each question has the choices that all the members have."""

    def common(asks: Sequence[Ask]) -> Ask:
        def choices() -> Iterator[str]:
            shared = set.intersection(*(set(ask.options) for ask in asks))
            return (each for each in asks[0].options if each in shared)

        return asks[0].but(choices=choices) if asks[0].choices else asks[0]

    merged = map(common, zip(*(offer.asks for offer in same), strict=True))
    parameters = tuple(each if isinstance(each, str) else next(merged) for each in same[0].parameters)
    return replace(same[0], parameters=parameters)
