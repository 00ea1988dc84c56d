"""What the log holds of earlier imports: their threads, their messages, and who each name was."""

from hashlib import blake2b
from itertools import islice

from events.game.imports import DIGEST_SIZE, ImportBegun, ImportContinued, VoiceCasting
from events.store.log import read_event
from events.transcripts import Transcript
from events.view import GameView

MOST_COMPARED = 20


def digest(game: str, *words: str) -> bytes:
    """Stands for another site's id, which may be a person's name, in a part that can't be erased."""
    joined = "\0".join([game, *words]).encode(errors="replace")
    return blake2b(joined, digest_size=DIGEST_SIZE).digest()


def message_digest(game: str, transcript: Transcript, message: str) -> bytes:
    return digest(game, transcript.scope, message)


def thread_from(view: GameView, transcript: Transcript) -> int:
    """Where an earlier export went, or 0. Failing its identity, it is known by most of its first messages."""
    source = digest(view.id, transcript.identity)
    imports = [each for each in reversed(view.state.game.thread_imports.values()) if each.finished]
    if same := next((each.thread for each in imports if each.source == source), 0):
        return same
    first = {message_digest(view.id, transcript, m.id) for m in islice(transcript.messages(), MOST_COMPARED)}
    for thread in dict.fromkeys(each.thread for each in imports):
        held = messages_in(view, thread)
        if 2 * len(first & held) > min(len(first), len(held)):
            return thread
    return 0


def messages_in(view: GameView, thread: int) -> set[bytes]:
    """Those that were deleted or erased since count too, so that they don't come back."""
    imports = view.state.game.thread_imports.items()
    runs = (at for at, each in imports if each.finished and each.thread == thread)
    return {message for begun in runs for message in messages_of(view, begun)}


def messages_of(view: GameView, begun: int) -> set[bytes]:
    found: set[bytes] = set()
    at = view.state.game.thread_imports[begun].last_batch
    while at:
        batch = read_event(view.con, view.head, at).all(ImportContinued)[0]
        found.update(batch.messages[n : n + DIGEST_SIZE] for n in range(0, len(batch.messages), DIGEST_SIZE))
        at = batch.previous
    return found


def remembered_cast(view: GameView) -> dict[bytes, VoiceCasting]:
    """By the digest of each voice's key, as the game's latest import with that voice had it."""
    cast: dict[bytes, VoiceCasting] = {}
    for at, each in view.state.game.thread_imports.items():
        if each.finished:
            cast |= read_event(view.con, view.head, at).all(ImportBegun)[0].cast
    return cast
