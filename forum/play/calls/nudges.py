"""Reminds those who are outstanding, no more than is polite."""

from events.reading.calls import awaited, find_call
from events.view import GameView
from events.writing.commanding import give
from events.writing.writer import Writer, command
from forum.people.away.status import Away, away_members
from rules.refusal import Refused
from rules.table.calls.calls import Call, NudgeCall

BETWEEN_NUDGES = 24 * 3600


@command
def nudge(writer: Writer, number: int) -> None:
    writer.require_gm()
    call = find_call(writer, number)
    if reason := why_not_nudge(writer, call, away_members(writer)):
        raise Refused(reason)
    give(writer, NudgeCall(number))


def why_not_nudge(view: GameView, call: Call, away: dict[int, Away]) -> str:
    if call.nudged and view.time < call.nudged + BETWEEN_NUDGES:
        return "This call has had its nudge. It can have one every 24 hours."
    if not set(awaited(view.state, call).values()) - {*away, view.reader.member}:
        return "There is nobody to nudge: whoever has yet to answer is away, or can't post in the thread."
    return ""
