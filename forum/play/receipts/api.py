from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from events.log.parts import Posted
from events.projections.story import STORY, read_post
from events.reading import receipts
from events.reading.checking import RollReceipts, roll_receipts
from events.reading.pending import SeenPending, declaration_of, pending_rolls
from events.reading.posts import see_posts
from events.reading.receipts import Consistency, Receipt
from events.store.log import read_event
from events.writing import opening
from events.writing.writer import Actor
from forum.play.posts.api import PostOut, post_out
from forum.play.receipts.fields import Bytes32, Since
from forum.play.receipts.steps import take_step
from forum.play.signing.fields import Bytes64, SignaturesIn, statements
from forum.web.api import call
from forum.web.context import view_game
from rules.audience import key

LogSize = Annotated[int, Meta(ge=1, lt=2**31)]


class Known(Struct, kw_only=True):
    since: Since = 0


class Opening(Known):
    nonce: Bytes32
    signatures: SignaturesIn = []


class Witnessing(Known):
    commitment: Bytes32
    key: Bytes32 | None = None
    signature: Bytes64 | None = None
    """Without one, the roll isn't called witnessed."""


class PassingOn(Known):
    holder: Annotated[int, Meta(ge=0, lt=10**9)] = 0
    """As the list of pending rolls gave it, so that a repeated call passes over nobody else."""


NumberList = Annotated[
    str,
    Meta(
        pattern=r"^([0-9]{1,9}(,[0-9]{1,9}){0,99})?$", description="Up to 100 numbers, with commas between."
    ),
]


class RollNumbers(Known):
    rolls: NumberList = ""
    rescored: NumberList = ""
    """The positions of events that amended or corrected them."""


class Sizes(Struct):
    old: LogSize
    new: LogSize


class PendingList(Struct):
    pending: list[SeenPending]


class Stepped(Struct):
    receipt: Receipt
    post: PostOut | None
    """Null for someone who can't read its thread."""


@call("GET", "/games/<game:game>/checkpoint")
def show_checkpoint(game: str, query: Known) -> Receipt:
    """Get the log's signed checkpoint, and the public key."""
    with view_game(game) as seen:
        return receipts.receipt(seen, since=query.since)


@call("GET", "/games/<game:game>/consistency")
def prove_consistency(game: str, query: Sizes) -> Consistency:
    """Get the log's root at one size, and the proof that a later size extends it."""
    with view_game(game) as seen:
        return receipts.consistency(seen, query.old, query.new)


@call("GET", "/games/<game:game>/origins")
def list_origins(game: str) -> Receipt:
    """Get a receipt for every restore and import in the log."""
    with view_game(game) as seen:
        return receipts.origins_receipt(seen)


@call("GET", "/games/<game:game>/pending")
def list_pending(game: str) -> PendingList:
    """List the declarations that are neither opened nor void."""
    with view_game(game) as seen:
        return PendingList(pending_rolls(seen))


@call("GET", "/games/<game:game>/rolls/<number:number>/receipt")
def show_receipt(game: str, number: int, query: Known) -> Receipt:
    """Get a receipt for a roll's declaration and all that has come of it."""
    with view_game(game) as seen:
        return receipts.post_receipt(seen, declaration_of(seen, number), query.since)


@call("GET", "/games/<game:game>/receipts")
def show_receipts(game: str, query: RollNumbers) -> RollReceipts:
    """Get one receipt for many rolls, with their names and labels, and without the posts' prose."""
    with view_game(game) as seen:
        rolls, rescored = (map(int, each.replace(",", " ").split()) for each in (query.rolls, query.rescored))
        return roll_receipts(seen, rolls, query.since, rescored)


@call("POST", "/games/<game:game>/rolls/<number:number>/open")
def open_roll(game: str, number: int, body: Opening) -> Stepped:
    """Send the nonce that you committed to, as a roll's author or its witness."""
    signed = statements(body.signatures)
    return _step(game, number, body, lambda actor, at: opening.open_roll(actor, at, body.nonce, signed))


@call("POST", "/games/<game:game>/rolls/<number:number>/witness")
def witness_roll(game: str, number: int, body: Witnessing) -> Stepped:
    """Become a roll's witness, by committing to a nonce."""
    sent = body.commitment, body.key or b"", body.signature or b""
    return _step(game, number, body, lambda actor, at: opening.witness_roll(actor, at, *sent))


@call("POST", "/games/<game:game>/rolls/<number:number>/waive")
def waive_witness(game: str, number: int, body: Known) -> Stepped:
    """Let another member's roll go on without a witness."""
    return _step(game, number, body, opening.waive_witness)


@call("POST", "/games/<game:game>/rolls/<number:number>/pass-on")
def pass_on(game: str, number: int, body: PassingOn) -> Stepped:
    """Give up the nonce that a roll waits for, as its holder or a GM. A new witness's takes its place."""
    return _step(game, number, body, lambda actor, at: opening.pass_on(actor, at, body.holder))


@call("POST", "/games/<game:game>/rolls/<number:number>/void")
def void_roll(game: str, number: int, body: Known) -> Stepped:
    """As a GM, void a pending roll, with any others that were posted with it."""
    return _step(game, number, body, opening.void_roll)


def _step(game: str, number: int, known: Known, write: Callable[[Actor, int], int]) -> Stepped:
    position = take_step(game, number, write)
    with view_game(game, STORY) as seen:
        posted = read_event(seen.con, seen.head, position).all(Posted)[0]
        post = read_post(seen.con, seen.build(STORY), posted.post)
        readable = post and seen.reader.sees(key("thread", posted.thread))
        shown = post_out(game, see_posts(seen, [post])[0]) if post and readable else None
        return Stepped(receipts.post_receipt(seen, position, known.since), shown)
