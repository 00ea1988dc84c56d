"""The buttons for actions. In a fight, an attack is one tap in a grid of foes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from rules.freeform.actions.known import actions_of, counters_named
from rules.freeform.actions.lines import Action, read_action
from rules.freeform.actions.reading import END_TURN
from rules.freeform.conditions.state import hindrance, wound_of
from rules.freeform.initiative.offers import turn_group
from rules.freeform.initiative.order import Initiative, initiative_here
from rules.freeform.presets.preset import has_preset, preset_of
from rules.freeform.rolls.roller import Roller
from rules.offer import Ask, Cell, Offer
from rules.refusal import Refused
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.texts import Phrase
from rules.wording import capitalized, listed

MOST_ROWS, MOST_COLUMNS = 10, 3


def action_offers(menu: Menu) -> Iterator[Offer]:
    if menu.owed_only or not has_preset(menu.table):
        return
    fight, offered = initiative_here(menu.scene), set[int]()
    if fight:
        for seat in fight.seats_up:
            own = (one for one in seat if menu.answers_for(one, fight.audience))
            if able := [one for one in own if not hindrance(menu.table, one)]:
                offered.update(seat)
                yield from _offers(menu, turn_group(menu, seat), able, fight, in_turn=True)
    for character in menu.controlled:
        if character not in offered and menu.voices(character) and not hindrance(menu.table, character):
            yield from _offers(
                menu, f"{menu.table.name(character)}'s actions", [character], fight, in_turn=False
            )


def usable(menu: Menu, character: int) -> Iterator[tuple[str, Action]]:
    """Those that read, and that they can pay for."""
    scene, preset = menu.scene, preset_of(menu.table)
    values, counters = Roller.of(scene, character).open_values, counters_named(scene, character)
    for known in actions_of(scene, character):
        with suppress(Refused):
            action = read_action(preset, known.line, values, counters)
            if not action.cost or counters[action.cost[0]].left(menu.table) >= action.cost[1]:
                yield known.name, action


def _offers(
    menu: Menu, group: Phrase, users: Sequence[int], fight: Initiative | None, *, in_turn: bool
) -> Iterator[Offer]:
    table, first, group = menu.table, users[0], menu.scene.phrase(group)
    present = list((fight and fight.everyone) or menu.known())
    player = bool(table.characters[first].player)
    foes = [c for c in present if bool(table.characters[c].player) != player and wound_of(table, c) != "down"]
    seen = menu.in_sight(fight.thread if fight else menu.scene.sender.thread, first, foes)
    others = [c for c in present if c not in foes and c not in users]
    actor, columns = _actor(menu, users), dict[str, tuple[tuple[str | Ask, ...], str]]()
    last_resorts = {known.name for known in actions_of(menu.scene, first) if known.shared}
    for name, action in usable(menu, first):
        ends = (f", {END_TURN}",) * (in_turn and preset_of(table).action_ends_turn and not action.quick)
        tail, does = (*actor, *ends), _does(menu, action, ends_turn=bool(ends))
        use = partial(Offer, group, name, "use", character=first, does=does)
        if (
            action.attack is not None
            and in_turn
            and not users[1:]
            and len(columns) < (1 if name in last_resorts else MOST_COLUMNS)
            and 0 < len(foes) <= MOST_ROWS
        ):
            columns[name] = tail, does
        elif action.hostile and foes + others:
            whom = _targets(
                menu,
                sorted(foes, key=lambda foe: foe not in seen) + others + [*users] * (action.attack is None),
                many=action.attack is None or bool(users[1:]),
            )
            yield use((typed(name), "on", whom, *tail), usual=action.attack is not None and bool(foes))
        elif action.harms or (action.conditions and action.concentration):
            whom = _targets(menu, [*others, *users, *foes], many=True)
            yield use((typed(name), "on", whom, *tail))
        elif not action.hostile:
            yield use((typed(name), *tail), boost=_only_spends(action))
    for foe, (name, (tail, does)) in product(foes, columns.items()):
        cell, words = (
            Cell(menu.scene.phrase(table.name(foe)), name, name),
            (menu.name(foe), "with", typed(name)),
        )
        yield Offer(
            group,
            f"{name} at {cell.row}",
            "attack",
            (*words, *tail),
            character=first,
            cell=cell,
            usual=foe in seen,
            does=does,
        )


def _only_spends(action: Action) -> bool:
    return bool(action.cost) and not (action.harms or action.conditions)


def _does(menu: Menu, action: Action, *, ends_turn: bool) -> str:
    spell = menu.scene.phrase
    amount = " + ".join(f"{each.dice or each.amount} {spell(each.kind)}".strip() for each in action.harms)
    effects = (
        amount
        and (f"{'shields' if action.fills else 'heals'} {amount}" if action.heals else f"{amount} damage"),
        *(f"the condition {spell(each.name)}" for each in action.conditions),
    )
    effect = listed(filter(None, effects))
    if action.attack is not None:
        effect = f"rolls to hit{', for ' * bool(effect)}{effect}"
    elif action.save:
        effect = f"they roll {spell(action.save)}{' against ' * bool(effect)}{effect}"
    elif effect and not action.heals:
        effect = f"brings {effect}"
    cost = action.cost and f"costs {action.cost[1]} from {action.cost[0]}"
    told = [each for each in (effect, cost, ends_turn and "ends the turn") if each]
    return " ".join(f"{capitalized(each)}." for each in told) or "Tells the table that you do it."


def _mobs_among(menu: Menu, characters: Sequence[int]) -> dict[tuple[int, ...], str]:
    return {
        members: f"mob {typed(stem)}"
        for members, stem in menu.mobs_among(menu.known()).items()
        if members[1:] and set(members) & set(characters)
    }


def _actor(menu: Menu, users: Sequence[int]) -> tuple[str | Ask]:
    if not users[1:]:
        return (f"as {menu.name(users[0])}",)
    choices = (*_mobs_among(menu, users).values(), *map(menu.name, users))
    return (Ask("ROLLER", "Who acts", choices, form="as {}"),)


def _targets(menu: Menu, among: Sequence[int], *, many: bool) -> Ask:
    def choices() -> Iterator[str]:
        if many:
            yield from (
                mob for members, mob in _mobs_among(menu, among).items() if set(members) <= set(among)
            )
        yield from map(menu.name, among)

    return Ask("NAME", "On whom", choices, ", " * many)
