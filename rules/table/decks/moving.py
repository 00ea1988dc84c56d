"""Playing, passing and discarding cards, and shuffling them back in."""

from rules.audience import Audience
from rules.decision import Decision
from rules.moves import Command, Plan, Sender
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import controlled, gm_only, in_play
from rules.table.characters.roster import CharacterChanged
from rules.table.decks.deck import Cards, Deck, deck_named, hand_of, held_decks, require_settled, without
from rules.table.decks.facts import (
    CardsCleared,
    CardsGiven,
    CardsPlayed,
    DeckShuffled,
    HandChanged,
    holder_name,
)
from rules.texts import NO_TEXT, TextId


def require_hand(table: Table, holder: int) -> None:
    if holder and not table.characters[holder].player:
        raise Refused(f"{table.name(holder)} is an NPC, and has no hand. The GMs share one.")


def require_own_hand(table: Table, sender: Sender, holder: int) -> None:
    """A GM may use anyone's."""
    if holder:
        controlled(table, sender, holder)
    elif not sender.gm:
        raise Refused("A hand belongs to a character. Make one, or say which of yours with “as” and a name.")


def _require_held(table: Table, deck: Deck, holder: int, cards: Cards) -> None:
    if missing := without(cards, hand_of(table, deck, holder).held):
        raise Refused(f"{deck.named(missing[:1])} isn't in {holder_name(table, holder)}'s hand.")


class PlayCards(Command, frozen=True, tag="play-cards/1"):
    deck: TextId
    holder: int
    cards: Cards
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, holder, cards = decision.table, self.holder, self.cards
        deck = deck_named(table, self.deck)
        require_own_hand(table, decision.sender, holder)
        # The table's fact comes first, so that an audit can judge it without the hand.
        decision.add(deck.audience, CardsPlayed(deck=deck.name, holder=holder, cards=cards, label=self.label))
        _require_held(table, deck, holder, cards)
        decision.add(deck.hand_audience(holder), HandChanged(deck.name, holder, "played", cards))
        return Plan(audience=deck.audience)


class GiveCards(Command, frozen=True, tag="give-cards/1"):
    """Face down: to another hand or, with no `taker`, to the discards."""

    deck: TextId
    holder: int
    cards: Cards
    taker: int | None = None
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, holder, cards, taker = decision.table, self.holder, self.cards, self.taker
        deck = deck_named(table, self.deck)
        require_own_hand(table, decision.sender, holder)
        if taker == holder:
            raise Refused("Pass cards to someone else.")
        if taker:
            require_hand(table, taker)
            in_play(table, taker)
        _require_held(table, deck, holder, cards)
        own = deck.hand_audience(holder)
        decision.add(deck.audience, CardsGiven(deck=deck.name, holder=holder, count=len(cards), taker=taker))
        decision.add(
            own, HandChanged(deck.name, holder, "spent" if taker is None else "passed", cards, self.label)
        )
        if taker is not None:
            decision.add(deck.hand_audience(taker), HandChanged(deck.name, taker, "gained", cards))
        return Plan(audience=own)


def discard_if_retired(decision: Decision, name: TextId, holder: int) -> None:
    """Face down, so that the next shuffle brings the cards back into play."""
    deck = deck_named(decision.table, name)
    if (
        holder
        and decision.table.characters[holder].status == "retired"
        and (count := deck.size_of(holder).held)
    ):
        # The table's fact comes first, so that an audit can judge it without the hand.
        decision.add(deck.audience, CardsGiven(deck=name, holder=holder, count=count))
        cards = hand_of(decision.table, deck, holder).held
        decision.add(deck.hand_audience(holder), HandChanged(name, holder, "spent", cards))


def discard_hands_of_retired(decision: Decision, fact: CharacterChanged, to: Audience, before: Table) -> None:
    for deck in held_decks(decision.table) if fact.how == "retired" else ():
        discard_if_retired(decision, deck.name, fact.character.id)


class ClearCards(Command, frozen=True, tag="clear-cards/1"):
    deck: TextId
    cards: Cards
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        deck = deck_named(decision.table, self.deck)
        if missing := without(self.cards, deck.face_up):
            raise Refused(f"{deck.named(missing[:1])} isn't on the table.")
        decision.add(deck.audience, CardsCleared(deck=deck.name, cards=self.cards, label=self.label))
        return Plan(audience=deck.audience)


class ShuffleDeck(Command, frozen=True, tag="shuffle-deck/1"):
    deck: TextId
    everything: bool = False
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        deck = deck_named(decision.table, self.deck)
        if self.everything and any(size.held for size in deck.hands.values()):
            gm_only(decision.sender, "take back the cards in people's hands")
        require_settled(deck, decision.sender)
        decision.add(
            deck.audience, DeckShuffled(deck=deck.name, everything=self.everything, label=self.label)
        )
        return Plan(audience=deck.audience)
