"""An initiative order as a wait: at a deadline, the site rolls for the absent or plays their turn."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

from msgspec.structs import replace

from rules.component import Verb
from rules.decision import Decision
from rules.dice import check_load
from rules.freeform.actions.offers import usable
from rules.freeform.actions.reading import read_use
from rules.freeform.conditions.state import hindrance, wound_of
from rules.freeform.counters.amounts import read_change
from rules.freeform.counters.counter import counters_of, health
from rules.freeform.counters.spending import ChangeCounter
from rules.freeform.initiative.entering import entrant
from rules.freeform.initiative.joining import RollInitiative
from rules.freeform.initiative.order import Initiative
from rules.freeform.presets.preset import has_preset, preset_of
from rules.freeform.rolls.roller import read_roll
from rules.moves import Command
from rules.offer import Ask
from rules.refusal import Refused
from rules.scene import Scene
from rules.state import Table
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import GM_ONLY, OPEN, PRIVATE
from rules.table.tags.groups import mobs
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.table.turns.orders import at_limit, is_erased
from rules.table.turns.state import Order, orders_of
from rules.table.turns.wait import Wait
from rules.texts import Name, Phrase

_VERBS = ("roll", "attack", "use", "cast", "damage", "heal", "spend")
"""In the order that they are carried out. A cost comes last, or it could bring the others to their limit."""
_ACTING = ("attack", "use", "cast")
"""Of these, only the latest order is carried out."""
_MOST_ORDERS = 4
_DICE = Ask("DICE", "Dice", hint="A saved roll's name, or dice such as 1d8+3.")
_DAMAGE = _DICE.but(hint=f"{_DICE.hint} It is dealt even on a miss, which the GM then voids.")


@dataclass(kw_only=True)
class InitiativeWait(Wait):
    fight: Initiative

    @classmethod
    def of(cls, fight: Initiative) -> Self:
        verbs: dict[str, Verb] = {"roll": read_roll, "damage": partial(_read_damage, fight)}
        verbs |= dict.fromkeys(_ACTING, partial(_read_action, fight))
        return cls(
            fight=fight,
            key=fight.key,
            card=fight.id,
            name=f"initiative #{fight.id}",
            thread=fight.thread,
            audience=fight.audience,
            owed=fight.acting + fight.called,
            present=fight.everyone,
            order_verbs=dict.fromkeys(_VERBS, read_change) | verbs,
        )

    def gauges(self, table: Table, character: int) -> Mapping[Name, tuple[Phrase, int]]:
        counters = counters_of(table, character, sheet_of(table, character, OPEN, PRIVATE))
        return {c.field.id: (c.field.name, c.now(table)) for c in counters if c.account.secrecy != GM_ONLY}

    def orders_as_tried(self, table: Table, character: int) -> list[Order]:
        orders = orders_of(table, self, character)
        replaced = [order for order in orders if order.verb in _ACTING][:-1]
        return sorted((each for each in orders if each not in replaced), key=lambda o: _VERBS.index(o.verb))

    def check_order(self, reader: TagReader, command: Command) -> None:
        plan = command.plan(Decision(reader.table, reader.sender))
        try:  # All of a character's orders share one post, which must never be refused.
            check_load(plan.formulas * _MOST_ORDERS if plan else ())
        except Refused:
            raise Refused("A standing order can roll a quarter of a post's dice at most.") from None

    def order_offers(self, menu: Menu, character: int) -> Iterator[tuple[Phrase, tuple[str | Ask, ...]]]:
        if not menu.voices(character):
            return
        if has_preset(menu.table):
            yield from self._action_offers(menu, character)
            return
        yield "Standing order: roll", ("roll", _DICE)
        targets = [one for one in self.present if health(menu.scene, one)]
        if standing := [one for one in targets if not _fallen(menu.scene, self.fight, one)]:
            yield "Standing order: damage", ("damage", menu.who("Who", standing), "for", _DAMAGE)
        if targets:
            yield "Standing order: heal", ("heal", menu.who("Who", targets), "for", _DICE)
        gauges = self.gauges(menu.table, character).values()
        if held := tuple(menu.typed(name) for name, now in gauges if now):
            yield "Standing order: spend", ("spend", Ask("WHAT", "What", held), Ask("NUMBER", "How many"))

    def _action_offers(self, menu: Menu, character: int) -> Iterator[tuple[Phrase, tuple[str | Ask, ...]]]:
        actions = () if hindrance(menu.table, character) else usable(menu, character)
        others = [
            one for one in self.present if one != character and not _fallen(menu.scene, self.fight, one)
        ]
        for name, action in actions:
            whom = ("on", menu.who("On whom", others if action.hostile else self.present))
            if others or not action.hostile:
                yield (
                    f"Standing order: {name}",
                    ("use", typed(name), *whom * bool(action.hostile or action.harms)),
                )

    def unordered(self, reader: TagReader, character: int) -> Command | None:
        return RollInitiative((entrant(reader, (character,)),)) if character in self.fight.called else None

    def overdue_post(self, scene: Scene, usable: Callable[[int, str], bool]) -> str:
        """The site never plays an NPC who has no orders, nor on and on for a table where nobody comes."""
        table, fight = scene.table, self.fight
        for character in fight.called:
            if table.characters[character].player and usable(character, ""):
                return self.overdue_tag(character)
        first = fight.seats_up[0] if fight.acting else ()
        verbs = [(one, verb) for one in first for verb in self._verbs(scene, one)]
        npc = not any(table.characters[one].player for one in first)
        if (npc and not any(usable(*each) for each in verbs)) or fight.missed >= len(fight.seats):
            return ""
        return " ".join([*(self.overdue_tag(*each) for each in verbs), f"[skip #{fight.id}]"])

    def _verbs(self, scene: Scene, character: int) -> list[str]:
        """One order that holds back stops them all, or a blow would come with no attack roll or no cost."""
        orders = self.orders_as_tried(scene.table, character)
        if any(is_erased(scene, order) or at_limit(scene.table, self, character, order) for order in orders):
            return [""]
        return [order.verb for order in orders]


def _read_action(fight: Initiative, reader: TagReader) -> Command:
    return read_use(reader, partial(_standing, fight, reader))


def _read_damage(fight: Initiative, reader: TagReader) -> Command:
    if has_preset(reader.table):
        raise Refused("Order an action, which deals its damage only if it hits.", "[order attack NAME]")
    command = read_change(reader)
    assert isinstance(command, ChangeCounter)
    named = {account.holder: account for account in command.accounts}
    targets = _standing(fight, reader, tuple(named))
    counters = (health(reader.scene, one) for one in targets if one not in named)
    accounts = (
        *(named[one] for one in targets if one in named),
        *(each.account for each in counters if each),
    )
    if not accounts:
        raise Refused(f"{reader.table.name(targets[0])} has no counter for damage.")
    return replace(command, accounts=accounts)


def _standing(fight: Initiative, reader: TagReader, targets: tuple[int, ...]) -> tuple[int, ...]:
    """At a deadline, a blow for a foe who has fallen turns on one who is left, of the same mob if it can."""
    scene, characters, target = reader.scene, reader.table.characters, targets[0]
    if standing := tuple(one for one in targets if not _fallen(scene, fight, one)):
        return standing
    side = {one for one, each in characters.items() if bool(each.player) == bool(characters[target].player)}
    mates = next((members for members in mobs(reader.cast()) if target in members), ())
    foes = [one for one in fight.everyone if one in side and not _fallen(scene, fight, one)]
    if not (foes and reader.sender.overdue) or reader.sender.speaker in side:
        raise Refused(
            f"{reader.table.name(target)} has {'left the order' if target in fight.gone else 'fallen'}."
        )
    return (min(foes, key=lambda foe: foe not in mates),)


def _fallen(scene: Scene, fight: Initiative, character: int) -> bool:
    """Where a blow goes is public, so it is never steered by a hidden counter."""
    counter, shown = health(scene, character), scene.table.characters[character].shown
    down = shown and counter and counter.most and not counter.account.secrecy and not counter.now(scene.table)
    if preset_of(scene.table).health:
        down = wound_of(scene.table, character) == "down"
    return character in fight.gone or bool(down)
