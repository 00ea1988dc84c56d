"""What a member can do in a contest now."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.firan.agreeing import NameStakes
from rules.firan.asks import ROLL, asks_for, harm_blank, roll_blank
from rules.firan.contest import TIED
from rules.firan.harm import FLEE, HARMLESS
from rules.firan.proposals import IMPOSED, OPENING, agreement, awaits_approval, proposals
from rules.firan.rolling import targets
from rules.firan.scores import score
from rules.firan.stakes import Stakes
from rules.firan.state import PHYSICAL, PLAIN, SKILL, SOCIAL, Firan
from rules.table.conflicts.conflict import Conflict
from rules.table.menu import WHY, Menu
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer

_SHORTCUTS = 3
_SUITED = {
    SOCIAL: re.compile("gossip|intimidat|manipulat|seduc|negotiat|etiquette|persua|diplom|orat|charm", re.I),
    PHYSICAL: re.compile("combat|brawl|fight|sword|dagger|spear|archery|wrestl|dodge|athletic", re.I),
}
"""Skills are free text, so this only decides which get a button of their own."""


def offers(menu: Menu[Firan], contest: Conflict) -> Iterator[Offer]:
    waits = awaits_approval(menu.state, contest)
    if menu.gm and waits:
        yield menu.within(contest, "Approve the stakes", "approve", owed=True, button=True)
        yield menu.within(contest, "Reject the stakes", "reject", WHY, blank=WHY, owed=True, button=True)
    if menu.gm and agreement(contest) != IMPOSED:
        yield menu.within(contest, "Impose the stakes, so that nobody can decline", "impose", button=True)
    proposed = proposals(contest)
    for one in contest.present:
        who = one.character
        if who in menu.controlled and who in contest.awaited:
            if contest.standing.stage == TIED:
                yield menu.turn(contest, who, "Roll the tie again", "tiebreak")
            elif not waits:
                yield from _rolls(menu, contest, who, one.target)
        if menu.scene.owed_only:
            continue
        if who in menu.own and menu.allows(NameStakes(contest.id, who, Stakes().trait())):
            yield _stakes(menu, contest, who)
        if who in menu.own and who in proposed:
            label = "Withdraw the contest" if OPENING in proposed[who] else "Withdraw your proposal"
            yield menu.turn(contest, who, label, "withdraw", owed=False)
        if menu.gm and who in contest.awaited:
            label, blank = f"Give {menu.state.name(who)} a modifier", f"NUMBER: {WHY}"
            tag = f"modify #{contest.id} {menu.name(who)} {blank}"
            yield menu.offer(menu.heading(contest), label, tag, blank=blank, thread=contest.thread)


def order_blank(menu: Menu[Firan], contest: Conflict, character: int) -> tuple[str, tuple[Ask, ...]]:
    blank = f"roll {roll_blank(menu.state, contest, character)}{'' if contest.kind == PLAIN else ' INTENT'}"
    return blank, asks_for(menu, blank, character, contest)


def _rolls(menu: Menu[Firan], contest: Conflict, who: int, target: int) -> Iterator[Offer]:
    def asked(label: str, blank: str, intent: str = "") -> Offer:
        asks = asks_for(menu, blank, who, contest)
        return menu.turn(contest, who, label, f"roll {blank} {intent}".strip(), blank=blank, asks=asks)

    shortcuts = [] if contest.kind == PLAIN else list(_shortcuts(menu, contest, who, target))
    yield from shortcuts
    yield asked("Another roll" if shortcuts else "Roll", roll_blank(menu.state, contest, who))
    if contest.kind != PLAIN:
        yield asked("Defend, meaning no harm", ROLL, HARMLESS)
        yield asked("Roll to get away", ROLL, FLEE)


def _shortcuts(menu: Menu[Firan], contest: Conflict, who: int, target: int) -> Iterator[Offer]:
    """The best of the likely skills, each with the likeliest attribute and target."""
    state, others, at, whom = menu.state, targets(menu.state, contest, who), "", ""
    if len(others) > 1:
        able = next((other for other in others if other in contest.standing.owed), others[0])
        target = target if target in others else able
        at, whom = f" vs {menu.name(target)}", f" against {state.name(target)}"
    bodily = max("Strength", "Dexterity", key=lambda name: score(state, who, name))
    attribute = "Charisma" if contest.kind == SOCIAL else bodily
    skills = sorted(of_kind(state.sheet(who), SKILL), key=lambda skill: -skill.value)
    suited = [skill for skill in skills if _SUITED[contest.kind].search(menu.spell(skill.name))]
    for skill in (suited or skills)[:_SHORTCUTS]:
        label = f"{attribute} + {skill.name} ({score(state, who, attribute) + skill.value:+}){whom}"
        yield menu.turn(contest, who, label, f"roll {attribute} + {menu.typed(skill.name)}{at}")


def _stakes(menu: Menu[Firan], contest: Conflict, who: int) -> Offer:
    blank = f"{harm_blank(contest.kind)}: GOAL"
    offer = menu.turn(contest, who, "Name your own stakes", "stakes", owed=False)
    # A blank is one run of text and this one ends in the label, so the actor goes first.
    tag = f"[stakes as {menu.name(who)} #{contest.id}{blank}]"
    return replace(offer, tag=tag, blank=blank, asks=asks_for(menu, blank))
