"""The component of rolls: plain dice, attempts, and the GM's rulings on them."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.component import Component
from rules.offer import NUMBER, WHY, Ask, Offer
from rules.state import Table
from rules.table.characters.roster import CharacterChanged
from rules.table.house.switches import rule
from rules.table.rolls.amending import close_rolls_of_retired, read_pass
from rules.table.rolls.attempt import ATTEMPTS, CLOSED, REVISED, held_attempts, open_roll
from rules.table.rolls.correcting import read_correct
from rules.table.rolls.facts import AttemptDeclared
from rules.table.rolls.plain import read_plain
from rules.table.rolls.throwing import close_rolls_elsewhere
from rules.table.rolls.voiding import REVEALED, VOIDED, is_revealed, read_reveal, read_void
from rules.table.sheets.layout import Fieldset
from rules.table.tags.menu import Menu

_COMMON_DICE = ("1d4", "1d6", "2d6", "1d8", "1d10", "1d12", "1d20", "1d100")
_ROLL = Ask("ROLL", "Roll number", hint="Tap a roll to see its number.", form="#{}")

VOIDING = Offer(
    "Rulings",
    "Void a roll",
    "void",
    (_ROLL,),
    note=WHY,
    does="Makes it count for nothing. It stays on the record.",
)
CORRECTING = Offer(
    "Rulings",
    "Correct a roll's modifier",
    "correct",
    (_ROLL, "by", NUMBER.but(label="By how much")),
    note=WHY,
    does="Changes what is added to it. The dice that fell stay.",
)
REVEALING = Offer("Rulings", "Reveal a hidden roll", "reveal", (_ROLL,), does="Shows its dice to the thread.")
NO_ODDS = rule("No odds in previews", "A preview doesn't give a roll's chance to pass.")


class Rolls(Component):
    partitions = (ATTEMPTS, REVISED, CLOSED, VOIDED, REVEALED)
    keys = MappingProxyType({"roll": lambda table, number, _: is_revealed(table, number)})
    reasons = MappingProxyType(
        {
            "void": "roll {number} was voided",
            "corrected": "roll {number} was corrected",
            "gm-rolls": "The GM rolls for {who}",
            "gm-closes": "The GM closes {who}'s roll {number}",
            "gm-corrects": "The GM corrects roll {number}",
            "lets-stand": "{who} lets the roll stand",
        }
    )

    def __init__(self, *, pools: bool = False, amendable: bool = False) -> None:
        """With `pools`, a bare `Nd6` is the system's own roll, so that a plain total needs `sum`."""
        self._amendable = amendable
        self.common_dice = {
            each: f"sum {each}" if pools and each.endswith("d6") else each for each in _COMMON_DICE
        }
        self.verbs = {"roll": read_plain, "void": read_void, "reveal": read_reveal, "correct": read_correct}
        if amendable:
            self.verbs = {**self.verbs, "pass": read_pass, "close": read_pass}
            self.reactions = (
                (AttemptDeclared, close_rolls_elsewhere),
                (CharacterChanged, close_rolls_of_retired),
            )

    def house_rules(self, table: Table) -> Iterator[Fieldset]:
        yield Fieldset("Odds", (NO_ODDS,))

    def offers(self, menu: Menu) -> Iterator[Offer]:
        if menu.owed_only:
            return
        for dice, typed in self.common_dice.items():
            yield menu.offer("Dice", dice.removeprefix("1"), "roll", typed, does="Rolls plain dice.")
        yield menu.offer(
            "Dice",
            "Roll any dice",
            "roll",
            Ask("DICE", "Dice", hint="Such as 3d8+2, or 4d6kh3."),
            does="Rolls plain dice.",
        )
        rolled = {attempt.character for attempt in held_attempts(menu.table)} if self._amendable else ()
        for character in menu.controlled:
            if character in rolled and (attempt := open_roll(menu.scene, character)):
                group = f"{menu.table.name(character)}'s roll {attempt.number}"
                if character in menu.own:
                    yield menu.act(
                        character,
                        group,
                        "Let the roll stand",
                        "pass",
                        button=True,
                        does="Closes the roll as it is, with nothing more spent on it.",
                    )
                else:
                    yield menu.offer(
                        group,
                        "Close the roll",
                        "close",
                        menu.name(character),
                        character=character,
                        button=True,
                        does="Stops its player from spending more on it.",
                    )
        if menu.gm:
            yield from (VOIDING, CORRECTING, REVEALING)
