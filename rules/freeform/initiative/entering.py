"""Reads `[initiative]`: who rolls, and with which dice."""

from msgspec.structs import replace

from rules.audience import key
from rules.dice import are_extras
from rules.freeform.initiative.joining import Entrant, RollInitiative
from rules.freeform.initiative.order import FOR_INITIATIVE, initiative_here
from rules.freeform.rolls.roller import Roller, read_roll
from rules.freeform.rolls.together import read_together
from rules.freeform.sheets.template import INITIATIVE_DICE
from rules.moves import Command
from rules.names import find, fold, plain
from rules.refusal import Refused
from rules.scene import Tag
from rules.table.characters.authority import controlled
from rules.table.tags.groups import read_groups
from rules.table.tags.reader import TagReader, read
from rules.table.turns.wait import next_card


def read_initiative(reader: TagReader) -> Command:
    """`[initiative]`, `[initiative adv]`, `[initiative 1d20+3]` or `[initiative Mara, mob Goblin: title]`."""
    sender, fight, actor = reader.sender, initiative_here(reader.scene), reader.named_actor()
    reader.take("for")
    groups = [(actor,)] if actor else read_groups(reader)
    if fight is None and not sender.gm:
        raise Refused("No initiative order is running in this thread. A GM starts one.")
    inside, left = (fight.seated + fight.rolling, fight.gone) if fight else ((), ())
    if not groups and fight and (not sender.gm or sender.speaker):
        groups = [(reader.actor(lambda character: character.id not in inside),)]
    extras, label = reader.rest(), reader.label_text()
    if extras and not groups:
        find(extras, reader.cast(), "character")
    entrants: list[Entrant] = []
    for group in groups:
        # Naming a mob again brings in those of it who haven't been in the order, or else those who left.
        outside = tuple(one for one in group if one not in inside) or group
        group = tuple(one for one in outside if one not in left) or outside
        back = all(one in left for one in group)
        entrants.append(Entrant(group) if back else entrant(reader, group, extras, alone=len(groups) == 1))
    if fight:
        unused = extras * all(each.dice is None for each in entrants)  # Those who return don't roll.
        comment = reader.scene.store_text(": ".join(filter(None, (unused, label))))
        return RollInitiative(tuple(entrants), comment=comment)
    title = reader.scene.store_text(label, key("thread", sender.thread))
    return RollInitiative(tuple(entrants), title, next_card(reader.table))


def read_roll_or_initiative(reader: TagReader) -> Command:
    """In a fight, a roll that is called initiative has to count, or it would be a free first try."""
    scene, tag, fight = reader.scene, reader.tag, initiative_here(reader.scene)
    if fight and (found := FOR_INITIATIVE.fullmatch(plain(tag.text).strip())):
        return read(scene, Tag("initiative", found[1], tag.label), read_initiative)
    if together := read_together(reader):
        return together
    command = read_roll(reader)
    first = command.formulas[0]
    named = fight and first.label and FOR_INITIATIVE.fullmatch(scene.spell(first.label))
    if fight and named and TagReader(scene, tag).maybe_actor() in fight.called:
        raise Refused("A plain roll takes no place in the order.", f"[initiative {first.text}]")
    return command


def initiative_dice(roller: Roller) -> str:
    own = (dice for name, dice in roller.saved_rolls() if fold(name) == "initiative")
    return next(own, roller.house_dice(INITIATIVE_DICE))


def entrant(reader: TagReader, group: tuple[int, ...], extras: str = "", alone: bool = True) -> Entrant:
    """`alone` is whether the tag has no other roll, and so shows its actor already."""
    controlled(reader.table, reader.sender, group[0])
    roller = Roller.of(reader.scene, group[0])
    if are_extras(extras):
        dice = roller.saved("Initiative", initiative_dice(roller), extras, "")
    else:
        dice = roller.notation(extras, "Initiative")
    if len(dice.formulas) > 1:
        raise Refused("Initiative is one roll.")
    label = reader.scene.store_text("Initiative" if alone else f"{reader.cast()[group[0]]}: Initiative")
    return Entrant(group, replace(dice, formulas=(replace(dice.formulas[0], label=label),)))
