"""A turn in a conflict, and the GM's rulings on one."""

from collections.abc import Iterator

from rules.fursona.character import abilities
from rules.fursona.exchange import targets
from rules.fursona.obstructions import standing_against
from rules.fursona.offers.asks import POOL, pool_asks
from rules.fursona.state import (
    BACKSTORY,
    CONFLICT,
    TOKENS,
    Fursona,
)
from rules.fursona.stress import COUNTS, FIGHTING, LAST_CHANCE, MANOEUVRE, TIE, TIEBREAK
from rules.table.conflicts.conflict import Conflict
from rules.table.menu import Menu
from rules.table.sheets.traits import of_kind
from rules.views import Offer


def turn(menu: Menu[Fursona], conflict: Conflict, character: int) -> Iterator[Offer]:
    state, stage = menu.state, conflict.standing.stage
    if conflict.kind != CONFLICT:
        yield menu.turn(
            conflict,
            character,
            "Roll to resist",
            f"resist {POOL}",
            blank=POOL,
            asks=pool_asks(menu, character),
        )
        for ability in abilities(()):
            yield menu.turn(
                conflict, character, f"Resist with {ability.name} alone", f"resist {ability.name}"
            )
    elif stage == FIGHTING:
        for target in targets(conflict, character):
            attack, tag = f"Attack {state.name(target)}", f"attack {menu.name(target)}"
            yield menu.turn(conflict, character, attack, tag)
            for found in standing_against(state, character, menu.scene.sees):
                label = f"{attack} through the obstruction of roll {found.number}"
                yield menu.turn(conflict, character, label, f"{tag} vs obstruction {found.number}")
        yield menu.turn(conflict, character, "Parry", "parry")
        yield menu.turn(
            conflict,
            character,
            "Try a manoeuvre",
            f"manoeuvre {POOL}",
            blank=POOL,
            asks=pool_asks(menu, character),
        )
    elif stage == TIEBREAK:
        yield menu.turn(conflict, character, "Roll the tiebreak", "tiebreak")
    elif stage == LAST_CHANCE:
        for story in of_kind(state.sheet(character), BACKSTORY) if state.balance(character, TOKENS) else ():
            yield menu.turn(
                conflict, character, f"Last chance: {story.name}", f"last chance {menu.typed(story.name)}"
            )
        yield menu.turn(conflict, character, "Concede", "concede")


def rulings(menu: Menu[Fursona], conflict: Conflict) -> Iterator[Offer]:
    stage = conflict.standing.stage
    if stage == TIE:
        yield menu.within(conflict, "Call a tiebreak roll", "tie roll", owed=True)
    if stage in (TIE, TIEBREAK):
        yield menu.within(conflict, "Rule that both sides fail", "tie fail", owed=stage == TIE)
    if stage == FIGHTING:
        yield menu.within(conflict, "Modify a pool", "modify NAME NUMBER dice", blank="NAME NUMBER")
    ruled = {note.value for note in conflict.notes if note.kind == COUNTS}
    for attempt in menu.state.actions(conflict.id):
        if (
            attempt.kind == MANOEUVRE
            and attempt.exchange == conflict.exchange - 1
            and attempt.number not in ruled
        ):
            for kind in ("an attack", "a parry"):
                label = f"Count {menu.state.name(attempt.character)}'s manoeuvre as {kind}"
                yield menu.offer(
                    f"Conflict #{conflict.id}",
                    label,
                    f"count #{attempt.number} as {kind}",
                    thread=conflict.thread,
                )
