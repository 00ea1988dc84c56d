"""Spellcasting numbers and slots."""

from math import ceil

from rules.sheet_files.belongings import pool
from rules.sheet_files.fifth_edition import pact_slots as pact_table
from rules.sheet_files.fifth_edition import spell_slots
from rules.sheet_files.foundry.actor import FoundryActor, identifier, levels
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.sheet import ABILITIES, Supply

_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def spells(actor: FoundryActor) -> list[Document]:
    """Those that a scroll or a wand casts are stored among the actor's own."""
    return [spell for spell in actor.of_type("spell") if not spell.file["flags.dnd5e.cachedFor"]]


def casting_ability(actor: FoundryActor, spell: Document | None = None) -> str:
    by_class = {identifier(each): ability for each, _, ability in _casters(actor) if ability}
    own = [spell.text("ability"), by_class.get(spell.text("sourceClass"), "")] if spell else []
    choices = (*own, actor.text("attributes.spellcasting"), *by_class.values())
    return next((ability for ability in choices if ability in ABILITIES), "")


def spell_dc(actor: FoundryActor, ability: str) -> int:
    return 8 + actor.proficiency + actor.modifier(ability) + actor.bonus("bonuses.spell.dc")


def slots(actor: FoundryActor) -> dict[int, Supply]:
    usual, found = spell_slots(_caster_level(actor)), {}
    for level in range(1, 10):
        path = f"spells.spell{level}"
        # With no class to go by, an old file's stored number is all that there is.
        fallback = usual.get(level, 0) if usual else actor.data[f"{path}.max"].whole(0)
        if (most := int(actor.changed(f"{path}.max", actor.whole(f"{path}.override", fallback)))) > 0:
            found[level] = pool(most, most - actor.whole(f"{path}.value", most))
    return found


def pact_slots(actor: FoundryActor) -> dict[int, Supply]:
    warlock = sum(levels(each) for each, progression, _ in _casters(actor) if progression == "pact")
    level, count = pact_table(warlock)
    most = actor.whole("spells.pact.override", count)
    return {max(1, level): pool(most, most - actor.whole("spells.pact.value", most))} if most > 0 else {}


def _caster_level(actor: FoundryActor) -> int:
    casters = [
        (levels(each), progression) for each, progression, _ in _casters(actor) if progression in _DIVISORS
    ]
    if not casters and actor.is_npc:
        return actor.whole("attributes.spell.level") or actor.whole("details.spellLevel")
    total = 0
    for level, progression in casters:
        divisor = _DIVISORS[progression]
        rounds_up = progression == "artificer" or (progression == "half" and actor.is_2024)
        total += (
            ceil(level / divisor)
            if rounds_up or (len(casters) == 1 and level >= divisor)
            else level // divisor
        )
    return total


def _casters(actor: FoundryActor) -> list[tuple[Document, str, str]]:
    """Each class with its progression and ability, which may be its subclass's."""
    subclasses = {each.text("classIdentifier"): each for each in actor.subclasses}
    found = []
    for each in actor.classes:
        for source in filter(None, (subclasses.get(identifier(each)), each)):
            casting = source.data["spellcasting"]
            oldest = isinstance(casting.value, str)
            if (progression := (casting if oldest else casting["progression"]).text()) not in ("", "none"):
                found.append((each, progression, "" if oldest else casting["ability"].text()))
                break
    return found


def cantrip_level(actor: FoundryActor) -> int:
    return actor.level or _caster_level(actor) or int(actor.challenge or 0)
