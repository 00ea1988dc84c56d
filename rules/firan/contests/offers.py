"""What a member can do about contests now."""

import re
from collections.abc import Iterator
from functools import partial

from rules.firan.contests.agreeing import NameStakes
from rules.firan.contests.agreement import agreement, modifiers_of, opens
from rules.firan.contests.contest import TIED, Contest, Stakes, outcome_of, present, targets
from rules.firan.glossary import HEALTH, REPUTATION, SKILL
from rules.firan.harm.scores import is_dead, score
from rules.firan.rolls.bonus import Bonus, bonus_asks, total
from rules.offer import NUMBER, WHY, Ask, Offer
from rules.table.conflicts.offers import conflict_offer, turn_offer
from rules.table.sheets.state import sheet_audience, sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.mob_offers import with_mobs

_KINDS = (
    ("Contest, with no harm", "", "", "One roll each settles what is at stake."),
    ("Social contest", "social", REPUTATION, "One roll each, and the loser takes Social Damage."),
    ("Physical contest", "physical", HEALTH, "One roll each, and the loser takes Physical Damage."),
    (
        "Feud, round after round",
        "ongoing social",
        REPUTATION,
        "Social contests, until only one side is left.",
    ),
    (
        "Fight, round after round",
        "ongoing physical",
        HEALTH,
        "Physical contests, until only one side is left.",
    ),
)
_MARGIN = "A number, or dice such as 1d6. Usually it is the margin: how far the winner's roll is ahead."
_AMOUNT = Ask("AMOUNT", "Harm to the loser", optional=True, hint=_MARGIN, form="for {}")
_LASTING = Ask(
    "LASTING", "Kind of harm", ("damage", "permanent"), optional=True, hint="Damage can be cleared."
)
_COMMAND = Ask("COMMAND", "What the loser must do", joiner=" ", optional=True, form="imperative {}")
_HARM_ASKS: dict[str, tuple[Ask, ...]] = {
    "": (),
    HEALTH: (_AMOUNT, _LASTING),
    REPUTATION: (_AMOUNT, _LASTING, _COMMAND.but(other="such as: leave the gala")),
}
_STAKES = Ask("STAKES", "What is at stake")
_MODIFIER = Ask("MODIFIER", "That side's modifier", ("+2", "+4", "-2", "-4"), optional=True, form="{} each")

_SHORTCUTS = 3
_SUITED = {
    REPUTATION: "gossip|intimidat|manipulat|seduc|negotiat|etiquette|persua|diplom|orat|charm",
    HEALTH: "combat|brawl|fight|sword|dagger|spear|archery|wrestl|dodge|athletic",
}
"""Skills are free text, so this only decides which get a button of their own."""


def opening_offers(menu: Menu) -> Iterator[Offer]:
    def openings(group: str, who: int, *sides: str | Ask) -> Iterator[Offer]:
        for label, kind, risk, does in _KINDS if living[1:] else ():
            yield menu.offer(
                group,
                label,
                "contest",
                kind,
                *sides,
                *_HARM_ASKS[risk],
                note=_STAKES,
                character=who,
                does=does,
            )

    living = [c for c in menu.known() if not (menu.scene.sees(sheet_audience(c)) and is_dead(menu.table, c))]
    if menu.gm:
        one, other = menu.side("One side", living), menu.side("The other side", living)
        yield from openings(
            "New contest", 0, one, _MODIFIER, "vs", other, _MODIFIER.but(label="The other side's modifier")
        )
    for who in (each for each in menu.own if each in living and not menu.gm):
        against = menu.side("Against", (each for each in living if each != who))
        yield from openings(f"{menu.table.name(who)} starts a contest", who, menu.name(who), "vs", against)


def contest_offers(menu: Menu, contest: Contest) -> Iterator[Offer]:
    waits, agreed, at_risk = outcome_of(contest).waits, agreement(contest), contest.terms.at_risk
    ruling = partial(conflict_offer, menu, contest)
    if menu.gm and waits:
        yield ruling(
            "Approve the stakes",
            "approve",
            owed=True,
            button=True,
            usual=True,
            does="Lets the rolling begin.",
        )
        yield ruling(
            "Reject the stakes",
            "reject",
            note=WHY,
            owed=True,
            button=True,
            does="Turns the proposal down, with your reason.",
        )
    if menu.gm and agreed.ruling != "imposed":
        yield ruling(
            "Impose the stakes, so that nobody can decline",
            "impose",
            button=True,
            does="Fixes them as they stand.",
        )
    controlled = [each for each in present(contest) if each in menu.controlled]
    awaited = (each for each in controlled if each in contest.awaited)
    if contest.standing.stage == TIED:
        yield from (
            turn_offer(
                menu,
                contest,
                who,
                "Roll the tie again",
                "tiebreak",
                usual=True,
                does="The leaders are level, so each rolls once more.",
            )
            for who in awaited
        )
    elif not waits:
        yield from with_mobs(menu, awaited, partial(_rolls, menu, contest))
    for who in () if menu.owed_only else controlled:
        offer, name = partial(turn_offer, menu, contest, who), menu.table.name(who)
        if who in menu.own and menu.allows(NameStakes(contest.id, who, Stakes())):
            hint = "A number, dice such as 1d6, or margin. Left empty, it stays as it is."
            asks = (ask.but(hint=hint) if ask is _AMOUNT else ask for ask in _HARM_ASKS[at_risk])
            goal = Ask("GOAL", "What you get by winning", optional=bool(at_risk))
            yield offer(
                "Name your own stakes",
                "stakes",
                *asks,
                note=goal,
                owed=False,
                does="Says what you get if you win, before anyone rolls.",
            )
        if who in menu.own and (proposed := agreed.by(who)):
            label = "Withdraw the contest" if opens(proposed) else "Withdraw your proposal"
            yield offer(label, "withdraw", owed=False, does="Takes it back, as if it hadn't been proposed.")
        if menu.gm and who in contest.awaited:
            yield ruling(
                f"Give {name} a modifier",
                "modify",
                menu.name(who),
                NUMBER,
                note=WHY,
                does="Adds to their rolls in this contest.",
            )


def roll_asks(menu: Menu, contest: Contest, who: int) -> tuple[Ask, ...]:
    """A target is asked for only where there is a choice of whom to harm."""
    others = targets(contest, who) if contest.terms.at_risk else []
    target = [menu.who("Against", others).but(word="TARGET", form="vs {}")] if others[1:] else []
    return *bonus_asks(menu, who), *target


def _rolls(menu: Menu, contest: Contest, who: int) -> Iterator[Offer]:
    offer, harmful = partial(turn_offer, menu, contest, who), contest.terms.at_risk
    shortcuts = list(_shortcuts(menu, contest, who)) if harmful else []
    yield from shortcuts
    yield offer(
        "Another roll" if shortcuts else "Roll",
        "roll",
        *roll_asks(menu, contest, who),
        usual=not shortcuts,
        does="Accepts the stakes, with an attribute and a skill that you pick.",
    )
    if harmful:
        yield offer(
            "Defend, meaning no harm",
            "roll",
            *bonus_asks(menu, who),
            "harmless",
            does="A win keeps you safe and hurts nobody.",
        )
        yield offer(
            "Roll to get away",
            "roll",
            *bonus_asks(menu, who),
            "flee",
            does="A win takes you out of the contest.",
        )


def _shortcuts(menu: Menu, contest: Contest, who: int) -> Iterator[Offer]:
    """The best of the likely skills, each with the likeliest attribute and target."""
    table, at_risk, others, at, whom = menu.table, contest.terms.at_risk, targets(contest, who), "", ""
    seen = menu.in_sight(contest.thread, who, others)
    if len(others) > 1:
        kept = (one.target for one in contest.present if one.character == who)
        target = next(each for each in (*kept, *contest.standing.owed, *others) if each in (seen or others))
        at, whom = f"vs {menu.name(target)}", f" against {table.name(target)}"
    bodily = max("Strength", "Dexterity", key=lambda name: score(table, who, name))
    attribute = "Charisma" if at_risk == REPUTATION else bodily
    skills = sorted(of_kind(sheet_of(table, who), SKILL), key=lambda skill: -skill.value)
    suited = [skill for skill in skills if re.search(_SUITED[at_risk], menu.scene.phrase(skill.name), re.I)]
    for skill in (suited or skills)[:_SHORTCUTS]:
        adds = total(Bonus(attribute, skill.id, SKILL, modifiers_of(contest, who)).sources(table, who))
        label = f"{attribute} + {skill.name} ({adds:+}){whom}"
        yield turn_offer(
            menu,
            contest,
            who,
            label,
            "roll",
            attribute,
            "+",
            menu.typed(skill.name),
            at,
            usual=bool(seen),
            does="Accepts the stakes and rolls a d20 with this. The highest wins.",
        )
