"""A conflict's card: its tracks, who is owed, and its outcome."""

from rules.scene import Scene
from rules.state import Table
from rules.table.conflicts.conflict import Conflict, Participant
from rules.table.conflicts.facts import ending_worded, status_worded
from rules.table.conflicts.state import lineup
from rules.table.conflicts.waiting import wait_in
from rules.table.sheets.state import sheet_audience
from rules.table.turns.overdue import waiting_card
from rules.texts import Phrase, say
from rules.views import Card, Fighter, Meter, Side
from rules.wording import capitalized, listed


def conflict_card(scene: Scene, conflict: Conflict) -> Card:
    table, terms = scene.table, conflict.terms
    sides = tuple(
        Side(
            tuple(_fighter(scene, conflict, one) for one in conflict.participants if one.side == side),
            _note(scene, conflict, side),
        )
        for side in sorted({one.side for one in conflict.participants})
    )
    title = f"{capitalized(terms.kind)} #{conflict.id}: {say(conflict.title) or lineup(table, conflict)}"
    title, words, status = map(scene.phrase, (title, terms.words(table, conflict), _status(table, conflict)))
    card = Card(conflict.id, conflict.thread, title, words, sides, status, conflict.over)
    return waiting_card(scene, wait_in(table, conflict), card)


def _note(scene: Scene, conflict: Conflict, side: int) -> str:
    if conflict.running and (intended := dict(conflict.intended).get(side)):
        return scene.phrase(f"If they win: {say(intended)}")
    return "Wins" if side == conflict.standing.winner else ""


def _fighter(scene: Scene, conflict: Conflict, one: Participant) -> Fighter:
    table, who, notes = scene.table, one.character, []
    if one.left:
        notes.append("has left")
    elif conflict.running:
        notes += ["to act"] if who in conflict.awaited else ["has acted"] if who in conflict.acted else []
        notes += [f"against {table.name(one.target)}"] if one.target else []
    meters = [
        Meter(track.name, track.now, track.most)
        for track in conflict.standing.tracks
        if track.character == who
    ]
    if not meters and conflict.running and not one.left and scene.sees(sheet_audience(who)):
        meters += (
            Meter(f"{t.name} (hidden)", t.now, t.most)
            for t in conflict.terms.private_tracks(table, conflict, who)
        )
    return Fighter(who, scene.phrase(table.name(who)), tuple(meters), scene.phrase(", ".join(notes)))


def _status(table: Table, conflict: Conflict) -> Phrase:
    if conflict.ending:
        return ending_worded(table, conflict)
    terms, standing = conflict.terms, conflict.standing
    sentences = [status_worded(table, conflict)]
    if conflict.over:
        return sentences[0]
    if conflict.awaited:
        sentences.append(
            f"Waiting for {listed(map(table.name, conflict.awaited), 'or' if standing.one_acts else 'and')}."
        )
    elif conflict.running and conflict.acted:
        sentences.append("Waiting for the dice to fall.")
    elif conflict.consequence:
        sentences.append(f"Waiting for the GM to confirm the consequence: {say(conflict.consequence)}")
    elif standing.consequence:
        sentences.append("Waiting for the winner to state the consequence.")
    news = terms.news(table, conflict) if conflict.running else ""
    return "\n".join(filter(None, (news, " ".join(filter(None, sentences)))))
