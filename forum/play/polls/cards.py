"""A poll's card: what its reader may see of it, and the tags that its buttons send."""

from typing import NamedTuple

from events.view import GameView
from rules.offer import Offer
from rules.scene import Scene
from rules.table.polls.closing import takes_votes
from rules.table.polls.component import may_abstain, vote_offer
from rules.table.polls.managing import manages
from rules.table.polls.poll import Poll, held_polls
from rules.table.polls.showing import ShownPoll, seen_polls, shown_poll
from rules.table.polls.wording import ENDINGS, picks_worded


class PollCard(NamedTuple):
    poll: ShownPoll
    thread: int
    terms: str
    private: bool
    """Not all who read its thread know of it."""
    vote: Offer | None
    """None unless the reader can vote now."""
    abstains: bool
    managed: bool


def poll_cards(view: GameView, thread: int = 0, scene: Scene | None = None) -> list[PollCard]:
    """Those that stand in one thread or, with none given, all that the game remembers.

    The cards of an earlier `scene` have no buttons.
    """
    if not held_polls(scene.table if scene else view.state.table):
        return []
    scene = scene or view.scene()
    polls = [
        poll for poll in seen_polls(scene) if not thread or (poll.thread == thread and not poll.put_away)
    ]
    view.texts.preload([text for poll in polls for text in (poll.question, *poll.choices)])
    acts = scene.table is view.state.table and view.reader.plays and not view.state.game.options.archived
    return [
        PollCard(
            shown_poll(scene, poll),
            poll.thread,
            _terms(poll),
            not view.bystander(poll.thread).sees(poll.audience),
            vote_offer(scene, poll) if acts and _is_open(view, poll) else None,
            may_abstain(scene, poll),
            acts and manages(scene.sender, poll) and not poll.put_away,
        )
        for poll in polls
    ]


def _is_open(view: GameView, poll: Poll) -> bool:
    return takes_votes(view.state.table, poll, view.time) and not view.is_shut_out_of(poll.thread)


def _terms(poll: Poll) -> str:
    terms = (
        ENDINGS[poll.ending].capitalize() if poll.ending else picks_worded(poll.most, len(poll.choices)),
        "secret ballot: only GMs see who chose what" if poll.secret else "open votes",
        "a majority closes it" if poll.majority and not poll.ending else "",
    )
    return " · ".join(filter(None, terms))
