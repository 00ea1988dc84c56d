"""A draw: one die for each card, over the cards that the table can't see.

Those are the same for every reader, so the die's size tells nothing. A die that points at a card which is
out is thrown again, and that would give the card away. So the dice are for the GMs alone wherever the deck
has a card that is hidden from anyone who would see them.
"""

from collections import Counter

from msgspec.structs import replace

from rules.audience import GMS, Audience
from rules.decision import Decision
from rules.moves import Command, Fact, Move, Plan, Step
from rules.outline import Outline, Scoring
from rules.refusal import Refused
from rules.roll import Dice, Die, Roll, Throw
from rules.state import Table
from rules.table.characters.authority import in_play
from rules.table.decks.deck import CardDraw, Cards, Deck, deck_named, hand_of, held_decks, require_settled
from rules.table.decks.facts import CardsDrawn, DrawAwaited, DrawUndone, HandChanged, holder_name
from rules.table.decks.moving import discard_if_retired, require_hand, require_own_hand
from rules.table.rolls.throwing import OVERTAKEN
from rules.table.rolls.voiding import RollVoided
from rules.texts import NO_TEXT, Phrase, TextId, say
from rules.wording import counted, listed


class CardDice(Roll, frozen=True, tag="card-dice/1"):
    def critical(self) -> None:
        return None

    def outcome(self) -> Phrase:
        return counted(len(self.throws[0].dice), "card")

    def note(self, throw: int) -> Phrase:
        return "thrown again" if throw else ""


class ThrowForCards(Step, frozen=True, tag="throw-for-cards/1"):
    deck: TextId
    draw: CardDraw
    among: Cards
    """The card that each face points at."""
    label: TextId = NO_TEXT

    @property
    def formula(self) -> str:
        return f"{self.draw.total}d{len(self.among)}"

    def outlines(self) -> tuple[Outline, ...]:
        return (
            Outline(self.formula, scoring=Scoring((self.formula,), ties=len(self.among), looked_up=True)),
        )

    def resolve(self, decision: Decision, dice: Dice) -> None:
        draw, sides = self.draw, len(self.among)
        first = tuple(dice.draw(sides) for _ in range(draw.total))
        roll = CardDice(self.formula, (_thrown(sides, first),), first, sum(first))
        decision.rolls.append(roll)
        deck = deck_named(decision.table, self.deck)
        if draw not in deck.awaited:
            raise Refused(OVERTAKEN)
        free, faces, cards = self._free_faces(decision.table, deck), list(first), list[int]()
        assert len(free) >= draw.total, "no card goes back in while a draw is awaited"
        for face in faces:
            if face in free:
                free.remove(face)
                cards.append(self.among[face - 1])
            else:
                faces.append(dice.draw(sides))
        if again := tuple(faces[draw.total :]):
            decision.rolls[-1] = replace(
                roll, throws=(*roll.throws, _thrown(sides, again)), faces=tuple(faces)
            )
        face_up = () if draw.to else tuple(cards)
        decision.add(deck.audience, CardsDrawn(deck=deck.name, draw=draw, face_up=face_up, label=self.label))
        for at, holder in enumerate(draw.to):
            dealt = tuple(cards[at :: len(draw.to)])
            decision.add(deck.hand_audience(holder), HandChanged(deck.name, holder, "gained", dealt))
            discard_if_retired(decision, deck.name, holder)

    def _free_faces(self, table: Table, deck: Deck) -> set[int]:
        """One for each card that is in the deck now, which other draws may have changed since this began."""
        remaining = Counter(deck.unseen)
        for holder in deck.hands:
            hand = hand_of(table, deck, holder)
            remaining.subtract(hand.held + hand.spent)
        free = set()
        for face, card in enumerate(self.among, 1):
            remaining[card] -= 1
            if remaining[card] >= 0:
                free.add(face)
        return free

    def allows(self, fact: Fact, move: Move) -> bool:
        return not isinstance(fact, DrawAwaited) or (fact.deck, fact.draw) == (self.deck, self.draw)

    def forfeit(self, decision: Decision) -> None:
        for deck in held_decks(decision.table):
            if self.draw in deck.awaited:
                decision.add(deck.audience, DrawUndone(deck=deck.name, draw=self.draw))


def _thrown(sides: int, faces: tuple[int, ...]) -> Throw:
    return Throw(tuple(Die(sides, face) for face in faces))


class DrawCards(Command, frozen=True, tag="draw-cards/1"):
    deck: TextId
    count: int = 1
    to: tuple[int, ...] = ()
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, sender = decision.table, decision.sender
        deck = deck_named(table, self.deck)
        for holder in self.to:
            require_hand(table, holder)
            require_own_hand(table, sender, holder)
            if holder:
                in_play(table, holder)
        dice = self._dice_audience(deck)
        draw = CardDraw(sender.number, self.count, self.to, dice != GMS, sender.post, sender.time)
        if self.count < 1:
            raise Refused("Draw at least one card.")
        if draw.total > deck.unclaimed:
            left = counted(deck.unclaimed, "card")
            raise Refused(f"{deck.worded} has {left} left, and this takes {draw.total:,}. Shuffle it first.")
        for other in deck.awaited:
            # A post's own draws fall in order. Another's could fall after this one, and show what it took.
            apart = (other.post, other.time) != (draw.post, draw.time)
            if apart and other.open_dice and self.to not in ((), other.to):
                require_settled(replace(deck, awaited=(other,)), sender)
        decision.add(deck.audience, DrawAwaited(deck=deck.name, draw=draw))
        return Plan(ThrowForCards(deck.name, draw, deck.unseen, self.label), 1, dice)

    def _dice_audience(self, deck: Deck) -> Audience:
        hiding = {*deck.hands, *(holder for draw in deck.awaited for holder in draw.to)}
        if self.to[1:] or hiding - {*self.to}:
            return GMS
        return deck.hand_audience(self.to[0]) if self.to else deck.audience

    def says(self, table: Table, move: Move) -> Phrase:
        deck, hands = deck_named(table, self.deck), listed(holder_name(table, each) for each in self.to)
        where = f"face down, for {'each of ' * (len(self.to) > 1)}{hands}" if self.to else "face up"
        hidden = self._dice_audience(deck) == GMS and not move.sender.gm
        why = " Only GMs see its dice, which would give away a hidden card." if hidden else ""
        label = f" ({say(self.label)})" if self.label else ""
        return f"Draw {counted(self.count, 'card')} from {deck.worded}, {where}{label}.{why}"

    def says_beside_dice(self, table: Table) -> Phrase:
        return ""


def undo_draw(decision: Decision, fact: RollVoided, to: Audience, before: Table) -> None:
    for deck in held_decks(decision.table):
        for draw in (*deck.awaited, *deck.untouched):
            if draw.number == fact.number:
                if draw in deck.untouched:
                    require_settled(deck, decision.sender)
                decision.add(deck.audience, DrawUndone(deck=deck.name, draw=draw))
