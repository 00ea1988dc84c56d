"""What a character may add to a called roll, such as one of their classes."""

from typing import NamedTuple

from events.game.state import OpenCall
from events.visit import Visit
from events.writing.drafts import read_text


class Choice(NamedTuple):
    name: str
    tag: str
    """The whole roll, with it added."""


def choices(visit: Visit, call: OpenCall, character: int) -> list[Choice]:
    if not (called := visit.spell(call.tag)):
        return []
    found, scene = read_text(visit.system.key, called).tags[0], visit.scene(visit.call(thread=call.thread))
    opening = f"[{found.secrecy} " if found.secrecy else "["
    return [
        Choice(name, f"{opening}{tag.verb} {tag.text}{tag.label and f': {tag.label}'}]")
        for name, tag in visit.system.called_with(scene, found.tag, character)
    ]
