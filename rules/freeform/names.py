"""Several characters in one tag, mobs among them."""

import re
from typing import Any

from rules.refusal import Refused
from rules.table.reader import Reader


def mobs(names: dict[int, str]) -> dict[tuple[int, ...], str]:
    """NPCs whose names differ only in a final number, as `[mob]` makes them, with their shared name."""
    found: dict[str, list[int]] = {}
    for character, name in names.items():
        if numbered := re.fullmatch(r"(.+) [0-9]+", name):
            found.setdefault(numbered[1], []).append(character)
    return {tuple(members): stem for stem, members in found.items()}


def party(reader: Reader[Any]) -> tuple[int, ...]:
    if players := tuple(character.id for character in reader.state.active() if character.player):
        return players
    raise Refused("No player has a character in play.")


def read_groups(reader: Reader[Any]) -> list[tuple[int, ...]]:
    """`Mara, Tobin and mob Goblin` or `party`, or nothing if no name comes next."""
    cast, groups = reader.cast(), list[tuple[int, ...]]()
    npcs = {
        character: name for character, name in cast.items() if not reader.state.characters[character].player
    }
    while True:
        if character := reader.maybe(cast):
            groups.append((character,))
        elif reader.take("mob"):
            groups.append(reader.one_of(mobs(npcs), "mob"))
        elif reader.take("the party", "party"):
            groups += [(character,) for character in party(reader)]
        elif groups:
            groups.append((reader.character(),))
        if not groups or not reader.take(", and", ",", "and", "&"):
            return groups


def read_names(reader: Reader[Any]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(character for group in read_groups(reader) for character in group))
