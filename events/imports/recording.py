"""The transactions of an import: one to begin, one for each batch of posts, and one to finish."""

from collections.abc import Sequence

from events.game.changes import ThreadSet
from events.game.imports import (
    ImportBegun,
    ImportContinued,
    ImportedPost,
    ImportFinished,
    OldRolls,
    VoiceCasting,
    import_audience,
)
from events.game.state import ThreadImport
from events.imports.composing import OldPost
from events.log.parts import Part, Segment, Showing, Texts, first_text_id
from events.view import GameView
from events.writing.commanding import give
from events.writing.threads import new_thread
from events.writing.writer import Writer
from rules.audience import GMS, both, key
from rules.refusal import Refused
from rules.table.characters.appearing import Appear, strangers


def require_importer(view: GameView) -> None:
    view.require_gm()
    view.require_player()


def under_way(view: GameView, job: bytes) -> int:
    """The position at which this GM began the same job, if it was cut off, or else 0."""
    imports = view.state.game.thread_imports.items()
    return next((at for at, each in imports if (each.job, each.by) == (job, view.reader.member)), 0)


def begin(writer: Writer, thread: int, source: bytes, job: bytes, cast: dict[bytes, VoiceCasting]) -> None:
    """`thread` is 0 for a new one."""
    require_importer(writer)
    at = writer.position
    writer.append("change", ImportBegun(GMS, at, writer.reader.member, thread or at, source, job, cast))


def add_posts(writer: Writer, begun: int, logged: int, posts: Sequence[OldPost], messages: bytes) -> None:
    """`logged` is how many posts the caller takes the import to have."""
    it = _standing(writer, begun, logged)
    readers = import_audience(it.thread, begun)
    for number, post in enumerate(posts, logged):
        at, casting = writer.position, post.casting
        to = both(readers, key("post", at))
        voice = casting.member, casting.character, casting.narrator
        whispers = len(post.segments) - 1
        parts: list[Part] = [
            ImportedPost(readers, at, it.thread, it.by, begun, number, post.written, *voice, whispers),
            Texts(to, {first_text_id(at): post.name}),
            *(Segment(both(to, each.to), n, each.source) for n, each in enumerate(post.segments)),
            *([OldRolls(both(to, post.rolls_to), post.rolls)] if post.rolls else []),
            # Only what came with the file is shown, or its text could open the GM's other pictures.
            *(Showing(both(to, each.to), it.by, each.pictures) for each in post.segments if each.pictures),
        ]
        writer.append("import", *parts)
    at, total = writer.position, logged + len(posts)
    writer.append("change", ImportContinued(GMS, at, it.by, begun, it.last_batch, total, at - 1, messages))


def finish(
    writer: Writer, begun: int, logged: int, title: str, readers: Sequence[int] | None, speakers: set[int]
) -> None:
    """The title and the readers are for a new thread."""
    it = _standing(writer, begun, logged)
    to = key("thread", it.thread)
    opened = [ThreadSet(to, it.by, new_thread(writer, begun, title, readers))] if it.thread == begun else []
    writer.append("change", ImportFinished(to, it.by, begun, it.thread, it.posts, it.last_post), *opened)
    for character in strangers(writer.state.table, to, sorted(speakers)):
        give(writer, Appear(character, it.thread), audience=to)


def _standing(writer: Writer, begun: int, logged: int) -> ThreadImport:
    require_importer(writer)
    it = writer.state.game.thread_imports.get(begun)
    if it is None or it.finished or it.posts != logged:
        raise Refused("Another import into this game has taken this one's place. Try again when it is done.")
    return it
