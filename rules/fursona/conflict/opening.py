"""The GM opens a conflict, and modifies its pools."""

from msgspec.structs import replace

from rules.decision import Decision
from rules.fursona.conflict.stress import FIGHTING
from rules.fursona.conflict.terms import Footing, Modified, StressTerms, read_footing
from rules.fursona.house_rules import CLASSES
from rules.fursona.recipe import ABILITY_ASK, read_modifiers
from rules.fursona.traits import ABILITY, CLASS_SKILL, SKILL, abilities, skills
from rules.moves import Command, Fact, Move, Plan, Source
from rules.names import fold
from rules.offer import Ask, Offer
from rules.refusal import Moot, Refused
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.authority import gm_only
from rules.table.conflicts.acting import open_conflict, opens_as_asked
from rules.table.conflicts.conflict import Conflict, Participant
from rules.table.conflicts.offers import ABOUT_ASK, side_asks
from rules.table.conflicts.reading import choose_conflict, read_sides
from rules.table.conflicts.settling import choose
from rules.table.conflicts.state import lineup, live_conflict
from rules.table.house.switches import in_force
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import Trait, of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.table.turns.wait import next_card
from rules.texts import Phrase, TextId, say

DICE_ASK = Ask("DICE", "Dice for everyone", ("+3", "+2", "+1", "-1", "-2", "-3"), optional=True)


class OpenConflict(Command, frozen=True, tag="open-conflict/2"):
    conflict: Conflict[StressTerms, Footing, Modified]

    def plan(self, decision: Decision) -> None:
        gm_only(decision.sender, "open a conflict")
        open_conflict(decision, self.conflict)

    def allows(self, fact: Fact) -> bool:
        return opens_as_asked(fact, self.conflict)

    def says(self, table: Table, move: Move) -> Phrase:
        terms = self.conflict.terms.words(table, self.conflict)
        return f"Open a conflict, {lineup(table, self.conflict)}, rolling {terms}."


class ModifyPool(Command, frozen=True, tag="modify-pool/1"):
    conflict: int
    character: int
    """0 for everyone."""
    amount: int
    source: TextId

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "modify a pool")
        conflict = live_conflict(decision.table, self.conflict)
        if conflict.standing.stage != FIGHTING or (
            self.character and not conflict.participant(self.character)
        ):
            raise Moot(f"There is no such pool to modify in conflict #{conflict.id}.")
        choose(
            decision,
            conflict,
            Modified(character=self.character, modifier=Source(say(self.source), self.amount)),
        )
        return Plan(audience=conflict.audience)


def _any_skills(scene: Scene) -> dict[Trait, str]:
    """The game's skills, and one of each class skill that a character in play has."""
    table = scene.table
    own = (t for one in table.active() for t in of_kind(sheet_of(table, one.id), CLASS_SKILL))
    names = {fold(scene.phrase(each.name)): each for each in skills(table, ())}
    for skill in own if in_force(table, CLASSES) else ():
        names.setdefault(fold(scene.phrase(skill.name)), skill)
    return {each: scene.phrase(each.name) for each in names.values()}


def read_conflict_opened(reader: TagReader) -> Command:
    gm_only(reader.sender, "open a conflict")
    names = _any_skills(reader.scene) | reader.traits(abilities(()))
    chosen = [reader.one_of(names, "skill or ability")]
    shared = read_modifiers(reader, names.values())
    if reader.take("+"):
        chosen.append(reader.one_of(names, "skill or ability"))
    if len(ability := of_kind(tuple(chosen), ABILITY)) != 1:
        raise Refused(
            "A conflict names one ability and one skill.", "[conflict Athletics + Physical: NAME vs NAME]"
        )
    skill = next((each for each in chosen if each.kind != ABILITY), Trait(SKILL, ""))
    copy = reader.scene.store_name(names[skill]) if skill.kind == CLASS_SKILL else ""
    terms = StressTerms(ability[0].id, skill.id, copy, shared + read_modifiers(reader))
    if reader.maybe_quote() is not None:
        raise Refused("A circumstance needs its number of dice before it, as in -1 “fog”.")
    reader.expect(":", fixes=["[conflict Athletics + Physical: NAME vs NAME]"])
    return OpenConflict(Conflict(terms, _read_lineup(reader), reader.label(), next_card(reader.table)))


def _read_lineup(reader: TagReader) -> tuple[Participant[Footing], ...]:
    for_side: dict[int, tuple[int, Footing]] = {}
    """By where it is typed, so that what follows a mob counts once. With a character of that side."""

    def footing(character: int) -> Footing:
        own, place = read_footing(reader), reader.place
        for_side[place] = character, read_footing(reader, each=True)
        return own

    sides = read_sides(reader, footing)
    side_of = {one.character: one.side for one in sides}

    def with_shared(one: Participant[Footing]) -> Participant[Footing]:
        shared = (given for who, given in for_side.values() if side_of[who] == one.side)
        return replace(one, entrance=sum(shared, one.entrance or Footing()))

    return tuple(map(with_shared, sides))


def read_modify(reader: TagReader) -> Command:
    number = reader.trailing_reference()
    character = 0 if reader.take("everyone", "all") or reader.signed else reader.subject()
    amount = reader.number("a number of dice", "[modify everyone -1: fog]")
    reader.take("dice", "die")
    conflict = choose_conflict(
        reader, number, lambda c: c.standing.stage == FIGHTING, lambda c: c.participant(character)
    )
    source = ": ".join(filter(None, (reader.maybe_quote(), reader.label_text())))
    return ModifyPool(conflict.id, character, amount, reader.scene.store_text(source, conflict.audience))


def opening_offer(menu: Menu) -> Offer:
    skill = Ask("SKILL", "Skill", lambda: map(typed, _any_skills(menu.scene).values()))
    why = Ask("CIRCUMSTANCE", "Why those dice", optional=True, hint="Such as fog.", form='"{}"')
    edges = (
        DICE_ASK.but(word="STRESS", label="Extra stress for each of them", form="each {} stress"),
        DICE_ASK.but(label="Dice for each of them", form="each {} dice"),
    )
    one, versus, other = side_asks(menu)
    asks = (skill, ABILITY_ASK, DICE_ASK, why, ":", one, *edges, versus, other, *edges)
    return menu.offer(
        "New conflict",
        "Open a conflict",
        "conflict",
        *asks,
        note=ABOUT_ASK,
        does="Sets two sides against each other, each with stress to lose.",
    )
