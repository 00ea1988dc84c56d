"""How one roll came about, with its dice derived again from the log."""

from typing import NamedTuple

from msgspec.structs import replace

from events.game.protocol import Declaration, Result, Void, WitnessSought, WitnessWaived
from events.game.rolls import LoggedRoll, rolls_numbered
from events.log.hashing import commit_nonce, commit_secret
from events.log.parts import Part
from events.log.stream import Stream
from events.projections.acts import worded
from events.projections.story import STORY, read_post
from events.reading.acts import SeenAct, see_act
from events.reading.pending import SeenPending, see_pending
from events.reading.posts import SeenPost, see_revision
from events.reading.receipts import steps_of
from events.store.log import read_event
from events.store.rolls import logged_roll
from events.view import GameView
from rules.audience import key


class Derivation(NamedTuple):
    secret: bytes
    secret_matches: bool
    nonce: bytes
    nonce_matches: bool
    witness_nonce: bytes
    logged: tuple[tuple[int, int], ...]
    """The sides and face of each die of the roll's tag."""
    derived: tuple[tuple[int, int], ...]
    shown_matches: bool
    """The dice on the page are the dice in the log."""

    @property
    def sound(self) -> bool:
        return (
            self.secret_matches and self.nonce_matches and self.logged == self.derived and self.shown_matches
        )


class Passing(NamedTuple):
    member: str
    """Whose nonce was given up."""
    by: str
    """Nobody, where they had left the game."""
    own: bool


class Provenance(NamedTuple):
    act: SeenAct
    logged: LoggedRoll
    """Unfiltered: only its declaration and stake, and its events' positions and times, are public."""
    author: str
    witness: str
    own_nonce: bool
    """The log says that the reader supplied one of its nonces."""
    waived_by: str
    passings: list[Passing]
    voided_by: str
    pending: SeenPending | None
    post: SeenPost | None
    """As it stood when the roll was declared."""
    edited: bool
    derivation: Derivation | None
    """None while the roll is sealed, pending or void."""


def provenance(view: GameView, number: int) -> Provenance:
    logged = logged_roll(view.con, view.head, view.state.game.rolls, number)
    position, sender = logged.declared.position, logged.planned.sender
    post = read_post(view.con, view.build(STORY), sender.post)
    assert post, "the story holds every post in the log"
    act = next(act for act in post.acts if act.covers(number))
    shown = act.rolls
    own = replace(act, rolls=rolls_numbered(act.rolls, act.number, act.numbers, number))
    seen = see_act(view, own, post.thread, number=number)
    assert seen, "every numbered roll shows, if only as its number"
    result, void = (logged.closed.one(Result), logged.closed.one(Void)) if logged.closed else (None, None)
    derivation = None
    if result and (thrown := logged.thrown) and view.reader.sees(thrown.to):
        stream = Stream(thrown.secret, logged.declared.leaf, logged.order, result.nonce, result.witness_nonce)
        for sides, _ in thrown.drawn:
            stream.draw(sides)
        derivation = Derivation(
            thrown.secret,
            commit_secret(thrown.secret) == logged.stake.commitment,
            result.nonce,
            (result.nonce and commit_nonce(result.nonce)) == logged.declaration.commitment,
            result.witness_nonce,
            thrown.drawn,
            tuple(stream.drawn),
            shown == tuple(map(worded, thrown.rolls))
            and _among([face for roll in shown for face in roll.faces], stream.drawn),
        )
    readable = view.reader.sees(key("thread", post.thread))
    pending, steps = view.state.game.pending.get(position), _steps(view, logged)
    return Provenance(
        act=replace(seen, added=position != post.id),
        logged=logged,
        author=view.member_name(logged.declaration.member),
        witness=view.member_name(result.witness)
        if result and result.witness not in (0, logged.declaration.member)
        else "",
        voided_by=(view.member_name(void.by) if void.by else "the site") if void else "",
        own_nonce=view.reader.member in _suppliers(logged.declaration, result),
        waived_by=view.member_name(steps[-1].member) if steps and type(steps[-1]) is WitnessWaived else "",
        passings=[
            Passing(
                view.member_name(step.member),
                view.member_name(step.by) if step.by else "",
                step.by == step.member,
            )
            for step in steps
            if isinstance(step, WitnessSought)
        ],
        pending=see_pending(view, pending) if pending else None,
        post=see_revision(view, post, position) if readable else None,
        edited=readable and post.revision.event != position,
        derivation=derivation,
    )


def _suppliers(declaration: Declaration, result: Result | None) -> list[int]:
    witness = [result.witness] if result and result.witness else []
    opened = result.nonce if result else declaration.commitment
    return [declaration.member, *witness] if opened else witness


def _steps(view: GameView, logged: LoggedRoll) -> list[Part | None]:
    return [
        read_event(view.con, view.head, at).parts[0]
        for at in steps_of(view, logged.declared, logged.closed and logged.closed.position)
    ]


def _among(faces: list[int], drawn: list[tuple[int, int]]) -> bool:
    """A tag that failed or lapsed may show fewer dice than it drew, but never others."""
    return faces == [face for _, face in drawn[: len(faces)]]
