"""A deadline's post is logged under a GM, but repeats the words of whoever left its standing orders."""

from events.log.event import Event
from events.log.parts import Facts, Planned, Posted, Texts, first_text_id
from rules.table.turns.orders import OrdersChanged


class OrderedWords:
    """Finds one member's. Events must come in order."""

    def __init__(self) -> None:
        self._theirs: dict[tuple[str, ...], bool] = {}
        """Of the latest order, by its character and its verb, as `Wait.overdue_tag` writes them."""

    def note(self, event: Event, *, theirs: bool) -> None:
        for fact in (fact for part in event.all(Facts) for fact in part.facts):
            if isinstance(fact, OrdersChanged) and fact.orders and not fact.failed:
                self._theirs[str(fact.character), fact.orders[-1].verb] = theirs

    def parts_in(self, event: Event) -> set[int]:
        """Their numbers. A tag's texts follow its plan, and the first of them is the tag."""
        found: set[int] = set()
        if (posted := event.one(Posted)) and posted.overdue:
            typed = {text_id: text for part in event.all(Texts) for text_id, text in part.texts.items()}
            tag = ""
            for number, part in enumerate(event.parts):
                if isinstance(part, Planned):
                    tag = typed.get(first_text_id(event.position, part.tag), "")
                elif isinstance(part, Texts) and self._theirs.get(tuple(tag.split()[1:3])):
                    found.add(number)
        return found
