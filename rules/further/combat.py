"""Combat: opening one, rolling in it, and choosing the Class Die to lose."""

from typing import Any

from msgspec.structs import replace

from rules.audience import both
from rules.further import dice
from rules.further.bout import CHOOSING, FIGHTING, LOSES, Bout
from rules.further.sources import Sources, read_sources
from rules.further.state import CLASS, Further
from rules.moves import Call, Command, Plan
from rules.refusal import Refused
from rules.table.authority import controlled, gm_only, sheet_audience
from rules.table.chain import Chain
from rules.table.conflicts.conflict import Conflict, Note
from rules.table.conflicts.reading import read_sides, read_turn
from rules.table.conflicts.settling import note
from rules.table.conflicts.turns import act, aim, open_conflict, owed_in
from rules.table.reader import Reader
from rules.table.rolls.amending import close_rolls
from rules.table.sheets.traits import Trait, Traits, of_kind
from rules.table.wording import listed
from rules.words import Phrase, Word

COMBAT = "combat"
_WITH = ("with", "using")


class OpenCombat(Command[Further], frozen=True, tag="open-combat/1"):
    conflict: Conflict
    named: tuple[int, ...] = ()
    """Those whose classes the tag names, which makes it as hidden as their sheets."""

    def plan(self, state: Further, call: Call) -> Plan:
        gm_only(call, "open a combat")
        chain = Chain(state, call)
        opened = open_conflict(chain, self.conflict)
        says, sources = f"Open a combat. {terms(chain.state, opened)}", both(*map(sheet_audience, self.named))
        return chain.plan(says, audience=opened.audience, sources=sources)


class Attack(Command[Further], frozen=True, tag="attack/1"):
    conflict: int
    character: int
    target: int
    sources: Sources
    label: Word = 0

    def plan(self, state: Further, call: Call) -> Plan:
        chain = Chain(state, call)
        conflict = _in_stage(owed_in(chain, self.conflict, self.character), FIGHTING)
        target = aim(
            state,
            conflict,
            self.character,
            self.target,
            opponents(conflict, self.character),
            "[attack {}]".format,
        )
        classes = Bout(state, conflict).left[self.character]
        sources = Sources(
            (*(Trait(CLASS, name, n) for name, n in classes.items() if n), *self.sources.traits)
        )
        named = sources.paid_for(chain, self.character, conflict.id)
        attempt = dice.attack(state, sources.advantages, sources.challenges)
        attempt = replace(attempt, character=self.character, target=target, label=self.label)
        says = f"{state.name(self.character)} rolls against {state.name(target)}: one die"
        return act(chain, conflict, attempt, f"{says}, {named}." if named else f"{says}.")


class LoseDice(Command[Further], frozen=True, tag="lose-dice/1"):
    conflict: int
    character: int
    classes: tuple[Phrase, ...]
    """One for each die owed. The last stands for as many more as it can."""

    def plan(self, state: Further, call: Call) -> Plan:
        chain, name = Chain(state, call), state.name(self.character)
        _in_stage(owed_in(chain, self.conflict, self.character), CHOOSING)
        close_rolls(chain, self.character)
        for index in range(
            max(len(self.classes), Bout(state, state.conflicts[self.conflict]).debts[self.character])
        ):
            conflict, chosen = (
                chain.state.conflicts[self.conflict],
                self.classes[min(index, len(self.classes) - 1)],
            )
            bout = Bout(chain.state, conflict)
            if bout.debts[self.character] and bout.left[self.character].get(chosen):
                what = f"a {chosen} die" if state.characters[self.character].player else "a die"
                note(chain, conflict, Note(LOSES, self.character, chosen), f"{name} gives up {what}.")
            elif index == 0:
                raise Refused(f"{name} has no {chosen} die left in this combat.")
        return chain.plan(
            f"Choose {name}'s loss.", audience=conflict.audience, sources=sheet_audience(self.character)
        )


def _in_stage(conflict: Conflict, stage: str) -> Conflict:
    if conflict.standing.stage == CHOOSING != stage:
        raise Refused("Choose the Class Die that was lost before rolling again.", "[lose CLASS]")
    if conflict.standing.stage != stage:
        raise Refused("There is no Class Die to give up now.", "[attack]")
    return conflict


def opponents(conflict: Conflict, character: int) -> list[int]:
    return [other for other in conflict.opponents(character) if other in conflict.standing.owed]


def terms(state: Further, conflict: Conflict) -> Phrase:
    """The players' relevant classes, and what is left of them."""
    bout = Bout(state, conflict)
    each = (
        f"{state.name(who)} has {_classes(classes)}."
        for who, classes in bout.left.items()
        if state.characters[who].player
    )
    return " ".join(each) or "The lower roll loses a Class Die."


def _classes(classes: dict[Phrase, int]) -> Phrase:
    return listed(f"{name} {dice}" for name, dice in classes.items()) or "no relevant class"


def read_relevant(reader: Reader[Further], character: int) -> Traits:
    """After a name: `with Pirate + Sailor`, or `with no class`. Otherwise every class is relevant."""
    classes = [Trait(CLASS, trait.name, trait.value) for trait in of_kind(reader.sheet(character), CLASS)]
    if not reader.take(*_WITH):
        return tuple(classes)
    if reader.take("no classes", "no class", "nothing", "none"):
        return ()
    named = [reader.one_of(reader.traits(classes), "class")]
    while reader.take("+"):
        named.append(reader.one_of(reader.traits(classes), "class"))
    return tuple(dict.fromkeys(named))


def read_combat(reader: Reader[Further]) -> Command[Any]:
    gm_only(reader.scene.call, "open a combat")
    named = []

    def relevant(character: int) -> Traits:
        if reader.next in _WITH:
            named.append(character)
        return read_relevant(reader, character)

    sides = read_sides(reader, relevant)
    return OpenCombat(Conflict(COMBAT, sides, title=reader.label()), tuple(named))


def read_attack(reader: Reader[Further]) -> Command[Any]:
    conflict, character = read_turn(reader)
    target = 0 if reader.done or reader.next in ("+", "-") else reader.character()
    sources = read_sources(reader, character, {}, first=False)
    if any(trait.value > 0 for trait in of_kind(sources.traits, CLASS)):
        raise Refused(
            "The relevant classes were fixed as the combat began, and their dice are counted already."
        )
    return Attack(conflict.id, character, target, sources, reader.label())


def read_class(reader: Reader[Further], conflict: Conflict, character: int) -> Phrase:
    """One of the character's relevant classes."""
    controlled(reader.state, reader.scene.call, character)
    classes = Bout(reader.state, conflict).left.get(character, {})
    return reader.one_of({name: reader.spell(name) for name in classes}, "relevant class")


def read_lose(reader: Reader[Further]) -> Command[Any]:
    conflict, character = read_turn(reader, lambda c: c.standing.stage == CHOOSING)
    classes = [read_class(reader, conflict, character)]
    while reader.take(",", "and", "+"):
        classes.append(read_class(reader, conflict, character))
    reader.label_text()
    return LoseDice(conflict.id, character, tuple(classes))
