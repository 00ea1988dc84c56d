"""What happens to a deck, as all who know of it are told, and to a hand, as its holder is."""

from collections.abc import Callable
from typing import ClassVar, Literal

from msgspec.structs import replace

from rules.audience import Audience
from rules.moves import Entry, Fact
from rules.state import Table
from rules.table.decks.deck import (
    DECKS,
    HANDS,
    CardDraw,
    Cards,
    Deck,
    Hand,
    HandSize,
    deck_named,
    known_hands,
    without,
)
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import counted, labelled, listed


class DeckMade(Fact, frozen=True, tag="deck-made/1"):
    partition = DECKS
    deck: Deck

    def changed(self, held: dict[TextId, Deck]) -> dict[TextId, Deck]:
        return {**held, self.deck.name: self.deck}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        return Entry(f"The deck {self.deck.worded} starts with {counted(self.deck.left, 'card')}.")


class DeckFact(Fact, frozen=True, kw_only=True):
    partition = DECKS
    deck: TextId
    label: TextId = NO_TEXT

    notable: ClassVar[bool] = False

    def applied(self, deck: Deck) -> Deck | None:
        raise NotImplementedError

    def words(self, table: Table, deck: Deck) -> Phrase:
        """`deck` is from before."""
        return ""

    def changed(self, held: dict[TextId, Deck]) -> dict[TextId, Deck]:
        changed = {**held, self.deck: self.applied(held[self.deck])}
        return {name: deck for name, deck in changed.items() if deck}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        words = self.words(after, DECKS.of(before, to)[self.deck])
        return Entry(labelled(words, self.label), notable=self.notable) if words else None

    def _pruning(self, table: Table, to: Audience, change: Callable[[Hand], Hand]) -> Table:
        """Evolves the deck, and each hand of it too."""

        def prune(held: dict[TextId, Hand]) -> dict[TextId, Hand]:
            return _with_hand(held, self.deck, change(held[self.deck])) if self.deck in held else held

        return HANDS.pruned(Fact.evolve(self, table, to), prune)


class DeckRemoved(DeckFact, frozen=True, kw_only=True, tag="deck-removed/1"):
    def applied(self, deck: Deck) -> None:
        return None

    def evolve(self, table: Table, to: Audience) -> Table:
        return self._pruning(table, to, lambda hand: Hand(hand.holder))

    def words(self, table: Table, deck: Deck) -> Phrase:
        return f"The deck {deck.worded} is removed"


class DeckShuffled(DeckFact, frozen=True, kw_only=True, tag="deck-shuffled/1"):
    everything: bool = False
    """The table's cards and the hands go back too, and not only the discards."""

    def applied(self, deck: Deck) -> Deck:
        if self.everything:
            return Deck(deck.name, deck.pack, deck.own, deck.thread, deck.audience)
        hands = {holder: HandSize(size.held) for holder, size in deck.hands.items() if size.held}
        return replace(deck, discards=(), hands=hands)

    def evolve(self, table: Table, to: Audience) -> Table:
        return self._pruning(table, to, lambda hand: Hand(hand.holder, () if self.everything else hand.held))

    def words(self, table: Table, deck: Deck) -> Phrase:
        what = "Every card is" if self.everything else "The discards are"
        return f"{what} shuffled into {deck.worded}, which now has {counted(self.applied(deck).left, 'card')}"


class DrawAwaited(DeckFact, frozen=True, kw_only=True, tag="draw-awaited/1"):
    draw: CardDraw

    def applied(self, deck: Deck) -> Deck:
        return replace(deck, awaited=(*deck.awaited, self.draw))

    def fits(self, before: Table, to: Audience) -> bool:
        deck, draw = DECKS.of(before, to)[self.deck], self.draw
        return 0 < draw.total <= deck.unclaimed and {*draw.to} <= {0, *before.characters}


class CardsDrawn(DeckFact, frozen=True, kw_only=True, tag="cards-drawn/1"):
    draw: CardDraw
    face_up: Cards = ()

    notable = True

    def applied(self, deck: Deck) -> Deck:
        draw = self.draw
        deck = _resized(deck, dict.fromkeys(draw.to, draw.count), table=not draw.to)
        awaited, face_up = tuple(each for each in deck.awaited if each != draw), deck.face_up + self.face_up
        return replace(deck, awaited=awaited, face_up=face_up, untouched=(*deck.untouched, draw))

    def fits(self, before: Table, to: Audience) -> bool:
        deck, shown = DECKS.of(before, to)[self.deck], 0 if self.draw.to else self.draw.count
        return self.draw in deck.awaited and len(self.face_up) == shown and _free(before, deck, self.face_up)

    def words(self, table: Table, deck: Deck) -> Phrase:
        if not (to := self.draw.to):
            return f"Drawn from {deck.worded}: {deck.named(self.face_up, in_full=True)}"
        who = listed([table.name(to[0]), *(holder_name(table, each) for each in to[1:])])
        gets = "each get" if to[1:] else "gets"
        return f"{who} {gets} {counted(self.draw.count, 'card')} from {deck.worded}, face down"


class DrawUndone(DeckFact, frozen=True, kw_only=True, tag="draw-undone/1"):
    """A void frees the cards that a draw waited for, or takes back those that it gave."""

    draw: CardDraw

    def applied(self, deck: Deck) -> Deck:
        draw = self.draw
        if draw in deck.awaited:
            return replace(deck, awaited=tuple(each for each in deck.awaited if each != draw))
        deck = _resized(deck, dict.fromkeys(draw.to, -draw.count), table=not draw.to)
        return deck if draw.to else replace(deck, face_up=deck.face_up[: -draw.count])

    def evolve(self, table: Table, to: Audience) -> Table:
        losing = self.draw.to if self.draw in DECKS.of(table, to)[self.deck].untouched else ()
        return self._pruning(
            table, to, lambda h: replace(h, held=h.held[: -self.draw.count]) if h.holder in losing else h
        )

    def fits(self, before: Table, to: Audience) -> bool:
        deck = DECKS.of(before, to)[self.deck]
        return self.draw in (*deck.awaited, *deck.untouched)

    def words(self, table: Table, deck: Deck) -> Phrase:
        back = f"{deck.worded} gets back the {counted(self.draw.total, 'card')} of roll {self.draw.number}"
        return "" if self.draw in deck.awaited else back


class CardsPlayed(DeckFact, frozen=True, kw_only=True, tag="cards-played/1"):
    holder: int
    cards: Cards

    notable = True

    def applied(self, deck: Deck) -> Deck:
        deck = _resized(deck, {self.holder: -len(self.cards)}, table=True)
        return replace(deck, face_up=deck.face_up + self.cards)

    def fits(self, before: Table, to: Audience) -> bool:
        deck = DECKS.of(before, to)[self.deck]
        enough = len(self.cards) <= deck.size_of(self.holder).held
        return enough and _free(before, deck, self.cards, besides=self.holder)

    def words(self, table: Table, deck: Deck) -> Phrase:
        return f"{table.name(self.holder)} plays {deck.named(self.cards, in_full=True)}"


class CardsCleared(DeckFact, frozen=True, kw_only=True, tag="cards-cleared/1"):
    cards: Cards

    def applied(self, deck: Deck) -> Deck:
        face_up, discards = without(deck.face_up, self.cards), deck.discards + self.cards
        return replace(_resized(deck, {}, table=True), face_up=face_up, discards=discards)

    def fits(self, before: Table, to: Audience) -> bool:
        return not without(self.cards, DECKS.of(before, to)[self.deck].face_up)

    def words(self, table: Table, deck: Deck) -> Phrase:
        return f"Discarded from the table: {deck.named(self.cards)}"


class CardsGiven(DeckFact, frozen=True, kw_only=True, tag="cards-given/1"):
    holder: int
    count: int
    taker: int | None = None
    """With none, they are discarded."""

    def applied(self, deck: Deck) -> Deck:
        if self.taker is not None:
            return _resized(deck, {self.holder: -self.count, self.taker: self.count})
        return _resized(deck, {self.holder: -self.count}, spent=self.count)

    def fits(self, before: Table, to: Audience) -> bool:
        enough = 0 < self.count <= DECKS.of(before, to)[self.deck].size_of(self.holder).held
        return enough and self.holder != self.taker and self.taker in (None, 0, *before.characters)

    def words(self, table: Table, deck: Deck) -> Phrase:
        who, cards = table.name(self.holder), counted(self.count, "card")
        if self.taker is None:
            return f"{who} discards {cards}, face down"
        return f"{who} passes {cards} to {holder_name(table, self.taker)}, face down"


class HandChanged(Fact, frozen=True, tag="hand-changed/1"):
    partition = HANDS
    deck: TextId
    holder: int
    how: Literal["gained", "played", "passed", "spent"]
    cards: Cards
    label: TextId = NO_TEXT

    def changed(self, held: dict[TextId, Hand]) -> dict[TextId, Hand]:
        hand = held.get(self.deck, Hand(self.holder))
        kept = hand.held + self.cards if self.how == "gained" else without(hand.held, self.cards)
        spent = hand.spent + self.cards if self.how == "spent" else hand.spent
        return _with_hand(held, self.deck, Hand(self.holder, kept, spent))

    def fits(self, before: Table, to: Audience) -> bool:
        deck = deck_named(before, self.deck)
        if to != deck.hand_audience(self.holder):
            return False
        if self.how == "gained":
            return _free(before, deck, self.cards)
        return not without(self.cards, HANDS.of(before, to)[self.deck].held)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        if self.how == "played":
            return None
        gained = self.how == "gained"
        cards = deck_named(after, self.deck).named(self.cards, in_full=gained)
        way = "Into" if gained else "Out of"
        return Entry(
            labelled(f"{way} {holder_name(after, self.holder)}'s hidden hand: {cards}", self.label),
            notable=True,
        )


def holder_name(table: Table, holder: int) -> Phrase:
    """Within a sentence."""
    return table.name(holder) if holder else "the GM"


def _with_hand(held: dict[TextId, Hand], deck: TextId, hand: Hand) -> dict[TextId, Hand]:
    return {name: each for name, each in {**held, deck: hand}.items() if each.held or each.spent}


def _resized(deck: Deck, changes: dict[int, int], *, spent: int = 0, table: bool = False) -> Deck:
    """`changes` is by holder. `table` says that the cards on the table change as well."""
    hands = dict(deck.hands)
    for holder, change in changes.items():
        was = deck.size_of(holder)
        hands[holder] = HandSize(was.held + change, was.spent + spent)
    untouched = (d for d in deck.untouched if not (changes.keys() & d.to if d.to else table))
    sizes = {holder: size for holder, size in hands.items() if size != HandSize()}
    return replace(deck, hands=sizes, untouched=tuple(untouched))


def _free(table: Table, deck: Deck, cards: Cards, besides: int | None = None) -> bool:
    """Whether, for all that this reader knows, the cards are nowhere else."""
    known = (h.spent if h.holder == besides else h.held + h.spent for h in known_hands(table, deck))
    return not without(cards, without(deck.unseen, (card for hand in known for card in hand)))
