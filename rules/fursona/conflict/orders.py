"""What a standing order can do in a conflict: something for each of its stages."""

from collections.abc import Callable, Iterator, Mapping

from rules.component import Verb
from rules.fursona.conflict.exchange import TakeAction, read_action
from rules.fursona.conflict.last_chance import read_concede, read_last_chance
from rules.fursona.conflict.stress import ATTACK, PARRY, TIE, TIEBREAK
from rules.fursona.traits import BACKSTORY
from rules.fursona.transformations import form_asks
from rules.moves import Command
from rules.offer import Ask
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.conflicts.waiting import ConflictWait
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import Phrase

TURN_VERBS: Mapping[str, Verb] = {
    **dict.fromkeys((ATTACK, PARRY, TIEBREAK), read_action),
    "last": read_last_chance,
    "concede": read_concede,
}


class Exchange(ConflictWait):
    def check_order(self, reader: TagReader, command: Command) -> None:
        super().check_order(reader, command)
        aimed = isinstance(command, TakeAction) and not reader.sender.overdue and command.target
        if aimed and aimed not in self.conflict.opponents(reader.sender.speaker):
            raise Refused(f"{reader.table.name(aimed)} isn't an opponent in {self.name}.")

    def overdue_post(self, scene: Scene, usable: Callable[[int, str], bool]) -> str:
        """An order to concede gives way to one for a last chance, whichever is newer."""

        def preferred(character: int, verb: str) -> bool:
            return usable(character, verb) and not (verb == "concede" and usable(character, "last"))

        return super().overdue_post(scene, preferred)

    def order_offers(self, menu: Menu, character: int) -> Iterator[tuple[Phrase, tuple[str | Ask, ...]]]:
        forms, foes = form_asks(menu, character, self.conflict), self.conflict.opponents(character)
        first = (
            (menu.who("Whom, for as long as they are in it", foes).but(optional=True),) if foes[1:] else ()
        )
        yield "Standing order: attack", (ATTACK, *first, *forms)
        yield "Standing order: parry", (PARRY, *forms)
        yield "Standing order: flee", ("flee",)
        if stories := of_kind(sheet_of(menu.table, character), BACKSTORY):
            story = Ask("BACKSTORY", "Backstory", tuple(menu.typed(each.name) for each in stories))
            yield "Standing order: a last chance", ("last", "chance", story)
        yield "Standing order: concede", ("concede",)
        if self.conflict.standing.stage in (TIE, TIEBREAK):
            yield "Standing order: roll the tiebreak", (TIEBREAK, *forms)
