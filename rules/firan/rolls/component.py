"""The components that offer rolls against a difficulty, to make or to call for."""

from collections.abc import Iterator
from functools import partial

from rules.component import Component
from rules.firan.glossary import HEALTH
from rules.firan.harm.scores import stamina
from rules.firan.rolls.bonus import ATTRIBUTE_ASK, SKILL_LIKE, bonus_asks
from rules.offer import Ask, Offer
from rules.table.calls.component import Calls
from rules.table.characters.roster import CharacterChanged
from rules.table.rolls.amending import close_rolls_of_retired
from rules.table.rolls.facts import AttemptDeclared
from rules.table.rolls.throwing import close_rolls_elsewhere
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.menu import Menu

_DIFFICULTY = Ask(
    "DIFFICULTY", "Difficulty", hint="What the obstacle adds to its d20, such as 5.", form="vs {}"
)


class UnopposedRolls(Component):
    # Nothing amends a roll here, but a contest is kept for rulings until its characters have rolled again.
    reactions = ((AttemptDeclared, close_rolls_elsewhere), (CharacterChanged, close_rolls_of_retired))

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.controlled:
            if stamina(menu.table, character, HEALTH).condition:
                continue
            name = menu.table.name(character)
            offer = partial(
                menu.act,
                character,
                f"{name} rolls against a difficulty",
                does="Rolls a d20 with an attribute and a skill. The obstacle rolls too.",
            )
            for skill in () if menu.gm else of_kind(sheet_of(menu.table, character), *SKILL_LIKE):
                label = f"{skill.name} {skill.value:+}"
                yield offer(label, "roll", menu.typed(skill.name), "+", ATTRIBUTE_ASK, _DIFFICULTY)
            label = f"Roll for {name}" if menu.gm else "Another roll"
            yield offer(label, "roll", *bonus_asks(menu, character), _DIFFICULTY)


class FiranCalls(Calls):
    def called_roll(self, menu: Menu) -> Offer:
        return menu.offer(
            "",
            "A skill against a difficulty",
            "roll",
            *bonus_asks(menu),
            _DIFFICULTY,
            does="Each rolls a d20 against the obstacle's roll.",
        )
