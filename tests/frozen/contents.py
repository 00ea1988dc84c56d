"""Which stored types and tables a site holds, and which this code could write."""

import re

import sqlalchemy as sa
from msgspec import Struct

from events.game.codec import codec_for
from events.store.tables import games, metadata, parts
from forum.hosting.backups.saving import left_out
from rules.registry import SYSTEMS

SHARED = "any system"


def writable_types():
    """Each system's own, since two may use one name, and then the rest."""
    found = {}
    for system in SYSTEMS:
        for kind in codec_for(system).types.kinds(Struct):
            owner = system if kind.__module__.startswith(f"rules.{system}.") else SHARED
            found.setdefault(owner, set()).add(kind.__struct_config__.tag)
    return {owner: sorted(names) for owner, names in found.items()}


def backed_up_tables():
    omitted = left_out()
    return sorted(metadata.tables.keys() - omitted)


def types_in(site, *conditions):
    """By system. They are read from the bytes, so that no later class has a say."""
    found = {SHARED: set()}
    stored = sa.select(games.c.system, parts.c.data).join(parts, parts.c.game == games.c.id)
    with site.database.read() as con:
        for system, data in con.execute(stored.where(parts.c.data.is_not(None), *conditions)):
            names = {name.decode() for name in re.findall(rb'"([a-z-]+/\d+)"', data)}
            found.setdefault(system, set()).update(names)
            found[SHARED] |= names
    return found


def missing_types(site, types):
    held = types_in(site)
    return [(owner, name) for owner in types for name in types[owner] if name not in held.get(owner, ())]


def empty_tables(site, tables):
    with site.database.read() as con:
        return [name for name in tables if not con.scalar(sa.text(f"SELECT count(*) FROM {name}"))]
