"""Decides who each name in a file is. A part is written as a form sends it, such as `member:2`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from events.game.imports import VoiceCasting
from events.imports.history import digest, remembered_cast
from events.transcripts import OldVoice
from events.view import GameView, open_view
from events.writing.actions import review_form, save_form
from events.writing.sheet_fields import SheetFields
from events.writing.writer import Actor
from rules.component import Answers
from rules.names import fold
from rules.refusal import Refused
from rules.table.characters.roster import MOST_CHARACTERS
from rules.table.sheets.naming import LONGEST_NAME

NAME_ONLY, NEW_CHARACTER, NARRATOR, LEFT_OUT = "name", "new", "narrator", "out"
MOST_NEW_CHARACTERS = 200

_READER = "reader\t"
_NARRATORS = set(map(fold, ("GM", "DM", "the GM", "the DM", "Narrator", "Game Master", "Dungeon Master")))
_FIXED = {NARRATOR: VoiceCasting(narrator=True), LEFT_OUT: VoiceCasting(left_out=True)}


def reader_voice(name: str) -> OldVoice:
    """For someone whom a private passage names, who may never speak."""
    return OldVoice(_READER + fold(name), name)


def possible_readers(view: GameView, chosen: Iterable[str]) -> list[str]:
    """The names that could open a private passage: the players' own, and those among the `chosen` keys."""
    seated = (view.member_name(each.id) for each in view.state.game.members.values() if each.role != "gone")
    played = (view.character_name(each.id) for each in view.characters.values() if each.player)
    return [*seated, *played, *(key.removeprefix(_READER) for key in chosen if key.startswith(_READER))]


def parts_on_offer(view: GameView) -> dict[str, str]:
    """The members and the characters, with their names."""
    view.preload_names()
    members = (member.id for member in view.state.game.members.values() if member.role != "gone")
    return {f"member:{each}": view.member_name(each) for each in members} | {
        f"character:{each}": view.character_name(each) for each in view.characters
    }


def guess_parts(view: GameView, voices: Iterable[OldVoice], *, loosely: bool = False) -> dict[str, str]:
    """By each voice's key. A guess can open a private passage, so it is loose only where a GM will see it."""
    offered, remembered = parts_on_offer(view), remembered_cast(view)
    members, characters = (_by_name(offered, kind) for kind in ("member", "character"))
    first_names = _by_name({part: name.partition(" ")[0] for part, name in offered.items()}, "character")

    def guess(voice: OldVoice) -> str:
        name, earlier = fold(voice.name), remembered.get(digest(view.id, voice.key))
        if earlier is not None:
            return part if (part := _part_of(earlier)) in offered or part in _FIXED else NAME_ONLY
        character = characters.get(name) or (first_names.get(name) if loosely else None)
        if voice.kind == "proxy":
            return character or (NARRATOR if name in _NARRATORS else NEW_CHARACTER)
        if name in _NARRATORS:
            return NARRATOR
        return (voice.kind == "person" and (members.get(name) or character)) or NAME_ONLY

    return {voice.key: guess(voice) for voice in voices}


def casting_of(view: GameView, part: str) -> VoiceCasting:
    """A character that is yet to be made is only a name."""
    if part in (NAME_ONLY, NEW_CHARACTER, *_FIXED):
        return _FIXED.get(part, VoiceCasting())
    if found := re.fullmatch("(member|character):([0-9]{1,9})", part):
        kind, number = found[1], int(found[2])
        if kind == "member" and number in view.state.game.members:
            return VoiceCasting(member=number)
        if kind == "character" and number in view.characters:
            return VoiceCasting(view.characters[number].player, number)
    raise Refused("A name can only be given to a member or a character of this game.")


class ImportCast(NamedTuple):
    voices: dict[OldVoice, VoiceCasting]
    newcomers: dict[str, int]
    """The characters that are yet to be made, by name, with the numbers that they will have."""
    unmade: int
    """How many more can't be."""


def cast_voices(
    view: GameView, voices: list[OldVoice], parts: Mapping[str, str], most_new: int
) -> ImportCast:
    existing = _by_name(parts_on_offer(view), "character")
    names = {voice: _character_name(voice.name) for voice in voices if parts[voice.key] == NEW_CHARACTER}
    wanted = {fold(name): name for name in names.values() if fold(name) not in existing}
    room = min(most_new, MOST_CHARACTERS - len(view.characters))
    fit = (name for name in wanted.values() if not review_form(view, "npc", 0, _sheet(view, name)).errors)
    newcomers = {name: number for number, name in enumerate(islice(fit, room), len(view.characters) + 1)}
    castings = {name: casting_of(view, part) for name, part in existing.items()}
    castings |= {fold(name): VoiceCasting(character=number) for name, number in newcomers.items()}
    cast = {voice: casting_of(view, parts[voice.key]) for voice in voices}
    cast |= {voice: castings.get(fold(name), VoiceCasting()) for voice, name in names.items()}
    return ImportCast(cast, newcomers, len(wanted) - len(newcomers))


def make_newcomers(actor: Actor, cast: ImportCast) -> bool:
    """As NPCs that have yet to appear. False if they didn't get the numbers that were foreseen."""
    with open_view(actor.site, actor.game, actor.account) as view:
        sheets = [_sheet(view, name) for name in cast.newcomers]
    for sheet in sheets:
        with suppress(Refused):
            save_form(actor, "npc", 0, sheet)
    with open_view(actor.site, actor.game, actor.account) as view:
        made = _by_name(parts_on_offer(view), "character")
    return all(made.get(fold(name)) == f"character:{number}" for name, number in cast.newcomers.items())


def _sheet(view: GameView, name: str) -> Answers:
    return {**SheetFields(review_form(view, "npc", 0, None)).completed("", {}), "name": name}


def _part_of(casting: VoiceCasting) -> str:
    if casting.character or casting.member:
        return f"character:{casting.character}" if casting.character else f"member:{casting.member}"
    return NARRATOR if casting.narrator else LEFT_OUT if casting.left_out else NAME_ONLY


def _by_name(offered: Mapping[str, str], kind: str) -> dict[str, str]:
    """A name that two of them have is nobody's."""
    named: dict[str, list[str]] = {}
    for part, name in offered.items():
        if part.startswith(kind):
            named.setdefault(fold(name), []).append(part)
    return {name: parts[0] for name, parts in named.items() if len(parts) == 1}


def _character_name(name: str) -> str:
    """Without what a tag couldn't name it by."""
    return " ".join(re.sub(r'[\[\]［］"“”`]', " ", name).split())[:LONGEST_NAME].strip()
