"""Stress tracks: how a conflict stands, played through from its first exchange."""

from collections import Counter

from rules.fursona.tokens import TOKENS
from rules.fursona.traits import BACKSTORY
from rules.state import Table
from rules.table.conflicts.conflict import Choice, Conflict, Standing, Track, TrackMoved
from rules.table.conflicts.state import actions_in, exchanges_of
from rules.table.resources.balance import balance_of
from rules.table.rolls.attempt import Attempt
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import labelled

CONFLICT, STRESS = "conflict", "stress"
ATTACK, PARRY, MANOEUVRE = "attack", "parry", "manoeuvre"
FIGHTING, LAST_CHANCE, TIE, TIEBREAK, DECIDED = "fighting", "last chance", "tie", "tiebreak", "decided"


class Conceded(Choice, frozen=True, kw_only=True, tag="conceded/1"):
    notable = True
    by_order: bool = False
    label: TextId = NO_TEXT

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        return labelled(
            f"{table.name(self.character)} concedes{' by standing order' * self.by_order}", self.label
        )


class ChanceMissed(Choice, frozen=True, kw_only=True, tag="chance-missed/1"):
    """The character's side lost with no way to take a last chance, and one that comes later is too late."""


class TieCalled(Choice, frozen=True, kw_only=True, tag="tie-called/1"):
    notable = True
    roll: bool

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        return "The GM calls a tiebreak roll." if self.roll else "The GM rules that both sides fail."


class Counted(Choice, frozen=True, kw_only=True, tag="counted/1"):
    number: int
    action: str

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        counts = f"The GM counts {table.name(self.character)}'s roll {self.number}"
        return f"{counts} as {'an' if self.action == ATTACK else 'a'} {self.action}."


class Fight:
    def __init__(self, table: Table, conflict: Conflict) -> None:
        self.table, self.conflict, self.exchange = table, conflict, 1
        self.most = {one.character: one.entrance.stress for one in conflict.participants if one.entrance}
        self.tracks = dict(self.most)
        self.damage: Counter[int] = Counter()
        """By side, overflow included."""
        self.chances: dict[int, int] = {}
        """The side that took each last chance which counts, by its roll."""
        self.conceded: set[int] = set()
        self.beaten: set[int] = set()
        self.breaking_tie = False
        self.lost_tiebreak: set[int] = set()
        self.rulings = {each.number: each.action for each in conflict.choices if isinstance(each, Counted)}
        for self.exchange, choices, actions in exchanges_of(table, conflict):
            for choice in choices:
                self._heed(choice)
            if self.exchange < conflict.exchange:
                self._play(actions)

    def members(self, side: int) -> list[int]:
        return [
            p.character for p in self.conflict.participants if p.side == side and p.present(self.exchange)
        ]

    def stage(self) -> tuple[str, list[int]]:
        """The stage, and the sides that it concerns. A side that has no way back is beaten on the way."""
        sides = sorted({one.side for one in self.conflict.participants} - self.beaten)
        sides = [side for side in sides if self.members(side)]
        down = [side for side in sides if not any(self.tracks[member] for member in self.members(side))]
        if len(sides) < 2 or not down:
            return DECIDED if len(sides) < 2 else FIGHTING, sides
        worst = [side for side in down if self.damage[side] == max(self.damage[other] for other in down)]
        worst = [side for side in worst if side in self.lost_tiebreak] or worst
        if len(worst) == len(sides):
            return TIEBREAK if self.breaking_tie else TIE, worst
        if worst[0] not in self.chances.values() and not self.conceded.issuperset(self.members(worst[0])):
            return LAST_CHANCE, worst[:1]
        self.beaten.add(worst[0])
        return self.stage()

    def _heed(self, choice: Choice) -> None:
        """A choice that was made for a stage which an amendment has since undone is passed over."""
        who = choice.character
        if isinstance(choice, TrackMoved):
            self.tracks[who] = max(0, self.tracks[who] + choice.change)
            self.most[who] = max(self.most[who], self.tracks[who])
            if self.tracks[who]:
                self.beaten.discard(self.conflict.side_of(who))
        elif isinstance(choice, TieCalled):
            stage, sides = self.stage()
            self.breaking_tie |= choice.roll and stage == TIE
            self.beaten.update(sides if not choice.roll and stage in (TIE, TIEBREAK) else ())
        elif isinstance(choice, Conceded | ChanceMissed):
            side = self.conflict.side_of(who)
            if self.stage() == (LAST_CHANCE, [side]):
                self.conceded.update([who] if isinstance(choice, Conceded) else self.members(side))

    def _play(self, actions: list[Attempt]) -> None:
        stage, sides = self.stage()
        actions = [action for action in actions if self.conflict.side_of(action.character) in sides]
        rolled = [action for action in actions if action.pool.action == stage]
        if stage == FIGHTING:
            self._trade_blows([action for action in actions if self.tracks[action.character]])
        elif stage == LAST_CHANCE:
            for action in rolled:
                self.chances[action.number] = sides[0]
                self.tracks[action.character] = self.most[action.character] = action.score
        elif stage == TIEBREAK and rolled:
            best = {
                side: max((a.score for a in rolled if a.character in self.members(side)), default=0)
                for side in sides
            }
            lowest = {side for side in sides if best[side] == min(best.values())}
            if len(lowest) < len(sides):
                self.breaking_tie, self.lost_tiebreak = False, lowest

    def _trade_blows(self, actions: list[Attempt]) -> None:
        """All land at once, less what was parried."""
        through = [action for action in actions if action.score >= (action.pool.need or 0)]
        kinds = {action: self.rulings.get(action.number, action.pool.action) for action in through}
        blows = {action: action.score for action in through if kinds[action] == ATTACK and action.target}
        for parry in (action for action in through if kinds[action] == PARRY):
            left, foe = parry.score, parry.target if parry.pool.action == PARRY else 0
            for blow, force in blows.items():
                if blow.character == foe if foe else blow.target == parry.character:
                    blows[blow], left = max(0, force - left), max(0, left - force)
        for blow, force in blows.items():
            self.tracks[blow.target] = max(0, self.tracks[blow.target] - force)
            self.damage[self.conflict.side_of(blow.target)] += force
        self.lost_tiebreak = set()

    def standing(self) -> Standing:
        stage, sides = self.stage()
        owed = [member for side in sides for member in self.members(side)]
        if stage == LAST_CHANCE:
            owed = [member for member in owed if member not in self.conceded]
            able = list(filter(self._may_have_a_chance, owed))
            # With a third side the fight goes on, and its history has to show the concession.
            if not able and len({one.side for one in self.conflict.participants}) == 2:
                self.beaten.add(sides[0])
                return self.standing()
            owed = able or owed
        elif stage != TIEBREAK:
            owed = [member for member in owed if self.tracks[member] and stage == FIGHTING]
        winner = sides[0] if stage == DECIDED and sides else 0
        tracks = tuple(Track(who, STRESS, now, self.most[who]) for who, now in self.tracks.items())
        return Standing(
            stage, tuple(owed), stage == LAST_CHANCE, tracks, stage == DECIDED, winner, bool(winner)
        )

    def _may_have_a_chance(self, who: int) -> bool:
        """A hidden sheet may always have one, so that the standing gives nothing away."""
        table, conflict = self.table, self.conflict
        if who in conflict.acted or not table.characters[who].shown:
            return True
        amending = any(each.waiting for each in actions_in(table, conflict) if each.character == who)
        return amending or bool(balance_of(table, who, TOKENS) and of_kind(sheet_of(table, who), BACKSTORY))
