"""`[condition Vex paralysed 2 rounds]` and `[cure Vex paralysed]`."""

import re

from msgspec.structs import replace

from rules.audience import either
from rules.decision import Decision
from rules.freeform.conditions.changing import MOST_CONDITIONS, begin_conditions, end_conditions
from rules.freeform.conditions.lasting import fix_turn
from rules.freeform.conditions.reading import known_condition, read_condition
from rules.freeform.conditions.saves import Save, drop_save, keep_save, saves_of
from rules.freeform.conditions.state import BEARER, GIVER, Condition, Until, conditions_of, onlookers
from rules.freeform.conditions.wounds import is_dying
from rules.freeform.initiative.order import Initiative, initiative_here
from rules.freeform.presets.preset import preset_of
from rules.freeform.rolls.roller import Roller
from rules.moves import Command, Move, Sender
from rules.names import closest, find, fold, quoted
from rules.refusal import Misspelt, Refused
from rules.scene import Tag
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import in_play
from rules.table.sheets.naming import clean_name
from rules.table.tags.groups import read_names
from rules.table.tags.reader import TagReader, read
from rules.texts import Name, Phrase
from rules.wording import listed

_OFF = re.compile(r"(?:no longer |not |remove |- *)(.+)|(.+?) (?:off|ends?|ended|removed?)", re.IGNORECASE)


def is_open(sender: Sender) -> bool:
    return not (sender.blind or any(kind in sender.audience for kind in ("member", "character", "gms")))


def require_open(sender: Sender, what: str) -> None:
    if not is_open(sender):
        raise Refused(f"{what} can't be secret or whispered, since everyone sees what comes of it.")


def require_player(decision: Decision) -> None:
    sender = decision.sender
    if not sender.gm and not any(one.player == sender.member for one in decision.table.active()):
        raise Refused("This needs a character in play. Plain dice need none.")


class ChangeConditions(Command, frozen=True, tag="change-conditions/1"):
    characters: tuple[int, ...]
    ends: tuple[Name, ...] = ()
    begins: Condition | None = None
    turns: tuple[Until, ...] = ()
    """For each character, where it lasts until a turn."""

    def plan(self, decision: Decision) -> None:
        require_open(decision.sender, "A condition")
        require_player(decision)
        appear(decision, decision.sender.audience, *self.characters)
        for at, character in enumerate(self.characters):
            in_play(decision.table, character)
            others = [each for each in conditions_of(decision.table, character) if each.name not in self.ends]
            if self.begins is None:
                end_conditions(decision, character, lambda each: each.name in self.ends)
            elif len(others) == MOST_CONDITIONS:
                raise Refused(f"A character can have {MOST_CONDITIONS} conditions at most.")
            else:
                begins = replace(self.begins, until=self.turns[at]) if self.turns else self.begins
                begin_conditions(decision, character, begins, replacing=self.ends)

    def says(self, table: Table, move: Move) -> Phrase:
        does = self.begins.worded(table) if self.begins else f"{self.ends[0]} ends"
        return f"{listed(map(table.name, self.characters))}: {does}."


class Stabilise(Command, frozen=True, tag="stabilise/1"):
    characters: tuple[int, ...]

    def plan(self, decision: Decision) -> None:
        require_open(decision.sender, "A condition")
        require_player(decision)
        for character in self.characters:
            in_play(decision.table, character)
            if not is_dying(decision.table, character):
                raise Refused(f"{decision.table.name(character)} isn't rolling to stay alive.")
            for save in saves_of(decision.table, character):
                if save.kind == "death" and save.owed:
                    drop_save(decision, character, save)
            keep_save(decision, character, Save("aid"))

    def says(self, table: Table, move: Move) -> Phrase:
        return f"{listed(map(table.name, self.characters))}: stable."


def read_change_of_condition(reader: TagReader) -> Command:
    preset, actor = preset_of(reader.table), reader.maybe_actor()
    characters = read_names(reader) or (
        (actor or reader.actor(),) if reader.take("me") else (reader.character(),)
    )
    reader.take("is", "are", "of", "'s")
    text, label = reader.rest(), reader.label_text()
    steadying = ("dying",) if reader.tag.verb == "cure" else ("stable", "stabilised", "stabilized")
    if preset.dying and fold(text) in steadying and not known_condition(preset, text):
        return Stabilise(characters, comment=reader.scene.store_text(label))
    had = {
        each.name: reader.spell(each.name) for one in characters for each in conditions_of(reader.table, one)
    }

    def namesakes(name: str) -> tuple[Name, ...]:
        return tuple(each for each, spelt in had.items() if fold(spelt) == fold(name))

    if (off := _OFF.fullmatch(text)) or reader.tag.verb == "cure":
        name = ((off[1] or off[2]) if off else text).strip('"')
        if not had:
            raise Refused(f"There is no condition on {listed(map(reader.table.name, characters))}.")
        name = known_condition(preset, name) or name
        ending = namesakes(name) or (find(name, had, "condition to end"),)
        return ChangeConditions(characters, ending, comment=reader.scene.store_text(label))
    if not text:
        reader.refuse("a condition")
    fight, values = initiative_here(reader.scene), Roller.of(reader.scene, actor).open_values
    condition = read_condition(preset, text, values, lambda whose: _in_order(reader, fight, whose))
    ends, name = namesakes(condition.name), condition.name
    if name not in preset.conditions:
        name = _own_name(reader, characters, name, in_quotes=text.startswith('"'))
    anchor = (actor if actor in fight.acting else fight.acting[0]) if fight and fight.acting else 0
    begins = replace(
        condition,
        name=name,
        label=reader.scene.store_text(label, either(*map(onlookers, characters))),
        anchor=anchor * bool(condition.rounds),
    )
    if not (until := begins.until):
        return ChangeConditions(characters, ends, begins)
    giver = actor or (reader.actor() if until.character == GIVER else 0)
    turns = tuple(fix_turn(until, fight, bearer, giver) for bearer in characters)
    said = replace(until, character=BEARER if until.character == BEARER else turns[0].character)
    return ChangeConditions(characters, ends, replace(begins, until=said), turns)


def _in_order(reader: TagReader, fight: Initiative | None, name: str) -> int:
    character = read(reader.scene, Tag(reader.tag.verb, name), TagReader.character)
    if not (fight and character in fight.everyone):
        raise Refused(f"{reader.table.name(character)} has no turn, being in no initiative order here.")
    return character


def _own_name(reader: TagReader, characters: tuple[int, ...], name: str, *, in_quotes: bool) -> Name:
    known = {each: each for each in preset_of(reader.table).conditions}
    if not in_quotes and (near := closest(name, known)):
        message = f"Did you mean {quoted(near)}? A condition of your own goes in quotation marks."
        raise Misspelt(f"There is no condition named {quoted(name)}. {message}", name, near)
    return reader.scene.store_name(clean_name(name), either(*map(onlookers, characters)))
