"""Every action of Firan's own that is legal now, with its tag."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.firan.agreeing import NameStakes
from rules.firan.asks import asks_for
from rules.firan.contest import TIED
from rules.firan.harm import FLEE, HARMLESS
from rules.firan.levels import Improve, LevelUp, improvable
from rules.firan.limits import BUDGETS
from rules.firan.rolling import targets
from rules.firan.scores import can_roll, is_dead, score
from rules.firan.sources import SKILL_LIKE
from rules.firan.stakes import IMPOSED, Stakes, agreement, awaits_approval
from rules.firan.state import CLASS, FEAT, PHYSICAL_DAMAGE, PLAIN, SKILL, SOCIAL, SOCIAL_DAMAGE, Firan
from rules.firan.status import StepDown
from rules.table.conflicts.conflict import Conflict
from rules.table.menu import WHY, Menu
from rules.table.sheets.traits import of_kind
from rules.views import Offer

_ROLL = "ATTRIBUTE + SKILL"
_CONTESTS = (
    ("Contest", "contest"),
    ("Social contest", "contest social"),
    ("Physical contest", "contest physical"),
    ("Feud, round after round", "contest ongoing social"),
    ("Fight, round after round", "contest ongoing physical"),
)


def offers(menu: Menu[Firan]) -> Iterator[Offer]:
    for offer in _offers(menu):
        yield replace(offer, asks=asks_for(menu, offer)) if offer.blank and menu.scene.asking else offer


def _offers(menu: Menu[Firan]) -> Iterator[Offer]:
    for contest in menu.conflicts:
        if contest.running:
            yield from _in_contest(menu, contest)
    if menu.gm:
        yield from _openings(menu, "New contest", "", 0)
    for character in menu.controlled:
        if not is_dead(menu.state, character):
            yield from _recovery(menu, character)
            yield from _advancement(menu, character)
            yield from _rolls(menu, character)
        elif menu.gm:
            label = f"Divine intervention for {menu.state.name(character)}"
            tag = f"intervene {menu.name(character)}: {WHY}"
            yield menu.offer("Rulings", label, tag, character=character, blank=WHY, button=True)


def _openings(menu: Menu[Firan], group: str, first: str, character: int) -> Iterator[Offer]:
    blank = "NAME: STAKES" if first else "NAME vs NAME: STAKES"
    sides = f"{first} vs {blank}" if first else blank
    for label, opening in _CONTESTS:
        yield menu.offer(group, label, f"{opening} {sides}", character=character, blank=blank)


def _rolls(menu: Menu[Firan], character: int) -> Iterator[Offer]:
    name = menu.state.name(character)
    if not menu.gm:
        yield from _openings(menu, f"{name} starts a contest", menu.name(character), character)
    if not can_roll(menu.state, character):
        return
    group, blank = "Unopposed rolls" if menu.gm else f"{name} rolls unopposed", "ATTRIBUTE vs DIFFICULTY"
    for skill in () if menu.gm else of_kind(menu.state.sheet(character), *SKILL_LIKE):
        tag = f"roll {menu.typed(skill.name)} + {blank}"
        yield menu.act(character, group, f"{skill.name} {skill.value:+}", tag, blank=blank)
    blank = f"{_ROLL} vs DIFFICULTY"
    yield menu.act(character, group, name if menu.gm else "Any other roll", f"roll {blank}", blank=blank)


def _in_contest(menu: Menu[Firan], contest: Conflict) -> Iterator[Offer]:
    waits = awaits_approval(menu.state, contest)
    if menu.gm and waits:
        yield menu.within(contest, "Approve the stakes", "approve", owed=True, button=True)
    if menu.gm and agreement(contest) != IMPOSED:
        yield menu.within(contest, "Impose the stakes", "impose", button=True)
    for one in contest.present:
        who = one.character
        if who in menu.controlled and who in contest.awaited:
            if contest.standing.stage == TIED:
                yield menu.turn(contest, who, "Roll the tie again", "tiebreak")
            elif not waits:
                yield from _turn(menu, contest, who, one.target)
        if who in menu.own and menu.allows(NameStakes(contest.id, who, Stakes().trait())):
            yield from _stakes(menu, contest, who)
        if menu.gm and who in contest.awaited:
            label, blank = f"Give {menu.state.name(who)} a modifier", f"NUMBER: {WHY}"
            tag = f"modify #{contest.id} {menu.name(who)} {blank}"
            yield menu.offer(f"Conflict #{contest.id}", label, tag, blank=blank, thread=contest.thread)


def _turn(menu: Menu[Firan], contest: Conflict, who: int, target: int) -> Iterator[Offer]:
    """Each skill is paired with the likeliest attribute, which the player can change before posting."""
    state, harmful = menu.state, contest.kind != PLAIN
    others, at, whom = targets(state, contest, who), "", ""
    if harmful and len(others) > 1:
        target = (
            target if target in others else next((o for o in others if o in contest.standing.owed), others[0])
        )
        at, whom = f" vs {menu.name(target)}", f" against {state.name(target)}"
    bodily = max("Strength", "Dexterity", key=lambda name: score(state, who, name))
    attribute = {SOCIAL: "Charisma", PLAIN: "ATTRIBUTE"}.get(contest.kind, bodily)
    for skill in of_kind(state.sheet(who), SKILL):
        label = f"{attribute} + {skill.name}{whom}" if harmful else f"Roll {skill.name}"
        tag = f"roll {attribute} + {menu.typed(skill.name)}{at}"
        yield menu.turn(contest, who, label, tag, blank="" if harmful else attribute)
    yield menu.turn(contest, who, "Any other roll", f"roll {_ROLL}{at}", blank=_ROLL)
    if harmful:
        yield menu.turn(contest, who, "Defend, meaning no harm", f"roll {_ROLL} {HARMLESS}", blank=_ROLL)
        yield menu.turn(contest, who, "Roll to get away", f"roll {_ROLL} {FLEE}", blank=_ROLL)


def _stakes(menu: Menu[Firan], contest: Conflict, who: int) -> Iterator[Offer]:
    changes = [("Say what winning gets you", "stakes", "STAKES")]
    if contest.kind != PLAIN:
        changes.append(("Stake a number or dice of Damage", "stakes damage for AMOUNT", "AMOUNT"))
        changes.append(("Stake a permanent loss", "stakes permanent for AMOUNT", "AMOUNT"))
    if contest.kind == SOCIAL:
        changes.append(("Stake an imperative", 'stakes imperative "COMMAND"', "COMMAND"))
    for label, tag, blank in changes:
        yield menu.turn(
            contest, who, label, tag, after="" if blank in tag else blank, blank=blank, owed=False
        )


def _recovery(menu: Menu[Firan], character: int) -> Iterator[Offer]:
    state, group = menu.state, f"{menu.state.name(character)} recovers"
    if state.balance(character, SOCIAL_DAMAGE):
        yield menu.act(character, group, "Clear Social Damage for 2d6 Reputation", "reset social")
    if state.balance(character, PHYSICAL_DAMAGE):
        yield menu.act(character, group, "Clear Physical Damage for an Injury", "reset physical")
    if character in menu.own and menu.allows(StepDown(character)):
        group = f"{state.name(character)}'s standing"
        yield menu.act(character, group, "Step down a class for Reputation", "step down", button=True)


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
