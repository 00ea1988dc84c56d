"""Epic Points buy a re-roll or a lost Class Die. One buys an Advantage as `+ epic` in a roll."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.component import Component
from rules.decision import Decision
from rules.dice import roll
from rules.further.bout import Bout, RecoveredDie, class_name, owing_dice
from rules.further.character import EPIC
from rules.further.dice import OwnDice
from rules.further.losses import read_class
from rules.further.sources import spend_epic
from rules.moves import Command, Move, Plan
from rules.offer import Offer
from rules.outline import Outline
from rules.refusal import Refused
from rules.roll import Dice, Roll
from rules.state import Table
from rules.table.characters.authority import acting
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.offers import turn_offer
from rules.table.conflicts.reading import read_turn
from rules.table.conflicts.settling import choose
from rules.table.conflicts.state import live_conflict, numbered, visible_conflicts
from rules.table.resources.balance import balance_of
from rules.table.rolls.amending import Amend, amend, amendable
from rules.table.rolls.attempt import Attempt, open_roll
from rules.table.sheets.state import sheet_audience
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Name, Phrase, TextId


class ThrowAgain(Amend, frozen=True, tag="throw-again/1"):
    die: int
    label: TextId = NO_TEXT

    def draw(self, dice: Dice) -> tuple[Roll, int, int]:
        rolled = roll("1d6", dice)
        return replace(rolled, label=self.label), rolled.value, self.die

    def outlines(self) -> tuple[Outline, ...]:
        return (Outline("1d6", self.label),)


class RerollDie(Command, frozen=True, tag="reroll/1"):
    character: int
    number: int
    face: int | None
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        attempt: Attempt[OwnDice] = amendable(decision.table, self.character, self.number)
        if attempt.waiting:
            raise Refused(f"The dice of roll {self.number} haven't fallen. Post it first, then re-roll one.")
        faces = attempt.pool.showing
        face = faces[0] if self.face is None and len(set(faces)) == 1 else self.face
        if face is None or face not in faces:
            fixes = (f"[reroll {each}]" for each in sorted(set(faces)))
            raise Refused(f"Name a face that one of the dice of roll {self.number} shows.", *fixes)
        spend_epic(decision, self.character, by_roll=True, conflict=attempt.conflict)
        return amend(decision, self.character, ThrowAgain(self.number, faces.index(face), self.label))

    def says(self, table: Table, move: Move) -> Phrase:
        die = f"a {self.face or 'die'} of roll {self.number}"
        return f"{table.name(self.character)} spends an Epic Point to re-roll {die}."


class Recover(Command, frozen=True, tag="recover/1"):
    conflict: int
    character: int
    name: Name
    """The class's id."""

    def plan(self, decision: Decision) -> Plan:
        table, who = decision.table, self.character
        acting(decision, who)
        conflict = live_conflict(table, self.conflict)
        bout = Bout(table, conflict)
        if not conflict.running or who in bout.defeated:
            raise Refused(f"The fight is over for {table.name(who)}. A die is recovered only during combat.")
        if bout.left[who][self.name] >= bout.full[who].get(self.name, 0):
            raise Refused(f"{table.name(who)} has lost no {class_name(table, who, self.name)} die.")
        spend_epic(decision, who, conflict=conflict.id)
        choose(decision, conflict, RecoveredDie(character=who, of=self.name))
        return Plan(audience=conflict.audience, sources_to=sheet_audience(who))

    def says(self, table: Table, move: Move) -> Phrase:
        name = class_name(table, self.character, self.name)
        return f"{table.name(self.character)} spends an Epic Point to recover one {name} die."


def read_epic(reader: TagReader) -> Command:
    use = reader.expect(
        "reroll", "re-roll", "recover", fixes=("[reroll 3]", "[recover CLASS]", "[roll CLASS + epic]")
    )
    return read_recover(reader) if use == "recover" else read_reroll(reader)


def read_recover(reader: TagReader) -> Command:
    conflict, character = read_turn(reader)
    id = read_class(reader, conflict, character)
    return Recover(conflict.id, character, id, comment=reader.label())


def read_reroll(reader: TagReader) -> Command:
    character = reader.actor()
    attempt = open_roll(reader.scene, character)
    reader.take("a", "the")
    return RerollDie(character, attempt.number if attempt else 0, reader.maybe_number(), reader.label())


class EpicPoints(Component):
    verbs = MappingProxyType({"epic": read_epic, "reroll": read_reroll, "recover": read_recover})
    reasons = MappingProxyType({"spent": "spent"})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.controlled:
            if balance_of(menu.table, character, EPIC):
                conflicts = [
                    each for each in visible_conflicts(menu.scene) if each.running and each.has(character)
                ]
                yield from _rerolls(menu, character, conflicts)
                for conflict in conflicts:
                    yield from _recoveries(menu, conflict, character)


def _rerolls(menu: Menu, character: int, conflicts: list[Conflict]) -> Iterator[Offer]:
    attempt = open_roll(menu.scene, character)
    if not attempt or attempt.waiting:
        return
    # Choosing a loss closes the roll, so the last chance to re-roll stands beside that choice.
    choosing = (c for c in conflicts if c.id == attempt.conflict and character in owing_dice(menu.table, c))
    conflict, name = next(choosing, None), menu.table.name(character)
    group = (
        f"{name} in {numbered(menu.table, conflict.id)}" if conflict else f"{name}'s roll {attempt.number}"
    )
    # A 6 can't be bettered, and in a combat nothing gains more than the lowest die.
    faces = sorted(set(attempt.pool.showing) - {6})
    for face in faces[:1] if attempt.conflict else faces:
        label = f"Re-roll a {face}, for an Epic Point"
        yield menu.act(
            character,
            group,
            label,
            "reroll",
            str(face),
            thread=conflict.thread if conflict else 0,
            boost=True,
            does="Throws that die again, and the new face stands.",
        )


def _recoveries(menu: Menu, conflict: Conflict, character: int) -> Iterator[Offer]:
    for id in Bout(menu.table, conflict).full[character]:
        if menu.allows(Recover(conflict.id, character, id)):
            name = class_name(menu.table, character, id)
            label = f"Recover one {name} die, for an Epic Point"
            yield turn_offer(
                menu,
                conflict,
                character,
                label,
                "recover",
                menu.typed(name),
                owed=False,
                boost=True,
                does="Brings back a Class Die that this combat cost you.",
            )
