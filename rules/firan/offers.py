"""Every action of Firan's own that is legal now, with its tag."""

from collections.abc import Iterator

from rules.firan import contest_offers
from rules.firan.asks import ROLL, asks_for, harm_blank
from rules.firan.levels import Improve, LevelUp, improvable
from rules.firan.limits import BUDGETS
from rules.firan.scores import can_roll, is_dead, stamina
from rules.firan.sources import SKILL_LIKE
from rules.firan.state import (
    CLASS,
    DAMAGE_TO,
    FEAT,
    HEALTH,
    PHYSICAL,
    PLAIN,
    REPUTATION,
    SKILL,
    SOCIAL,
    Firan,
)
from rules.firan.status import StepDown
from rules.table.menu import WHY, Menu
from rules.table.sheets.traits import of_kind
from rules.views import Offer

_CONTESTS = (
    ("Contest, with no harm", "contest", PLAIN),
    ("Social contest", "contest social", SOCIAL),
    ("Physical contest", "contest physical", PHYSICAL),
    ("Feud, round after round", "contest ongoing social", SOCIAL),
    ("Fight, round after round", "contest ongoing physical", PHYSICAL),
)
_RESETS = {
    REPUTATION: ("Clear Social Damage, and lose 2d6 Reputation for good", "reset social"),
    HEALTH: ("Clear Physical Damage, and take an Injury for good", "reset physical"),
}
_UNOPPOSED = f"{ROLL} vs DIFFICULTY"


def offers(menu: Menu[Firan]) -> Iterator[Offer]:
    for contest in menu.conflicts:
        if contest.running:
            yield from contest_offers.offers(menu, contest)
    if menu.scene.owed_only:
        return
    if menu.gm:
        yield from _openings(menu, "New contest", 0)
    for character in menu.controlled:
        if not is_dead(menu.state, character):
            # A reset is dear, so only someone who is incapacitated finds it first.
            yield from _resets(menu, character, incapacitated=True)
            yield from _rolls(menu, character)
            yield from _resets(menu, character, incapacitated=False)
            yield from _recovery(menu, character)
            yield from _advancement(menu, character)
        elif menu.gm:
            label = f"Divine intervention for {menu.state.name(character)}"
            tag = f"intervene {menu.name(character)}: {WHY}"
            yield menu.offer("Rulings", label, tag, character=character, blank=WHY, button=True)


def called_roll(menu: Menu[Firan]) -> Offer:
    asks = asks_for(menu, _UNOPPOSED)
    return menu.offer("", "A skill against a difficulty", f"roll {_UNOPPOSED}", blank=_UNOPPOSED, asks=asks)


def _openings(menu: Menu[Firan], group: str, character: int) -> Iterator[Offer]:
    first, names = (f"{menu.name(character)} vs ", "NAME") if character else ("", "NAME vs NAME")
    for label, opening, kind in _CONTESTS:
        blank = f"{names}{harm_blank(kind)}: STAKES"
        asks = asks_for(menu, blank, character)
        yield menu.offer(
            group, label, f"{opening} {first}{blank}", character=character, blank=blank, asks=asks
        )


def _rolls(menu: Menu[Firan], character: int) -> Iterator[Offer]:
    name = menu.state.name(character)
    if not menu.gm:
        yield from _openings(menu, f"{name} starts a contest", character)
    if not can_roll(menu.state, character):
        return
    group, blank = f"{name} rolls against a difficulty", "ATTRIBUTE vs DIFFICULTY"
    for skill in () if menu.gm else of_kind(menu.state.sheet(character), *SKILL_LIKE):
        label, tag = f"{skill.name} {skill.value:+}", f"roll {menu.typed(skill.name)} + {blank}"
        yield menu.act(character, group, label, tag, blank=blank, asks=asks_for(menu, blank))
    label, asks = f"Roll for {name}" if menu.gm else "Another roll", asks_for(menu, _UNOPPOSED, character)
    yield menu.act(character, group, label, f"roll {_UNOPPOSED}", blank=_UNOPPOSED, asks=asks)


def _resets(menu: Menu[Firan], character: int, incapacitated: bool) -> Iterator[Offer]:
    for name, (label, tag) in _RESETS.items():
        now = stamina(menu.state, character, name)
        if now.damage and now.incapacitated == incapacitated:
            yield menu.act(character, f"{menu.state.name(character)} recovers", label, tag)


def _recovery(menu: Menu[Firan], character: int) -> Iterator[Offer]:
    state, name, blank = menu.state, menu.state.name(character), f"NUMBER {{}}: {WHY}".format
    for damage in DAMAGE_TO.values() if menu.gm else ():
        if held := state.balance(character, damage):
            label, tag = (
                f"Heal some of {name}'s {held} {damage}",
                f"take {menu.name(character)} {blank(damage)}",
            )
            yield menu.offer(
                f"{name} recovers", label, tag, character=character, blank=blank(damage), button=True
            )
    if character in menu.own and menu.allows(StepDown(character)):
        yield menu.act(
            character, f"{name}'s standing", "Step down a class for Reputation", "step down", button=True
        )


def _advancement(menu: Menu[Firan], character: int) -> Iterator[Offer]:
    state, name, sheet = menu.state, menu.state.name(character), menu.state.sheet(character)
    if menu.allows(LevelUp(character)):
        group, label = (
            ("Levels", f"Level up {name}") if menu.gm else (f"{name}'s standing", "Ask for a level")
        )
        yield menu.offer(group, label, f"level up {menu.name(character)}", character=character, button=True)
    if character not in menu.own or not state.characters[character].player:
        return
    groups = {kind: f"{b.name} for {name} to place" for kind, b in BUDGETS.items() if b.left(sheet).now > 0}
    for (kind, trait), called in improvable(state, sheet).items() if groups else ():
        if kind in groups and menu.allows(Improve(character, kind, trait)):
            tag = f"improve {kind + ' ' if kind in (SKILL, CLASS, FEAT) else ''}{menu.typed(called)}"
            yield menu.act(
                character, groups[kind], called if kind == FEAT else f"{called} +1", tag, button=True
            )
    for kind in (CLASS, SKILL, FEAT):
        if kind in groups and (kind == CLASS or not of_kind(state.house, kind)):
            yield menu.act(
                character,
                groups[kind],
                f"A new {kind}",
                f'improve {kind} "TITLE"',
                blank="TITLE",
                button=True,
            )
