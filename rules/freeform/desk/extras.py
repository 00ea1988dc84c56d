"""Finds what a tag added to an action, by aiming the action again with nothing added."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle

from rules.freeform.actions.aiming import Aim
from rules.freeform.actions.known import actions_of, read_known
from rules.freeform.actions.lines import Action
from rules.freeform.actions.strike import Strike
from rules.freeform.actions.using import UseAction
from rules.freeform.rolls.checks import Extras
from rules.moves import Command
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.rolls.plain import Formula
from rules.table.sheets.comparing import Mismatch, remark
from rules.table.sheets.state import sheet_audience
from rules.texts import say
from rules.wording import listed


def typed_extras(scene: Scene, command: Command) -> Iterator[tuple[int, Mismatch]]:
    if not isinstance(command, UseAction):
        return
    actions = {user: _action(scene, command, user) for user in command.users}
    for user, strike in zip(cycle(command.users), command.step.strikes):
        if not (first := next(strike.dice, None)) or not (
            plain := _plain(scene, actions[user], user, strike)
        ):
            continue
        typed, due = _dice(strike, command.step.formulas), _dice(plain.strikes[0], plain.formulas)
        for ours, theirs in zip(typed, due, strict=True):
            if ours != theirs:
                text = remark(ours, theirs or "none", say(command.name))
                yield first.at, Mismatch(text, sheet_audience(user))


def _action(scene: Scene, command: UseAction, user: int) -> Action | None:
    """None where the action's name or its line has been erased."""
    name = scene.spell(command.name)
    if known := next((each for each in actions_of(scene, user) if name and each.name == name), None):
        with suppress(Refused):
            return read_known(scene, user, known)
    return None


def _plain(scene: Scene, action: Action | None, user: int, strike: Strike) -> Aim | None:
    aim = Aim(scene.trial(), defaultdict(str), 0)
    if action:
        with suppress(Refused):
            aim.add(user, action, "", (strike.target,), Extras(), {})
    return aim if aim.strikes else None


def _dice(strike: Strike, formulas: Sequence[Formula]) -> tuple[str, str]:
    """To hit, and for its amounts."""
    attack = strike.attack and strike.attack.dice
    amounts = (formulas[each.dice.at].text if each.dice else str(each.fixed) for each in strike.amounts)
    return formulas[attack.at].text if attack else "", listed(amounts) if strike.amounts else ""
