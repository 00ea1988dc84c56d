"""`[take]`, `[use]` and `[drop]` in a system that has its own use for the word, which always comes first."""

import re

from rules.moves import Command
from rules.refusal import Refused, Unknown
from rules.scene import Scene, Tag
from rules.table.items.amounts import amounts_in
from rules.table.items.finding import Unheld
from rules.table.items.naming import stems
from rules.table.items.pack import STASH
from rules.table.items.packing import holds_any
from rules.table.items.parties import read_parties
from rules.table.items.reading import SHARED_VERBS
from rules.table.sheets.state import house
from rules.table.tags.mobs import MOST_COPIES, ForEach
from rules.table.tags.reader import TagReader

_HARM = re.compile(r"\b(?:damage|dmg|harm|stress|hp)\b|^[0-9d+ ]*$", re.I)


def read_spare(reader: TagReader) -> Command | None:
    """None unless the tag is plainly about a pack. Raises `Unknown` if the pack has no such thing."""
    if _is_meant(reader.scene, reader.tag):
        return SHARED_VERBS[reader.tag.verb](reader)
    try:
        SHARED_VERBS[reader.tag.verb](TagReader(reader.scene.trial(), reader.tag))
    except Unheld as refusal:
        raise Unknown(refusal.message, *refusal.fixes) from None
    except Refused:
        pass
    return None


def _is_meant(scene: Scene, tag: Tag) -> bool:
    try:
        return _is_about_a_pack(TagReader(scene, tag))
    except ForEach as each:
        return any(_is_meant(scene, copy) for copy in each.copies[:MOST_COPIES])
    except Refused:
        return False


def _is_about_a_pack(reader: TagReader) -> bool:
    """A name that a sheet has too is left to the system, or a mistyped attack would use up the sword."""
    taking = reader.tag.verb == "take"
    asked = read_parties(reader, leading=taking)
    # Every system's own [take] is for GMs, so a player who comes too late hears that the stash has none.
    if taking and not reader.sender.gm:
        return not asked.takers and not _HARM.search(asked.things)
    if asked.source == STASH:
        return True
    holder = asked.source or (next(iter(asked.takers), STASH) if taking else asked.actor)
    things = asked.things.partition(" on ")[0]
    if holder < 0 or not (holder or taking) or not holds_any(reader, holder, things):
        return False
    traits = reader.traits((*house(reader.table), *reader.sheet(holder))) if holder else {}
    names = [set(stems(name)) for name in traits.values()]
    return not any(
        set(stems(one.name)) <= name for one in amounts_in(things, lambda _: False) for name in names
    )
