"""What the header and the footer of a post are drawn from, which many posts have in common."""

from msgspec import Struct

from events.game.keyring import KeyStanding
from events.reading.posts import SeenPost


class PostOutline(Struct, frozen=True, cache_hash=True):
    thread: int
    member: int
    author: str
    writer: int
    """Its `member` or, if it is imported, the one to whom it is attributed."""
    written_by: str
    """That member's name, only if it is imported."""
    speaker: int
    name: str
    portrait: int
    standing: KeyStanding
    narrator: bool
    npc: bool
    overdue: bool
    ooc: bool
    imported: bool
    revised: bool
    deleted: bool
    has_body: bool
    has_acts: bool
    withheld: bool
    """It has no text for this reader, and no imported rolls."""
    bare: bool
    """Nor any rolls of this site's."""


def outline_of(post: SeenPost) -> PostOutline:
    origin = post.imported
    withheld = not (post.body or (origin and origin.rolls))
    return PostOutline(
        thread=post.thread,
        member=post.member,
        author=post.author,
        writer=(origin or post).member,
        written_by=origin.writer if origin else "",
        speaker=post.speaker,
        name=post.name,
        portrait=post.portrait,
        standing=post.standing,
        narrator=post.narrator,
        npc=post.npc,
        overdue=post.overdue,
        ooc=post.ooc,
        imported=bool(origin),
        revised=bool(post.revised),
        deleted=bool(post.deleted_by),
        has_body=bool(post.body),
        has_acts=bool(post.acts),
        withheld=withheld,
        bare=withheld and not post.loose,
    )


def version_of_post(post: SeenPost) -> str:
    """A page that is open redraws a post when this changes, as it does when a roll in it is revealed."""
    acts = "".join(f"{len(act.rolls)}{len(act.notes)}{act.witness}{act.voiding}" for act in post.acts)
    return f"{post.changed}.{post.standing}.{len(post.body)}.{acts}"
