"""Reads `[initiative]`: who rolls, and with which dice."""

from typing import Any

from msgspec.structs import replace

from rules.audience import key
from rules.freeform.initiative.joining import Entrant, RollInitiative, fight_in
from rules.freeform.names import read_groups
from rules.freeform.rolls import Roller, are_extras, house_dice
from rules.freeform.state import Freeform
from rules.freeform.template import INITIATIVE_DICE
from rules.moves import Command
from rules.names import find, fold
from rules.refusal import Refused
from rules.table.authority import controlled
from rules.table.reader import Reader


def read_initiative(reader: Reader[Freeform]) -> Command[Any]:
    """`[initiative]`, `[initiative adv]`, `[initiative 1d20+3]` or `[initiative Mara, mob Goblin: title]`."""
    state, call = reader.state, reader.scene.call
    fight, actor = fight_in(state, call.thread), reader.named_actor()
    groups = [(actor,)] if actor else read_groups(reader)
    if fight is None and not call.gm:
        raise Refused("No initiative order is running in this thread. A GM starts one.")
    if not groups and fight and (not call.gm or call.speaker):
        groups = [
            (
                reader.actor(
                    lambda character: character.id not in fight.everyone or character.id in fight.called
                ),
            )
        ]
    extras, label = reader.rest(), reader.label_text()
    if extras and not groups:
        find(extras, reader.cast(), "character")
    left = {seat.characters[0] for seat in fight.left} if fight else set()
    inside = set(fight.everyone) - set(fight.called) if fight else set()
    entrants = []
    for group in groups:
        # Naming a mob again brings in only those of it who haven't been in the order.
        group = tuple(one for one in group if one not in inside | left) or group
        back = all(one in left for one in group)
        entrants.append(
            Entrant(group) if back else entrant(reader, group, extras, alone=len(groups) == len(group) == 1)
        )
    return RollInitiative(
        tuple(entrants), reader.scene.word(label, None if fight else key("thread", call.thread))
    )


def entrant(
    reader: Reader[Freeform], group: tuple[int, ...], extras: str = "", alone: bool = True
) -> Entrant:
    """`alone` is whether the tag has no other roll, and so shows its actor already."""
    controlled(reader.state, reader.scene.call, group[0])
    roller = Roller(reader, group[0])
    if are_extras(extras):
        own = (dice for name, dice in roller.saved_rolls() if fold(name) == "initiative")
        dice = roller.saved("Initiative", next(own, house_dice(reader, INITIATIVE_DICE)), extras, "")
    else:
        dice = roller.notation(extras, "Initiative")
    if len(dice.formulas) > 1:
        raise Refused("Initiative is one roll.")
    whose = f" for {reader.cast()[group[0]]}" + " and the mob" * (len(group) > 1)
    label = reader.scene.word("Initiative" if alone else f"Initiative{whose}")
    return Entrant(group, replace(dice, formulas=(replace(dice.formulas[0], label=label),)))
