"""What a conflict, an initiative order or a call tells of itself, so as to have deadlines and orders."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.audience import Audience
from rules.component import Verb
from rules.decision import Decision
from rules.moves import Command
from rules.offer import Ask, Offer
from rules.scene import Scene, Tag
from rules.state import Partition, Table
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.table.turns.state import Order, orders_of
from rules.texts import Name, Phrase

CARDS: Partition[int] = Partition("cards", int, 0)
"""The highest number that a conflict or an initiative order has taken."""


def next_card(table: Table) -> int:
    return max(CARDS.each(table), default=0) + 1


def free_card(table: Table, number: int) -> int:
    """For a plan. The number is chosen as its tag is read, since it depends on private threads too."""
    return max(number, max(CARDS.held(table).values(), default=0) + 1)


@dataclass(kw_only=True)
class Wait:
    """An owner makes a subclass to say what its characters' orders may do."""

    key: str
    """Unique in its game, such as `#3`."""
    name: Phrase
    """Such as `contest #3`."""
    thread: int
    audience: Audience
    owed: tuple[int, ...]
    """Who has yet to act."""
    card: int = 0
    """The number by which tags name it. Without one, it takes no orders."""
    present: tuple[int, ...] = ()
    """Who may leave an order."""
    prompt: tuple[int, ...] = ()
    """Those of `owed` whose orders wait for no deadline, as the rest of a turn that one began."""
    turn_noun: str = "turn"
    order_verbs: Mapping[str, Verb] = field(default_factory=dict)
    limitless: tuple[str, ...] = ()
    """Those of `order_verbs` that take no `until`, since they are for when a gauge has run out."""
    expires: bool = False
    """Its deadline ends it, whoever is owed, and makes nobody overdue."""

    def expire(self, decision: Decision) -> None:
        """Ends one that `expires`, and so clears its clock."""
        raise NotImplementedError

    def down_to(self, gauge: Phrase) -> Phrase:
        """The words before an order's limit."""
        return f"{gauge} is down to"

    def gauges(self, table: Table, character: int) -> Mapping[Name, tuple[Phrase, int]]:
        """What an order's `until` may watch: by id, its name and how it stands. The first is the default."""
        return {}

    def orders_as_tried(self, table: Table, character: int) -> Sequence[Order]:
        """As a card lists them too. By default the newest comes first."""
        return orders_of(table, self, character)[::-1]

    def order_tag(self, verb: str, text: str) -> Tag:
        return Tag(verb, text)

    def check_order(self, reader: TagReader, command: Command) -> None:
        """Refuses an order that could never be carried out. `reader` read it with its player's rights."""

    def order_offers(self, menu: Menu, character: int) -> Iterable[tuple[Phrase, tuple[str | Ask, ...]]]:
        """A label for each kind of order, and its parameters, of which the first is its verb."""
        return ()

    def unordered(self, reader: TagReader, character: int) -> Command | None:
        """What is done for an absent character who has no order for it, if anything is."""
        return None

    def overdue_post(self, scene: Scene, usable: Callable[[int, str], bool]) -> str:
        """The tags to post when time is up, or nothing. `usable` tries a character's order with some verb.

        The post must change who is owed, or start the clock again.
        """
        for character in self.prompt or self.owed:
            verbs = (*(order.verb for order in self.orders_as_tried(scene.table, character)), "")
            if (verb := next((verb for verb in verbs if usable(character, verb)), None)) is not None:
                return self.overdue_tag(character, verb)
        return ""

    def overdue_tag(self, character: int, verb: str = "") -> str:
        """Reads as the character's order with that verb, or with none as what `unordered` gives."""
        return Offer(
            "",
            "",
            "overdue",
            (str(character), verb),
            self.card,
            does="Acts for someone who has missed a deadline.",
        ).tag
