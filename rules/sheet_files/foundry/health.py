"""Hit points, hit dice and resistances."""

from collections.abc import Iterator
from math import floor

from rules.sheet_files.fifth_edition import DAMAGE_TYPES, PHYSICAL, average_hit_points
from rules.sheet_files.foundry.actor import FoundryActor, advancements, levels
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.sheet import Resistance


def max_hit_points(actor: FoundryActor) -> int:
    """A maximum that is stored stands in place of the classes' and of every bonus."""
    bonuses = actor.bonus("attributes.hp.bonuses.level") * actor.level + actor.bonus(
        "attributes.hp.bonuses.overall"
    )
    if extra := actor.whole("attributes.hp.tempmax"):
        actor.omissions.add(f"A temporary {extra:+} to maximum HP isn't counted.")
    total = actor.data["attributes.hp.max"].whole(0)
    if not total:
        if not actor.classes:
            actor.data["attributes.hp.max"].refuse("a number above 0")
        total = sum(gain for each in actor.classes for gain in _gains(actor, each)) + bonuses
    return max(1, floor(actor.changed("attributes.hp.max", total)))


def _gains(actor: FoundryActor, of: Document) -> Iterator[int]:
    chosen = {
        level: gain
        for entry in advancements(of, "HitPoints")
        for level, gain in entry["value"].fields().items()
    }
    sides = _hit_die(of)
    named = {"max": sides, "avg": average_hit_points(sides)}
    first = actor.text("details.originalClass") or actor.classes[0].file["_id"].text()
    for level in range(1, levels(of) + 1):
        if gain := chosen.get(str(level)):
            gained = named[gain.text()] if gain.text() in named else gain.whole()
        else:
            actor.omissions.add(
                f"{of.name} has levels with no hit points chosen, which are given the fixed number."
            )
            gained = named["max" if level == 1 and of.file["_id"].text() == first else "avg"]
        yield max(1, gained + actor.modifier("con"))


def _hit_die(of: Document) -> int:
    die = of.data["hd.denomination"] or of.data["hitDice"]
    if not (sides := die.text(4).removeprefix("d")).isdecimal():
        die.refuse("a die, such as d8")
    return int(sides)


def class_hit_dice(actor: FoundryActor) -> Iterator[tuple[int, int, int]]:
    for each in actor.classes:
        yield _hit_die(each), levels(each), each.whole("hd.spent") or each.whole("hitDiceUsed")


def resistances(actor: FoundryActor) -> Iterator[Resistance]:
    yield from (Resistance("resistant", type) for type in _damage_types(actor, "dr", "Resistance"))
    yield from (Resistance("immune", type) for type in _damage_types(actor, "di", "Immunity"))
    yield from (Resistance("vulnerable", type) for type in _damage_types(actor, "dv", "Vulnerability"))
    actor.omissions.name("Immunity to these conditions isn't carried over", actor.words("traits.ci.value"))


def _damage_types(actor: FoundryActor, trait: str, title: str) -> list[str]:
    """A resistance that magic or silver gets past is only sometimes one."""
    types, bypassed = actor.words(f"traits.{trait}.value"), actor.words(f"traits.{trait}.bypasses")
    plain = [type for type in types if type in DAMAGE_TYPES and not (bypassed and type in PHYSICAL)]
    others = [type for type in types if type not in plain] + [actor.data[f"traits.{trait}.custom"].text()]
    actor.omissions.name(f"{title} to these has exceptions or is of no known type, and isn't counted", others)
    return plain
