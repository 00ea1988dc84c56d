"""Advantages and Challenges: what a tag names as helping or hindering."""

from msgspec import Struct

from rules.further.state import CLASS, DESCRIPTOR, EDGE, EPIC, FLAW, GEAR, Further
from rules.names import fold
from rules.refusal import Refused
from rules.table.chain import Chain
from rules.table.reader import Reader, typed
from rules.table.resources import pay
from rules.table.sheets.traits import Trait, of_kind
from rules.table.wording import counted
from rules.words import Phrase, say

MOST_DICE = 100
CIRCUMSTANCE = "circumstance"
_EPIC = Trait(EPIC, "an Epic Point", 1)


class Sources(Struct, frozen=True, array_like=True):
    traits: tuple[Trait, ...] = ()
    """Each value counts Advantages, or below zero Challenges."""

    @property
    def advantages(self) -> int:
        return sum(trait.value for trait in self.traits if trait.value > 0)

    @property
    def challenges(self) -> int:
        return -sum(trait.value for trait in self.traits if trait.value < 0)

    def paid_for(self, chain: Chain[Further], character: int, conflict: int = 0) -> Phrase:
        """Takes the Epic Points that they need, and names the source of every die."""
        if self.advantages + self.challenges > MOST_DICE:
            raise Refused(f"A roll can have {MOST_DICE} Advantages and Challenges at most.")
        if points := sum(trait.value for trait in of_kind(self.traits, EPIC)):
            pay(chain, character, EPIC, points, "spent", conflict=conflict)
        named = (
            f"{trait.name or CIRCUMSTANCE} {trait.value:+}" if trait.value else f"{trait.name} adds nothing"
            for trait in self.traits
        )
        return ", ".join(named)


def net_words(net: int) -> Phrase:
    return counted(abs(net), "net Advantage" if net > 0 else "net Challenge") if net else "no net Advantage"


def usable(sheet: tuple[Trait, ...]) -> list[Trait]:
    """Each with the Advantages that it is worth."""
    descriptors = (Trait(DESCRIPTOR, trait.note(), 1) for trait in of_kind(sheet, DESCRIPTOR) if trait.note())
    others = (Trait(trait.kind, trait.name, 1, trait.notes) for trait in of_kind(sheet, GEAR, EDGE, FLAW))
    return [
        *(Trait(CLASS, trait.name, trait.value) for trait in of_kind(sheet, CLASS)),
        *descriptors,
        *others,
    ]


def read_sources(reader: Reader[Further], character: int, lost: dict[Phrase, int], *, first: bool) -> Sources:
    """Things joined by `+` for an Advantage and `-` for a Challenge. The `first` may go without a sign.

    `lost` is how many of each class's dice are gone in combat.
    """
    names = reader.traits(usable(reader.sheet(character)))
    found: list[Trait] = []
    effects: set[tuple[int, str]] = set()
    while (sign := reader.take("+", "-")) or (first and not found and not reader.done):
        trait, way = _source(reader, names), -1 if sign == "-" else 1
        if trait.kind == FLAW and not sign:
            flaw = typed(names[trait])
            raise Refused("Say whether this Flaw hinders or helps.", f"[roll - {flaw}]", f"[roll + {flaw}]")
        if trait.kind == EPIC and way < 0:
            raise Refused("An Epic Point buys an Advantage, so it is written “+ epic”.")
        if trait in names and any((other.kind, other.name) == (trait.kind, trait.name) for other in found):
            raise Refused(f"{names[trait]} is named twice, and counts once.")
        value = max(0, trait.value - lost.get(trait.name, 0))
        if effect := fold(reader.spell(trait.note())):
            value *= (way, effect) not in effects
            effects.add((way, effect))
        found.append(Trait(trait.kind, trait.name, way * value))
    return Sources(tuple(found))


def _source(reader: Reader[Further], names: dict[Trait, str]) -> Trait:
    if trait := reader.maybe(names):
        return trait
    if reader.take("an epic point", "epic point", "epic"):
        return _EPIC
    amount, circumstance = reader.maybe_number(), reader.maybe_quote()
    if amount is None and circumstance is None:
        return reader.one_of(names, "class, descriptor or piece of Gear")
    if amount is not None and amount < 1:
        raise Refused("A circumstance is worth one die or more, after its + or -.")
    return Trait(CIRCUMSTANCE, say(reader.scene.word(circumstance or "")), amount or 1)
