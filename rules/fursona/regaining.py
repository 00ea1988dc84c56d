"""A player claims a token back by meeting a condition, and the GM can veto that."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.audience import Audience
from rules.component import Component
from rules.decision import Decision
from rules.fursona.forms import form_of
from rules.fursona.house_rules import POWERS
from rules.fursona.tokens import TOKENS, allowance
from rules.fursona.traits import FORM_REGAIN, REGAIN
from rules.moves import Command, Fact, Move, Plan, Remark, Why
from rules.offer import WHY, Offer
from rules.refusal import Moot, Refused
from rules.state import Partition, Table
from rules.table.characters.authority import acting, gm_only
from rules.table.house.switches import in_force
from rules.table.resources.balance import ResourceAccount, balance_of
from rules.table.resources.ledger import change_balance
from rules.table.sessions.component import SessionStarted, session_of
from rules.table.sheets.state import sheet_audience, sheet_of
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import listed

CLAIMS: Partition[dict[int, int]] = Partition("claims", dict[int, int], {})
"""How many tokens each character has regained this session."""


def _claims(table: Table, character: int) -> int:
    return CLAIMS.of(table, sheet_audience(character)).get(character, 0)


def _conditions(table: Table, character: int) -> list[Phrase]:
    own = REGAIN.among(sheet_of(table, character)).text() if in_force(table, POWERS) else ""
    form = form_of(table, character)
    return list(filter(None, (own, form.text(FORM_REGAIN) if form else "")))


class ClaimsCounted(Fact, frozen=True, tag="claims-counted/1"):
    partition = CLAIMS
    character: int
    count: int

    def changed(self, held: dict[int, int]) -> dict[int, int]:
        return {self.character: self.count} if self.count else {}


class Regain(Command, frozen=True, tag="regain/1"):
    character: int
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, who = decision.table, self.character
        acting(decision, who)
        if not _conditions(table, who):
            hint = "It comes with powers, or while transformed."
            raise Refused(f"{table.name(who)} has no condition for regaining tokens. {hint}")
        if not session_of(table).open:
            raise Refused("Tokens are regained during a session, and none is open.")
        if balance_of(table, who, TOKENS) >= (most := allowance(table, who)):
            raise Moot(f"{table.name(who)} has no spent token to regain.")
        why = Why("regained", text=self.label)
        change_balance(decision, ResourceAccount(who, TOKENS), "add", 1, why, most=most)
        decision.add(sheet_audience(who), ClaimsCounted(who, _claims(table, who) + 1))
        return Plan(sources_to=sheet_audience(who))

    def says(self, table: Table, move: Move) -> Phrase:
        met = listed(_conditions(table, self.character), "or")
        return f"{table.name(self.character)} claims a token for: {met}"


class Veto(Command, frozen=True, tag="veto/1"):
    character: int
    reason: TextId

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "veto a claim")
        who, to = self.character, sheet_audience(self.character)
        if not (claims := _claims(decision.table, who)):
            raise Moot(f"{decision.table.name(who)} has regained no token this session.")
        decision.add(
            to, Remark(Why("veto", text=self.reason), who, override=True), ClaimsCounted(who, claims - 1)
        )
        change_balance(decision, ResourceAccount(who, TOKENS), "take", 1, Why("vetoed"), override=True)
        return Plan(sources_to=to)


def read_regain(reader: TagReader) -> Command:
    character = reader.actor()
    reader.take("a token", "token")
    return Regain(character, reader.label())


def _forget_claims(decision: Decision, fact: SessionStarted, to: Audience, before: Table) -> None:
    for character in [each for held in CLAIMS.each(decision.table) for each in held]:
        decision.add(sheet_audience(character), ClaimsCounted(character, 0))


class Regaining(Component):
    partitions = (CLAIMS,)
    verbs = MappingProxyType({"regain": read_regain, "veto": lambda r: Veto(r.subject(), r.reason())})
    reactions = ((SessionStarted, _forget_claims),)
    gains = ("regained",)
    reasons = MappingProxyType(
        {
            "regained": "regained, unless the GM vetoes it",
            "veto": "The GM vetoes {who}'s claim to a token",
            "vetoed": "vetoed by the GM",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.controlled:
            name = menu.table.name(character)
            if menu.allows(Regain(character)):
                yield menu.act(
                    character,
                    f"{name}'s powers",
                    "Regain a token",
                    "regain",
                    does="Claims a token for meeting the condition on your sheet.",
                )
            if menu.gm and _claims(menu.table, character):
                label = f"Veto {name}'s regained token"
                yield menu.offer(
                    "Rulings",
                    label,
                    "veto",
                    menu.name(character),
                    note=WHY,
                    button=True,
                    does="Takes back the token that was claimed.",
                )
