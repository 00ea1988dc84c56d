"""How hurt someone looks follows their health, and so does falling and rising."""

from rules.audience import Audience
from rules.decision import Decision
from rules.freeform.conditions.changing import end_concentration
from rules.freeform.conditions.deciding import withdraw_save
from rules.freeform.conditions.saves import Save, drop_save, dying_of, keep_save, saves_of
from rules.freeform.conditions.state import WOUNDS, Wound, onlookers, wound_of
from rules.freeform.counters.harm import health_of
from rules.freeform.presets.preset import preset_of
from rules.moves import Entry, Fact
from rules.refusal import Refused
from rules.state import Table
from rules.table.resources.ledger import BalanceRestated, LedgerFact


class WoundChanged(Fact, frozen=True, tag="wound-changed/1"):
    partition = WOUNDS
    character: int
    wound: Wound

    def changed(self, held: Wound) -> Wound:
        return self.wound

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        was, name = WOUNDS.of(before, to), after.name(self.character)
        if "down" in (was, self.wound):
            return Entry(
                f"{name} is {'down' if self.wound == 'down' else 'up again'}.", self.character, notable=True
            )
        words = "is bloodied" if self.wound == "bloodied" else "is no longer bloodied"
        return None if after.characters[self.character].shown else Entry(f"{name} {words}.", self.character)


def can_die(table: Table, character: int) -> bool:
    """Whether they are down, and roll for their life. An NPC's fate is the GM's to tell."""
    player = table.characters[character].player
    return bool(player and preset_of(table).dying) and wound_of(table, character) == "down"


def is_dying(table: Table, character: int) -> bool:
    return can_die(table, character) and dying_of(table, character).state == "dying"


def is_dead(table: Table, character: int) -> bool:
    return can_die(table, character) and dying_of(table, character).state == "dead"


def refuse_raising(decision: Decision, character: int) -> None:
    if not decision.sender.gm and is_dead(decision.table, character):
        raise Refused(f"{decision.table.name(character)} is dead. Only a GM can heal them.")


def follow_health(decision: Decision, fact: LedgerFact, to: Audience, before: Table) -> None:
    character = fact.account.holder
    if (health := health_of(decision.table, character)) and health.account == fact.account:
        ruled = fact if isinstance(fact, BalanceRestated) else None
        show_wound(
            decision,
            character,
            ruled=bool(ruled),
            healed=bool(ruled and ruled.old and ruled.old.way == health.rises),
        )


def show_wound(decision: Decision, character: int, *, ruled: bool = False, healed: bool = False) -> None:
    """`ruled` says that a ruling changed their health, and `healed` that it was on healing."""
    table, health = decision.table, health_of(decision.table, character)
    left, most = (health.left(table), health.most) if health and health.most else (1, 1)
    wound: Wound = "down" if not left else "bloodied" if left * 2 <= most else "unhurt"
    if wound == (was := wound_of(table, character)):
        return
    decision.add(onlookers(character), WoundChanged(character, wound))
    if wound == "down" and not healed:
        keep_save(decision, character, Save("fall", ended=end_concentration(decision, character)))
    elif was == "down":
        _rise(decision, character, never_fell=ruled and not healed)


def _rise(decision: Decision, character: int, *, never_fell: bool) -> None:
    for save in reversed(saves_of(decision.table, character)):
        if never_fell and save.kind in ("fall", "death", "blow", "aid"):
            withdraw_save(decision, character, save)
        elif save.kind == "death" and not save.test.fallen:
            drop_save(decision, character, save)
        if save.kind == "fall":
            break
