"""The component of polls."""

from collections.abc import Collection, Iterator
from functools import partial
from types import MappingProxyType

from rules.component import Component
from rules.names import fold
from rules.offer import Ask, Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.polls.closing import PollWait, due_time, takes_votes
from rules.table.polls.managing import manages
from rules.table.polls.poll import BALLOTS, POLLS, Poll, held_polls
from rules.table.polls.reading import ABSTAIN, players_of, read_poll, read_vote, typed_choices
from rules.table.polls.voting import has_room
from rules.table.tags.menu import Menu
from rules.table.turns.wait import Wait
from rules.texts import Name, say

_QUESTION = Ask("QUESTION", "Question", form='"{}"')
_CHOICES = Ask("CHOICES", "Choices", hint="With commas between, such as Left, Right.", form=": {}")
_SETTINGS = ("secret ballot", "several choices", "majority closes it")
_TIME = Ask("TIME", "Closes in", ("12 hours", "1 day", "2 days", "3 days", "1 week"))


class Polls(Component):
    partitions = (POLLS, BALLOTS)
    verbs = MappingProxyType({"poll": read_poll, "vote": read_vote})

    def waits(self, table: Table) -> Iterator[Wait]:
        return (PollWait.of(poll) for poll in held_polls(table).values() if not (poll.tally or poll.put_away))

    def offers(self, menu: Menu) -> Iterator[Offer]:
        scene = menu.scene
        for poll in held_polls(menu.table).values():
            if poll.put_away or not scene.sees(poll.audience):
                continue
            if takes_votes(menu.table, poll, scene.sender.time):
                yield vote_offer(scene, poll)
                if manages(scene.sender, poll):
                    yield from _open_offers(menu, poll)
            elif poll.tally and manages(scene.sender, poll):
                yield from _closed_offers(menu, poll)
        if not menu.owed_only and has_room(menu.table, scene.sender.member):
            settings = Ask("SETTINGS", "Settings", _SETTINGS[: 2 + menu.gm], ", ", True, form="({})")
            time = _TIME.but(optional=True, form="(closes in {})")
            yield Offer(
                "Polls",
                "Ask a question",
                "poll",
                (_QUESTION, _CHOICES, settings, time),
                does="Opens a poll for the table to vote in.",
            )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        return (
            say(name) for poll in held_polls(table).values() if not poll.put_away for name in poll.choices
        )


def may_abstain(scene: Scene, poll: Poll) -> bool:
    """Where a choice has that name, the word means the choice."""
    return ABSTAIN not in (fold(scene.spell(choice)) for choice in poll.choices)


def vote_offer(scene: Scene, poll: Poll) -> Offer:
    def choices() -> list[str]:
        return typed_choices(scene, poll) + [ABSTAIN] * may_abstain(scene, poll)

    voted = scene.sender.member in poll.voted
    return Offer(
        scene.phrase(f"Poll: {say(poll.question)}"),
        "Change your vote in a post" if voted else "Vote in a post",
        "vote",
        (Ask("CHOICE", "Your vote", choices, ", " * (poll.most > 1)),),
        poll.number,
        owed=not (voted or scene.sender.gm),
        thread=poll.thread,
        anchor=f"poll-{poll.number}",
        does="Records your choice along with what you write.",
    )


def _is_stranded(scene: Scene, poll: Poll) -> bool:
    """Those whom it waited for have left, or can no longer read it, so no vote will come to close it."""
    return bool(poll.voted) and {*players_of(scene, poll)} <= {*poll.voted}


def _falls_to_sender(scene: Scene, poll: Poll) -> bool:
    """A poll is its maker's to finish, and the GMs' once its maker is out of it."""
    is_there = poll.maker in scene.members and scene.sight_of(poll.maker)(poll.audience)
    return poll.maker == scene.sender.member if is_there else scene.sender.gm


def _open_offers(menu: Menu, poll: Poll) -> Iterator[Offer]:
    def offer(label: str, *parameters: str | Ask, does: str) -> Offer:
        group = f"Manage the poll {poll.worded}"
        return menu.offer(group, label, "poll", *parameters, card=poll.number, thread=poll.thread, does=does)

    closes = "Ends the voting, and shows the result."
    if _is_stranded(menu.scene, poll):
        group, anchor = f"Everyone has voted: {say(poll.question)}", f"poll-{poll.number}"
        place = partial(menu.offer, card=poll.number, thread=poll.thread, anchor=anchor)
        yield place(group, "Close it", "poll", "close", owed=_falls_to_sender(menu.scene, poll), does=closes)
    elif not menu.owed_only:
        yield offer("Close it", "close", does=closes)
    if menu.owed_only:
        return
    yield offer("Set its deadline", "deadline", _TIME, does="Closes it by itself after that long.")
    if due_time(menu.table, poll):
        yield offer("Lift its deadline", "deadline", "off", does="Leaves it open until all have voted.")
    if menu.gm and poll.majority:
        yield offer(
            "Wait for every vote", "majority", "off", does="Keeps it open though one choice has a majority."
        )
    elif menu.gm and not poll.secret:
        yield offer("Let a majority close it", "majority", does="Ends it once most have chosen the same.")
    yield offer("Cancel it", "cancel", does="Ends it with no result.")


def _closed_offers(menu: Menu, poll: Poll) -> Iterator[Offer]:
    """Its end may have had no post, so this is how its maker hears of it, and a GM of a tie."""
    group = f"Poll {'tied' if poll.tied else 'closed'}: {say(poll.question)}"
    offer = partial(menu.offer, group, card=poll.number, thread=poll.thread, anchor=f"poll-{poll.number}")
    if poll.tied and menu.gm:
        tied = [typed_choices(menu.scene, poll)[choice - 1] for choice in poll.leaders]
        yield offer(
            "Break the tie",
            "poll",
            "decide",
            Ask("CHOICE", "The winner", tied),
            owed=True,
            does="Picks the winner from the choices that are level.",
        )
    yield offer(
        "Post the result",
        "poll",
        "result",
        owed=_falls_to_sender(menu.scene, poll),
        does="Puts the outcome in the thread.",
    )
