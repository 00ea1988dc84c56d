"""`[deck tarot]`, `[draw 2 to hand]`, `[deal 5 to everyone]` and `[shuffle]`."""

import re

from rules.moves import Command
from rules.names import NUMBER_WORDS, fold, plain
from rules.refusal import Refused
from rules.table.characters.authority import gm_only, party
from rules.table.decks.deck import Deck
from rules.table.decks.drawing import DrawCards
from rules.table.decks.making import RemoveDeck, make_deck
from rules.table.decks.moving import (
    ShuffleDeck,
)
from rules.table.decks.naming import (
    A_HAND,
    THE_TABLE,
    deck_label,
    deck_names,
    is_secret,
    known_decks,
    knows_of,
    named_decks,
    only_deck,
    own_holder,
    require_known,
    require_open,
)
from rules.table.decks.packs import PACKS, Pack
from rules.table.tags.cursor import AND
from rules.table.tags.lists import typed_list
from rules.table.tags.reader import TagReader
from rules.table.tags.secrecy import reaches_further

_NO_OPEN_HAND = "A hand is hidden. To deal face up, draw to the table, and say whose it is after a colon."
_PACK = re.compile(rf"(?:(?P<name>.+?) (?:with|of) (?:the )?)?(?P<pack>{'|'.join(PACKS)})", re.I)


def read_deck(reader: TagReader) -> Command:
    gm_only(reader.sender, "add or remove a deck")
    if reader.take("remove", "delete"):
        deck = only_deck(reader, named_decks(reader, known_decks(reader)))
        return RemoveDeck(deck.name, reader.label())
    reader.take("new", "add")
    audience = reader.sender.audience
    head, cards = " ".join(reader.rest().split())[:200], reader.label_text()
    if plain(cards).lower() in PACKS:
        head, cards = f"{head} with {cards}", ""
    if not cards and (found := _PACK.fullmatch(head)):
        pack: Pack = next(each for each in PACKS if fold(each) == fold(found["pack"]))
        return make_deck(reader.scene, (found["name"] or pack.capitalize()).strip('"“”'), pack, "", audience)
    if not cards:
        fixes = (
            f"[deck {head or 'NAME'}{rest}]" for rest in (" with playing cards", " with tarot", ": Sun, Moon")
        )
        raise Refused("Say which pack the deck is, or list its cards after a colon.", *fixes)
    return make_deck(reader.scene, head.strip('"“”'), "own", typed_list(cards), audience)


def read_draw(reader: TagReader) -> Command:
    """`[draw]` and `[deal]`."""
    own, decks = own_holder(reader), known_decks(reader)
    word = reader.take(*NUMBER_WORDS, "a")
    count = reader.maybe_number() if not word else 1 if word == "a" else NUMBER_WORDS.index(word) + 1
    reader.take("cards", "card")
    to: tuple[int, ...] | None = None
    among, named = decks, set[int]()
    while not reader.done:
        if reader.take("each"):
            continue
        if reader.take("face up"):
            if to:
                raise Refused(_NO_OPEN_HAND)
            to = ()
        elif reader.take("face down"):
            to = to or (own,)
        elif reader.take("to", "into", "onto", "for"):
            face_up, to = to == (), _destination(reader, own, named)
            if face_up and to:
                raise Refused(_NO_OPEN_HAND)
        elif reader.take("from"):
            among = named_decks(reader, decks)
        elif (at := reader.maybe(deck_names(reader, decks))) is not None:
            among = [decks[at]]
        else:
            reader.refuse("a number of cards, “from” and a deck, or “to hand”", "[draw 2 to hand]", "[draw]")
    deck = only_deck(reader, among)
    if to is None:
        if reader.tag.verb == "deal":
            raise Refused("Say who gets the cards.", "[deal 5 to everyone]", "[deal 3 to the table]")
        to = (own,) if _is_private(reader, deck) else ()
    if not to:
        require_open(reader, deck, "Draw it to your hand instead.")
    to = tuple(each for each in to if each in named or knows_of(reader.scene, deck, each)) or to
    for holder in to:
        require_known(reader.scene, deck, holder)
    return DrawCards(deck.name, 1 if count is None else count, to, deck_label(reader, deck))


def _destination(reader: TagReader, own: int, named: set[int]) -> tuple[int, ...]:
    """Adds to `named` those who are asked for by name, and not as part of everyone."""
    if reader.take(*THE_TABLE):
        return ()
    if reader.take(*A_HAND, "me"):
        return (own,)
    holders: list[int] = []
    while not holders or reader.take(*AND):
        everyone = reader.take("everyone", "each player", "the party", "party", "all")
        holders += party(reader.table) if everyone else [reader.holder()]
        named.update(() if everyone else holders[-1:])
    reader.take("hand", "each")
    return tuple(dict.fromkeys(holders))


def _is_private(reader: TagReader, deck: Deck) -> bool:
    """Whether the tag is more hidden than the deck, so that a card face up would come as a shock."""
    further = reaches_further(reader.scene, deck.audience, reader.sender.audience)
    return is_secret(reader, deck) or (bool(reader.sender.thread) and further)


def read_shuffle(reader: TagReader) -> Command:
    among = decks = known_decks(reader)
    everything = False
    while not reader.done:
        if reader.take("all", "everything"):
            everything = True
        elif not reader.take("the discards", "discards", "cards", "back", "into", "from", "of"):
            among = named_decks(reader, decks)
    deck = only_deck(reader, among)
    return ShuffleDeck(deck.name, everything, deck_label(reader, deck))
