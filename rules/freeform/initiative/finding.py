"""The parts of a tag that say which initiative order, and who in it."""

from collections.abc import Callable

from rules.freeform.state import Fight, Freeform
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.reader import Reader


def visible(scene: Scene[Freeform]) -> list[Fight]:
    return [fight for fight in scene.state.fights.values() if not fight.ending and scene.sees(fight.audience)]


def fight_here(scene: Scene[Freeform]) -> Fight | None:
    return next((fight for fight in visible(scene) if fight.thread == scene.call.thread), None)


def read_fight(reader: Reader[Freeform]) -> Fight:
    """The one named as `#3`, else this thread's, else the only one."""
    number = reader.trailing_reference()
    found = [fight for fight in visible(reader.scene) if number in (None, fight.id)]
    found = [fight for fight in found if fight.thread == reader.scene.call.thread] or found
    if not found:
        raise Refused(
            "No initiative order is running." if number is None else f"There is no initiative #{number}."
        )
    if len(found) > 1:
        fixes = (f"[{reader.tag.verb} #{fight.id} {reader.tag.text}".strip() + "]" for fight in found[:4])
        raise Refused("Say which initiative order.", *fixes)
    return found[0]


def read_part(reader: Reader[Freeform], among: Callable[[Fight], tuple[int, ...]]) -> tuple[Fight, int]:
    """The order and the actor. Call it first. Where the author has a choice, it is made from `among`."""
    named = reader.named_actor()
    fight = read_fight(reader)
    return fight, named or reader.actor(lambda character: character.id in among(fight))
