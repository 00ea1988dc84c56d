"""What experience can buy."""

from collections.abc import Iterator

from rules.fursona.experience import NEW_BACKSTORY, Improve, improvable, price
from rules.fursona.state import (
    BACKSTORY,
    EXP,
    EXPERIENCE,
    NEGATIVE,
    POWER,
    POWERS,
    SKILL,
    Fursona,
)
from rules.table.menu import Menu
from rules.table.sheets.house import in_force
from rules.table.sheets.traits import of_kind
from rules.views import Ask, Offer


def experience(menu: Menu[Fursona], character: int) -> Iterator[Offer]:
    state, sheet, group = menu.state, menu.state.sheet(character), f"{menu.state.name(character)} improves"
    if not in_force(state, EXPERIENCE):
        return
    held, draft = state.balance(character, EXP), state.drafts.get(character)
    affordable = [
        trait
        for trait in (improvable(state, sheet) if held else ())
        if price(trait) <= held and menu.allows(Improve(character, trait.kind, trait.name))
    ]
    untrained = [trait for trait in affordable if trait.kind == SKILL and not trait.value]
    for trait in (trait for trait in affordable if trait not in untrained):
        label = f"{trait.name} {trait.value + 1}, for {price(trait)} EXP"
        yield menu.act(character, group, label, f"improve {menu.typed(trait.name)}", button=True)
    if untrained:
        label = f"A new skill, for {price(untrained[0])} EXP"
        ask = Ask("SKILL", "Skill", tuple(menu.typed(skill.name) for skill in untrained))
        yield menu.act(character, group, label, "improve SKILL", blank="SKILL", button=True, asks=(ask,))
    for kind in dict.fromkeys((BACKSTORY, POWER if in_force(state, POWERS) else BACKSTORY)):
        if held >= NEW_BACKSTORY and menu.allows(Improve(character, kind, "A new one")):
            label = f"A new {kind}, for {NEW_BACKSTORY} EXP"
            yield menu.act(character, group, label, f"improve new {kind} TITLE", blank="TITLE", button=True)
    for story in of_kind(sheet, BACKSTORY, NEGATIVE) if not draft or draft.rejected else ():
        tag = f"swap {menu.typed(story.name)} for TITLE"
        yield menu.act(
            character,
            group,
            f"Swap {story.name}",
            tag,
            blank="TITLE",
            button=True,
            asks=(Ask("TITLE", "For what"),),
        )
