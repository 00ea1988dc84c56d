"""The component of decks."""

from collections.abc import Collection, Iterator
from functools import partial

from rules.component import Component, Verb
from rules.moves import Command
from rules.offer import NUMBER, TITLE, Ask, Offer
from rules.state import GM, Table
from rules.table.characters.roster import CharacterChanged
from rules.table.decks.deck import DECKS, HANDS, Cards, Deck, hand_of, held_decks
from rules.table.decks.drawing import DrawCards, undo_draw
from rules.table.decks.making import MOST_DECKS
from rules.table.decks.moving import ShuffleDeck, discard_hands_of_retired
from rules.table.decks.naming import card_name, deck_name, knows_of, seen_decks
from rules.table.decks.packs import PACKS
from rules.table.decks.picking import read_discard, read_passing, read_play
from rules.table.decks.reading import read_deck, read_draw, read_shuffle
from rules.table.rolls.voiding import RollVoided
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.texts import Name, say

_COUNT = NUMBER.but(label="How many", hint="")
_PACK = Ask(
    "PACK", "Its cards", tuple(PACKS), hint="The Cards page takes a list of your own.", form="with {}"
)


class Decks(Component):
    partitions = (DECKS, HANDS)
    reactions = ((RollVoided, undo_draw), (CharacterChanged, discard_hands_of_retired))

    def __init__(self, other_pass: Verb | None = None) -> None:
        """`other_pass` reads a `[pass]` that names no card, in a system where that means something."""

        def read_either(reader: TagReader) -> Command:
            bare = reader.done or (reader.next == "as" and reader.after_next not in ("to", ",", "and"))
            return (
                other_pass(reader)
                if other_pass and (bare or not seen_decks(reader.scene))
                else read_passing(reader)
            )

        self.verbs = {
            **dict.fromkeys(("draw", "deal"), read_draw),
            **dict.fromkeys(("shuffle", "reshuffle"), read_shuffle),
            **{"deck": read_deck, "play": read_play, "discard": read_discard, "pass": read_either},
        }

    def offers(self, menu: Menu) -> Iterator[Offer]:
        if menu.owed_only:
            return
        decks = seen_decks(menu.scene)
        for deck in decks:
            yield from _deck_offers(menu, deck)
        if menu.gm and len(decks) < MOST_DECKS:
            yield Offer(
                "Cards",
                "Add a deck",
                "deck",
                (TITLE.but(form='"{}"'), _PACK),
                does="Puts a shuffled deck on the table.",
            )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        for deck in held_decks(table):
            yield from (say(deck.name), *(say(card.name) for card in deck.own))


def _deck_offers(menu: Menu, deck: Deck) -> Iterator[Offer]:
    name = deck_name(menu.scene, deck)
    offer, source = partial(Offer, f"Cards: {name}", thread=deck.thread), f"from {typed(name)}"
    players = [each.id for each in menu.table.active() if each.player and knows_of(menu.scene, deck, each.id)]

    def among(cards: Cards) -> Ask:
        return Ask(
            "CARD", "Cards", lambda: (typed(card_name(menu.scene, deck, c)) for c in sorted({*cards})), ", "
        )

    if deck.unclaimed:
        yield offer(
            "Draw to the table", "draw", (source, "to the table"), does="Turns cards face up, for all to see."
        )
    if deck.unclaimed > 1:
        yield offer(
            "Draw several",
            "draw",
            (_COUNT, source, "to the table"),
            does="Turns cards face up, for all to see.",
        )
    for holder in [GM] * menu.gm + [each for each in menu.own if each in players]:
        act = partial(offer, actor=menu.name(holder), character=holder) if holder else offer
        if menu.allows(DrawCards(deck.name, 1, (holder,))):
            yield act(
                "Draw to your hand",
                "draw",
                (source, "to hand"),
                does="Takes a card that the other players don't see.",
            )
        if held := hand_of(menu.table, deck, holder).held:
            takers = [menu.name(each) for each in players if each != holder] + ["GM"] * bool(holder)
            yield act("Play", "play", (among(held), source), does="Lays cards from your hand face up.")
            yield act(
                "Discard",
                "discard",
                (among(held), "from hand", source),
                does="Moves cards from your hand to the discards.",
            )
            if takers:
                yield act(
                    "Pass",
                    "pass",
                    (among(held), source, Ask("NAME", "To", takers, form="to {}")),
                    does="Moves cards from your hand to another's.",
                )
    if menu.gm and players and not deck.awaited and deck.unclaimed:
        yield offer(
            "Deal",
            "deal",
            (_COUNT, source, menu.who("To", players, ", ").but(form="to {}")),
            does="Gives each of them cards for their hand.",
        )
    if deck.face_up:
        yield offer(
            "Discard from the table",
            "discard",
            (among(deck.face_up), "from the table", source),
            does="Moves face-up cards to the discards.",
        )
        yield offer(
            "Clear the table", "discard", ("the table", source), does="Moves face-up cards to the discards."
        )
    if not deck.awaited and (deck.discards or any(size.spent for size in deck.hands.values())):
        yield offer(
            "Shuffle the discards in",
            "shuffle",
            (typed(name),),
            does="Puts them back in the deck, in a new order.",
        )
    if deck.left < len(deck.cards) and menu.allows(ShuffleDeck(deck.name, everything=True)):
        yield offer(
            "Shuffle every card in",
            "shuffle",
            ("all", source),
            does="Puts them back in the deck, in a new order.",
        )
    if menu.gm and not deck.awaited:
        yield offer(
            "Remove the deck",
            "deck",
            ("remove", typed(name)),
            does="Takes the deck and its cards out of the game.",
        )
