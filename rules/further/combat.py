"""A combat, and opening one, which fixes the classes that are relevant to it."""

from collections.abc import Iterator
from functools import partial

from rules.audience import both
from rules.decision import Decision
from rules.further.attacks import read_attack
from rules.further.bout import FIGHTING, POOLED, Bout, Pairing, Relevant, class_name, owing_dice
from rules.further.character import CLASS, GEAR
from rules.further.losses import forced_losses, read_lose
from rules.moves import Command, Move, Plan
from rules.names import fold
from rules.offer import Ask
from rules.state import Table
from rules.table.characters.authority import gm_only
from rules.table.conflicts.acting import open_conflict
from rules.table.conflicts.conflict import Conflict, Standing, Track, TrackMoved
from rules.table.conflicts.reading import read_sides
from rules.table.conflicts.state import actions_in
from rules.table.conflicts.terms import Terms
from rules.table.conflicts.waiting import ConflictWait
from rules.table.sheets.state import sheet_audience, sheet_of
from rules.table.sheets.traits import Trait, of_kind
from rules.table.tags.cursor import AND
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.table.turns.state import orders_of
from rules.table.turns.wait import Wait, next_card
from rules.texts import Phrase
from rules.wording import listed

_WITH = ("with", "using")


class Combat(Terms, frozen=True, tag="combat/1"):
    goes_on: bool = False
    """The others attack while someone chooses a lost die. Up to release 0.2.0 they waited."""

    @property
    def kind(self) -> str:
        return "combat"

    def judge(self, table: Table, conflict: Conflict) -> Standing:
        return Bout(table, conflict).standing(halting=not self.goes_on)

    def fells(self, track: Track) -> bool:
        return not track.now

    def read_entrance(self, reader: TagReader, character: int) -> Relevant:
        """After a name: `with Pirate + Sailor`, or `with no class`. Otherwise every class is relevant."""
        classes = reader.traits(of_kind(reader.sheet(character), CLASS))
        named = list(classes)
        if reader.take(*_WITH):
            named = (
                []
                if reader.take("no classes", "no class", "nothing", "none")
                else _read_classes(reader, classes)
            )
        return Relevant({trait.id: trait.value for trait in named})

    def admit(
        self, decision: Decision, conflict: Conflict, character: int, asked: Relevant | None
    ) -> Relevant:
        # Ruling: the whole table reads what a fighter enters with, so a hidden NPC's classes are pooled.
        classes = asked.classes if asked else {}
        hidden = len(classes) > 1 and not decision.table.characters[character].shown
        return Relevant({POOLED: sum(classes.values())} if hidden else classes)

    def may_join(self, conflict: Conflict) -> bool:
        return conflict.running and conflict.standing.stage == FIGHTING

    def wait(self, table: Table, conflict: Conflict) -> Wait:
        # Nobody should wait again for someone who owes a die for a roll that their order made.
        choosing = owing_dice(table, conflict)
        last = {each.character: each.pool for each in actions_in(table, conflict)} if choosing else {}
        away = (who for who in choosing if who in last and last[who].ordered)
        return CombatWait.of(table, conflict, {"attack": read_attack, "lose": read_lose}, prompt=away)

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        """The players' relevant classes, and what is left of them."""
        left = {
            who: classes
            for who, classes in Bout(table, conflict).left.items()
            if table.characters[who].player
        }
        named = {
            who: listed(f"{class_name(table, who, id)} {dice}" for id, dice in left[who].items())
            for who in left
        }
        each = (f"{table.name(who)} has {classes or 'no relevant class'}." for who, classes in named.items())
        return " ".join(each) or "The lower roll loses a Class Die."

    def status(self, table: Table, conflict: Conflict) -> Phrase:
        if choosing := owing_dice(table, conflict):
            return f"{listed(map(table.name, choosing))} must choose the class that loses a die."
        if conflict.standing.decided:
            victors = Bout(table, conflict).fighting
            return (
                f"{listed(map(table.name, victors))} {'win' if victors[1:] else 'wins'}."
                if victors
                else "Nobody is left."
            )
        return "The fight goes on." if conflict.exchange > 1 else ""

    def news(self, table: Table, conflict: Conflict) -> Phrase:
        bout = Bout(table, conflict)
        pairings = (_pairing_worded(table, conflict, each) for each in bout.pairings)
        return "\n".join((*pairings, *(f"{table.name(who)} is defeated." for who in bout.fell)))


def _pairing_worded(table: Table, conflict: Conflict, pairing: Pairing) -> Phrase:
    # A roll that was whispered or secret decides its pairing without showing its total.
    shown, scores = conflict.shows(*(roll.audience for roll in pairing.rolls if roll)), []
    for who, roll, total in zip(*pairing, strict=True):
        before = f" ({roll.score} before Challenges)" if roll and roll.score != total else ""
        scores.append(table.name(who) + f" with {total}{before}" * shown)
    result = (
        f"{table.name(pairing.loser)} loses a Class Die" if pairing.loser else "a tie, which costs nothing"
    )
    return f"{' against '.join(scores)}: {result}."


class CombatWait(ConflictWait):
    def down_to(self, gauge: Phrase) -> Phrase:
        return f"{gauge} are down to"

    def order_offers(self, menu: Menu, character: int) -> Iterator[tuple[Phrase, tuple[str | Ask, ...]]]:
        def actions() -> list[str]:
            foes = self.conflict.opponents(character)
            attacks = [f"attack {menu.name(foe)}" for foe in foes] if foes[1:] else ["attack"]
            gear = [
                "",
                *(
                    f" with {menu.typed(each.name)}"
                    for each in of_kind(sheet_of(menu.table, character), GEAR)
                ),
            ]
            return [*(attack + piece for attack in attacks for piece in gear), "flee"]

        yield (
            "Leave a standing order",
            (Ask("ACTION", "If you are away (a lost die comes from your smallest class)", actions),),
        )

    def unordered(self, reader: TagReader, character: int) -> Command | None:
        # Ruling: an order to attack also takes the losses, or its first one would halt the fight.
        owing = character in owing_dice(reader.table, self.conflict)
        ordered = owing and orders_of(reader.table, self, character)
        return forced_losses(reader.table, self.conflict, character) if ordered else None


class OpenCombat(Command, frozen=True, tag="open-combat/2"):
    conflict: Conflict[Combat, Relevant, TrackMoved]

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "open a combat")
        opened = open_conflict(decision, self.conflict)
        # It holds everyone's classes, so it is as hidden as their sheets.
        sheets = (sheet_audience(one.character) for one in opened.participants)
        return Plan(audience=opened.audience, sources_to=both(*sheets))

    def says(self, table: Table, move: Move) -> Phrase:
        return f"Open a combat. {self.conflict.terms.words(table, self.conflict)}"


def _read_classes(reader: TagReader, classes: dict[Trait, str]) -> list[Trait]:
    named = [reader.one_of(classes, "class")]
    # A comma or an “and” may also lead to the next fighter, whose name comes first.
    cast = [fold(name) for name in reader.cast().values()]
    listed_after = {
        (trait, joiner): f"{joiner} {name}"
        for trait, name in classes.items()
        for joiner in AND
        if not any(other.startswith(fold(name)) for other in cast)
    }
    while True:
        if reader.take("+"):
            named.append(reader.one_of(classes, "class"))
        elif more := reader.maybe(listed_after):
            named.append(more[0])
        else:
            return named


def read_combat(reader: TagReader) -> Command:
    gm_only(reader.sender, "open a combat")
    sides = read_sides(reader, partial(Combat().read_entrance, reader))
    return OpenCombat(Conflict(Combat(goes_on=True), sides, reader.label(), next_card(reader.table)))
