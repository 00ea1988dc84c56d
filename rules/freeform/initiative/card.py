"""An initiative order as a card in its thread."""

from rules.freeform.conditions.showing import state_of
from rules.freeform.conditions.state import WOUNDS, onlookers
from rules.freeform.counters.counter import counters_seen
from rules.freeform.initiative.facts import ending_of
from rules.freeform.initiative.order import Initiative
from rules.freeform.initiative.waiting import InitiativeWait
from rules.freeform.presets.preset import preset_of
from rules.scene import Scene
from rules.state import Table
from rules.table.turns.overdue import waiting_card
from rules.texts import Phrase, say
from rules.views import Card, Fighter, Meter, Side
from rules.wording import listed


def initiative_card(scene: Scene, fight: Initiative) -> Card:
    scores = {one: seat.score for seat in fight.seats for one in seat.characters}
    places = [(one, f"initiative {score}") for one, score in scores.items()]
    places += [(one, "to roll") for one in fight.called] + [(one, "rolling") for one in fight.rolling]
    fighters = tuple(
        fighter_of(scene, one, place + ", to act" * (one in fight.acting), scores.get(one))
        for one, place in places
    )
    out = f"Out: {listed(map(scene.table.name, fight.gone))}" if fight.left else ""
    title = f"Initiative #{fight.id}" + (f": {say(fight.title)}" if fight.title else "")
    title, out, status = map(scene.phrase, (title, out, _status(scene.table, fight)))
    terms = f"Round {fight.round}" if fight.round and not fight.over else ""
    card = Card(
        fight.id, fight.thread, title, terms, (Side(fighters, out),), status, fight.over, ordered=True
    )
    return waiting_card(scene, None if fight.over else InitiativeWait.of(fight), card)


def fighter_of(scene: Scene, character: int, status: str = "", score: int | None = None) -> Fighter:
    first = counters_seen(scene, character)[:1]
    meters = tuple(Meter(scene.phrase(c.field.name), c.now(scene.table), c.most, c.counts_up) for c in first)
    # Two blows can each bring the same condition, which is kept twice so that either can be voided.
    table, states = scene.table, tuple(dict.fromkeys(map(scene.phrase, state_of(scene, character))))
    wound = WOUNDS.peek(table, onlookers(character)) if preset_of(table).health else ""
    name = scene.phrase(table.name(character))
    return Fighter(character, name, meters, status, initiative=score, wound=wound, conditions=states)


def _status(table: Table, fight: Initiative) -> Phrase:
    if fight.over:
        return ending_of(fight)
    if awaited := fight.acting or fight.called:
        return f"Waiting for {listed(map(table.name, awaited))} to {'act' if fight.acting else 'roll'}."
    return "Waiting for the dice to fall." if fight.rolling else "Nobody is in the order."
