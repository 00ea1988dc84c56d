"""The saves that a character owes or has made. Each is kept for a while, so that a ruling can undo it."""

from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from rules.audience import Audience
from rules.decision import Decision
from rules.freeform.conditions.changing import Ended
from rules.freeform.presets.formula import work_out_with
from rules.freeform.presets.preset import Band, DyingRule, preset_of
from rules.freeform.rolls.bands import Test, judged
from rules.moves import Entry, Fact
from rules.state import Partition, Table
from rules.table.sheets.state import sheet_audience
from rules.texts import Name, Phrase
from rules.wording import counted

MOST_SAVES = 40
SaveKind = Literal[
    "strike",  # against an action, where players roll their own
    "ends",  # a condition ends if it passes
    "keeps",  # a concentration ends if it fails
    "death",
    "fall",  # no roll: death saves are counted from here
    "blow",  # no roll: damage to someone who is down
    "aid",  # no roll: someone has made them stable
]


class Save(Struct, frozen=True, omit_defaults=True):
    kind: SaveKind
    check: Name = ""
    test: Test = field(default_factory=Test)
    condition: Name = ""
    strike: int = 0
    """The one that called for it."""
    failures: int = 0
    ended: Ended = ()
    id: int = 0

    @property
    def owed(self) -> bool:
        return bool(self.check) and self.test.dice is None

    @property
    def words(self) -> Phrase:
        against = f" DC {self.test.target}" if self.test.target and self.kind != "death" else ""
        aim = {"ends": f", to end {self.condition}", "keeps": f", to keep {self.condition}"}
        return self.check + against + aim.get(self.kind, "")


SAVES: Partition[dict[int, Save]] = Partition("saves", dict[int, Save], {})


def saves_of(table: Table, character: int) -> list[Save]:
    """Oldest first."""
    return [save for _, save in sorted(SAVES.of(table, sheet_audience(character)).items())]


class Dying(NamedTuple):
    state: Literal["dying", "stable", "dead"]
    successes: int
    failures: int

    def words(self, rule: DyingRule) -> Phrase:
        if self.state != "dying":
            return self.state
        if not rule.stable_at:
            return f"dying {self.failures}"
        return (
            f"dying: {counted(self.successes, 'success', 'successes')}, {counted(self.failures, 'failure')}"
        )


def death_band(table: Table, character: int, rule: DyingRule, test: Test, failures: int) -> Band:
    target = work_out_with(rule.target, failures=failures)
    return judged(table, character, replace(test, target=target), rule.bands)


def dying_of(table: Table, character: int, before: int = 0) -> Dying:
    """For a player's character who is down. With `before`, as things stood at the save with that id."""
    rule = preset_of(table).dying
    assert rule, "only a preset's rule for dying calls for this"
    now = fresh = Dying("dying", 0, rule.start)
    for save in (each for each in saves_of(table, character) if not before or each.id < before):
        successes, failures = (0, max(0, rule.start - save.failures)) if now.state == "stable" else now[1:]
        if save.kind == "fall":
            successes, failures = fresh[1:]
        elif save.kind == "aid" and now.state == "dying":
            now = Dying("stable", 0, 0)
            continue
        elif save.kind == "blow" and now.state != "dead":
            failures += save.failures
        elif save.kind == "death" and save.test.fallen and now.state == "dying":
            band = death_band(table, character, rule, save.test, failures)
            successes, failures = successes + band.successes, max(0, failures + band.failures)
        else:
            continue
        stable = 0 < rule.stable_at <= successes or failures == 0 < rule.start
        now = Dying(
            "dead" if failures >= rule.dead_at else "stable" if stable else "dying", successes, failures
        )
    return now


class SaveChanged(Fact, frozen=True, tag="save-changed/1"):
    partition = SAVES
    character: int
    id: int
    save: Save | None = None

    def changed(self, held: dict[int, Save]) -> dict[int, Save]:
        saves = {id: save for id, save in {**held, self.id: self.save}.items() if save}
        return dict(sorted(saves.items())[-MOST_SAVES:])

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        who, rule, save = self.character, preset_of(after).dying, self.save
        old = SAVES.of(before, to).get(self.id)
        if save and save.owed and save.kind != "strike" and not (old and old.owed):
            return Entry(f"{after.name(who)} has a save to roll: {save.words}.", who, notable=True)
        counts = any(
            each and (each.kind in ("blow", "aid") or (each.kind == "death" and each.test.fallen))
            for each in (old, save)
        )
        if rule and counts and (now := dying_of(after, who)) != dying_of(before, who):
            return Entry(f"{after.name(who)} is {now.words(rule)}.", who, notable=True)
        return None


def keep_save(decision: Decision, character: int, save: Save) -> Save:
    """One with no id is new."""
    to = sheet_audience(character)
    saves = SAVES.of(decision.table, to)
    save = replace(save, id=save.id or max(saves, default=0) + 1)
    if saves.get(save.id) != save:
        decision.add(to, SaveChanged(character, save.id, save))
    return save


def drop_save(decision: Decision, character: int, save: Save) -> None:
    decision.add(sheet_audience(character), SaveChanged(character, save.id))
