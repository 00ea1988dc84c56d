"""Tokens: who gets them, and what spending one does to the ledger."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.audience import GMS, Audience
from rules.component import Component
from rules.decision import Decision
from rules.fursona.house_rules import EXPERIENCE, POWERS
from rules.fursona.traits import NEGATIVE, TOKEN_NAME, backstories
from rules.moves import Why
from rules.offer import Offer
from rules.scene import Scene
from rules.state import GM, Table
from rules.table.characters.revising import SheetChanged
from rules.table.house.switches import in_force
from rules.table.resources.awards import ResourceKind
from rules.table.resources.balance import BalanceChange, ResourceAccount, balance_in
from rules.table.resources.component import Resources
from rules.table.resources.ledger import change_balance, restate
from rules.table.sessions.component import SessionStarted, session_of
from rules.table.sheets.state import has_sheet, sheet_audience, sheet_of
from rules.table.sheets.traits import Trait, of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import Name, TextId
from rules.views import Meter, Sheet

TOKENS, EXP = "tokens", "EXP"


def allowance(table: Table, character: int) -> int:
    return len(backstories(table, sheet_of(table, character)))


def spend_token(decision: Decision, holder: int, why: Why, conflict: int = 0) -> None:
    """The cost of the command's roll."""
    change_balance(decision, ResourceAccount(holder, TOKENS), "pay", 1, why, by_roll=True, conflict=conflict)


def token_for(roll: int) -> BalanceChange:
    return BalanceChange("pay", 1, roll, (roll,))


def refund_token(decision: Decision, holder: int, roll: int, voided: int) -> None:
    """For a roll that would have cost nothing without the one that is void."""
    account, paid = ResourceAccount(holder, TOKENS), token_for(roll)
    if paid in balance_in(decision.table, account).changes:
        restate(decision, account, paid, replace(paid, amount=0), Why("void", number=voided), override=True)


def ledger_name(reader: TagReader, owner: int, trait: Trait) -> TextId:
    """A copy of its name that is as sealed as the tag, since the ledger is read where the tag isn't."""
    return reader.scene.store_text(
        reader.spell(trait.name), None if reader.table.characters[owner].shown else GMS
    )


def _token_name(table: Table, holder: int) -> Name:
    return (in_force(table, POWERS) and TOKEN_NAME.among(sheet_of(table, holder)).text()) or "Tokens"


class FursonaResources(Resources):
    def held_by(self, table: Table, holder: int) -> Iterator[ResourceKind]:
        yield ResourceKind(TOKENS, (_token_name(table, holder),))
        if holder and in_force(table, EXPERIENCE):
            yield ResourceKind(EXP, ("XP", "experience"))

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        held, *others = super().on_sheet(scene, character, sheet).meters
        most = max(held.now, allowance(scene.table, character))
        return replace(sheet, meters=(Meter(_token_name(scene.table, character), held.now, most), *others))


def _deal(decision: Decision, fact: SessionStarted, to: Audience, before: Table) -> None:
    table, why = decision.table, Why("session-starts", number=fact.number)
    negatives = sum(len(of_kind(sheet_of(table, c.id), NEGATIVE)) for c in table.active() if c.player)
    change_balance(decision, ResourceAccount(GM, TOKENS), "set", negatives, why)
    for character in sorted(table.active(), key=lambda each: not each.shown):
        change_balance(
            decision, ResourceAccount(character.id, TOKENS), "set", allowance(table, character.id), why
        )


def _deal_for_new(decision: Decision, fact: SheetChanged, to: Audience, before: Table) -> None:
    """During a session, a new character or a new backstory brings its tokens at once. A swap brings none."""
    table, who = decision.table, fact.character
    if to != sheet_audience(who) or not session_of(table).open:
        return
    old, new = sheet_of(before, who), sheet_of(table, who)
    if (gained := len(backstories(table, new)) - len(backstories(table, old))) > 0:
        why = Why("new-backstory" if has_sheet(before, who) else "new-character")
        change_balance(decision, ResourceAccount(who, TOKENS), "add", gained, why)
    if (
        table.characters[who].player
        and (gained := len(of_kind(new, NEGATIVE)) - len(of_kind(old, NEGATIVE))) > 0
    ):
        change_balance(
            decision, ResourceAccount(GM, TOKENS), "add", gained, Why("negatives", table.name(who))
        )


class Tokens(Component):
    reactions = ((SessionStarted, _deal), (SheetChanged, _deal_for_new))
    reasons = MappingProxyType(
        {
            "session-starts": "at the start of session {number}",
            "new-character": "as a new character",
            "new-backstory": "for a new backstory",
            "negatives": "for {name}'s negative backstories",
            "spent-on": "spent on {name}",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        if menu.gm and not menu.owed_only:
            yield menu.offer(
                "Rulings",
                "Give the GM a token",
                "award",
                "GM 1 token",
                button=True,
                does="Adds one to the GM's own tokens.",
            )
