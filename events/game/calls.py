"""The parts that open and close a GM's calls. A call is in the state only while someone is outstanding."""

from msgspec.structs import replace

from events.game.changes import Change
from events.game.state import Game, OpenCall


class CallMade(Change, frozen=True, tag="call-made/1"):
    call: OpenCall

    def evolve(self, game: Game) -> Game:
        return replace(game, calls={**game.calls, self.call.id: self.call})


class CallAnswered(Change, frozen=True, tag="call-answered/1"):
    call: int
    character: int
    post: int

    def evolve(self, game: Game) -> Game:
        return _release(game, self.call, self.character)


class CallWithdrawn(Change, frozen=True, tag="call-withdrawn/1"):
    by: int
    call: int
    character: int = 0
    """The one who is let off, or 0 for all."""

    def evolve(self, game: Game) -> Game:
        return _release(game, self.call, self.character)


class CallNudged(Change, frozen=True, tag="call-nudged/1"):
    by: int
    call: int
    time: int

    def evolve(self, game: Game) -> Game:
        if self.call not in game.calls:
            return game
        nudged = replace(game.calls[self.call], nudged=self.time)
        return replace(game, calls={**game.calls, self.call: nudged})


def _release(game: Game, number: int, character: int) -> Game:
    calls = dict(game.calls)
    if call := calls.get(number):
        calls[number] = replace(call, waiting=tuple(c for c in call.waiting if character not in (0, c)))
    return replace(game, calls={at: call for at, call in calls.items() if call.waiting})
