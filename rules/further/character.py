"""The character sheet and its limits."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.further.ready_made import CAST
from rules.names import fold, quoted
from rules.refusal import Refused
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.component import Characters
from rules.table.characters.ready_made import row_answers, slot_answers
from rules.table.resources.awards import ResourceKind
from rules.table.resources.component import Resources
from rules.table.sheets.comparing import Named, SheetRoll
from rules.table.sheets.layout import Bounds, Breach, Column, Fieldset, Rows, Slot
from rules.table.sheets.naming import clean_name
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import Trait, TraitEdit, Traits, of_kind
from rules.views import Meter, ReadyMade, Sheet
from rules.wording import counted

CLASS, DESCRIPTOR, EDGE, FLAW, GEAR = "class", "descriptor", "edge", "flaw", "gear"
EPIC, LEVELS = "Epic Points", "Levels"
CLASS_DICE, STARTING_GEAR = 10, 2

BODY = Slot(DESCRIPTOR, "Body", "text", hint="A word or two, such as Wiry.")
MIND = Slot(DESCRIPTOR, "Mind", "text", hint="Such as Patient.")


def usable(sheet: Traits) -> list[Trait]:
    """All that a roll can name, each with the Advantages that it is worth."""
    descriptors = (Trait(DESCRIPTOR, trait.text(), 1) for trait in of_kind(sheet, DESCRIPTOR) if trait.text())
    return [
        *of_kind(sheet, CLASS),
        *descriptors,
        *(replace(t, value=1) for t in of_kind(sheet, GEAR, EDGE, FLAW)),
    ]


def _bought(traits: Traits, kind: str) -> int:
    return sum(not trait.earned for trait in of_kind(traits, kind))


def _class_dice(traits: Traits) -> Meter:
    return Meter("Class Dice", CLASS_DICE - sum(trait.bought for trait in of_kind(traits, CLASS)), CLASS_DICE)


def _gear(traits: Traits) -> Meter:
    return Meter("Starting Gear", STARTING_GEAR - _bought(traits, GEAR), STARTING_GEAR)


class FurtherCharacters(Characters):
    def rolls_named(self, scene: Scene, character: int, named: Named) -> Iterable[SheetRoll]:
        sheet = usable(sheet_of(scene.table, character))
        if helps := [each for each in sheet if each.kind != FLAW and named(each.name)]:
            dice = 1 + sum(each.value for each in helps)
            yield SheetRoll(" + ".join(each.name for each in helps), f"{dice}d6", pool=True, or_less=True)

    def layout(self, table: Table, traits: Traits) -> Iterator[Fieldset]:
        hint = (
            "What you are good at, such as Pirate or Village Witch. It adds its dice to a roll that it fits."
        )
        yield Fieldset(
            "Classes",
            (Rows(CLASS, "Dice", least=1, blank=3, bounds=Bounds(1, CLASS_DICE)),),
            hint,
            lambda t: [_class_dice(t)],
        )
        yield Fieldset(
            "Descriptors", (BODY, MIND), "Each is worth a die, for you or against you, when it matters."
        )
        yield Fieldset(
            "Edges", (Rows(EDGE),), "A knack that helps, such as Sea Legs. Start with one or more."
        )
        yield Fieldset(
            "Flaws", (Rows(FLAW),), "A weakness that hinders, such as Greedy. One for each starting Edge."
        )
        gear = Rows(GEAR, columns=(Column("Effect", hint="Such as cutting."),))
        hint = "Each piece is worth a die when it helps. Pieces with the same effect count once."
        yield Fieldset("Gear", (gear,), hint, lambda t: [_gear(t)])
        yield Fieldset("About", (Slot("about", "Description", "paragraph"),), can_wait=True)

    def ready_made(self, scene: Scene) -> Iterator[ReadyMade]:
        for made in CAST:
            answers = (
                row_answers(CLASS, made.classes)
                | slot_answers(DESCRIPTOR, {BODY.id: made.body, MIND.id: made.mind})
                | row_answers(EDGE, [made.edge])
                | row_answers(FLAW, [made.flaw])
                | row_answers(GEAR, made.gear, "effect")
            )
            yield ReadyMade(made.name, made.pitch, answers)

    def breaches(self, table: Table, traits: Traits) -> Iterator[Breach]:
        if (left := _class_dice(traits).now) < 0:
            yield Breach(
                (CLASS, left), f"Class Dice: {CLASS_DICE - left} placed, and the limit is {CLASS_DICE}."
            )
        for slot in (BODY, MIND):
            if not slot.among(traits).text():
                yield Breach((slot.id,), f"A character needs a {slot.id} descriptor.")
        edges, flaws = _bought(traits, EDGE), _bought(traits, FLAW)
        if edges != flaws or not edges:
            has = f"This sheet has {counted(edges, 'Edge')} and {counted(flaws, 'Flaw')}."
            yield Breach((EDGE, edges, flaws), f"Edges and Flaws come in pairs, one pair at least. {has}")
        if _gear(traits).now < 0:
            yield Breach(
                (GEAR,),
                f"A character starts with {STARTING_GEAR} pieces of Gear at most. More comes in play.",
            )

    def errors(self, scene: Scene, character: int, traits: Traits, edit: TraitEdit) -> Iterator[str]:
        """A roll names what helps, so each name must be one that a tag can hold, and tell from the rest."""
        seen = set()
        for name in (scene.phrase(trait.name) for trait in usable(traits)):
            try:
                clean_name(name)
            except Refused as refusal:
                yield refusal.message
            if fold(name) in seen:
                yield f"{quoted(name)} is on the sheet twice, so a roll couldn't name it. Reword one."
            seen.add(fold(name))

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        classes = of_kind(sheet_of(scene.table, character), CLASS)
        summary = ", ".join(f"{trait.name} {trait.value}" for trait in classes)
        return replace(super().on_sheet(scene, character, sheet), summary=summary)


class FurtherResources(Resources):
    def held_by(self, table: Table, holder: int) -> Iterable[ResourceKind]:
        return (ResourceKind(EPIC, ("epic", "EP")), ResourceKind(LEVELS)) if holder else ()
