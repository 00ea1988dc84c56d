"""Moves a game here from its whole archive.

The events go in by short transactions while the game's head stays at 0, so nobody can see them. One last
transaction moves the head, starts the new origin and empties the seats. An import that was cut short has
shown nothing, and the next one carries on from it, since the log's rows can't be deleted.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

import sqlalchemy as sa
from msgspec.structs import replace

from events.archive.lines import Archive, Progress
from events.archive.verify import Verified, verify_archive
from events.audit.findings import Wrong
from events.disk import ScratchFile
from events.game.changes import Erased, MemberSeated
from events.game.codec import codec_for
from events.game.reader import Reader
from events.log.merkle import Tree
from events.projections import advance
from events.projections.builds import live_builds
from events.projections.story import STORY
from events.site import Site
from events.store.batches import MOST_BYTES
from events.store.log import BATCH, Appended, insert_events, read_hashes, read_head
from events.store.tables import events, games, parts
from events.writing.games import add_empty_log
from events.writing.opening import log_void
from events.writing.origins import log_origin
from events.writing.writer import Writer
from rules.audience import TABLE
from rules.refusal import Refused

_ANOTHER = (
    "An import of another copy of this game was left unfinished here. Import that archive, or a later one."
)


def import_archive(
    site: Site,
    source: IO[bytes],
    account: str,
    name: str,
    progress: Progress = lambda done, total: None,
    bounded: bool = True,
) -> Verified:
    """Seats the account, if one is given, as the GM who took the archive. See `Archive` for `bounded`."""
    # A copy of our own, so that what is stored is what was verified.
    with ScratchFile(site.settings.data) as file:
        shutil.copyfileobj(source, file)
        verified = _verify(file, lambda done, total: progress(done, 3 * total), bounded)
        with site.database.write() as con:
            add_empty_log(con, verified.game, verified.system)
        size = verified.tree.size
        for batch in _batches(file, verified):
            with site.database.write() as con:
                _store(con, verified, batch)
            progress(size + batch[-1].event.position, 3 * size)
    while (told := _tell_story(site, verified)) < size:
        progress(2 * size + told, 3 * size)
    with site.database.write() as con:
        if _stored_so_far(con, verified) != size:
            raise Refused(_ANOTHER)
        con.execute(games.update().where(games.c.id == verified.game).values(verified.tree._asdict()))
        writer = Writer(site, con, verified.game, account)
        _take_over(writer, verified, name)
        writer.flush()
    site.bell.ring(verified.game)
    return verified


def _verify(file: IO[bytes], progress: Progress, bounded: bool) -> Verified:
    try:
        file.seek(0)
        if not Archive(file).opening.whole:
            raise Refused(
                "This archive holds only what one player or guest may see. "
                "To move a game, one of its GMs has to download the archive."
            )
        file.seek(0)
        verified = verify_archive(file, progress=progress, bounded=bounded)
    except Wrong as wrong:
        raise Refused(f"The archive fails its audit, so nothing was imported. {wrong}") from None
    if not re.fullmatch("[a-z2-7]{10}", verified.game) or not verified.taker:
        raise Refused("The archive's game has no GM, or an id that no site gives.")
    return verified


def _batches(file: IO[bytes], verified: Verified) -> Iterator[list[Appended]]:
    file.seek(0)
    codec, tree, weight = codec_for(verified.system), Tree(), 0
    batch: list[Appended] = []
    for position, stored in enumerate(Archive(file).events()):
        event = codec.event(position, stored)
        tree, hashes = tree.add(event.leaf)
        batch.append(Appended(event, stored, hashes))
        weight += sum(len(part.data) for part in stored.parts if part)
        if len(batch) == BATCH or weight > MOST_BYTES or tree.size == verified.tree.size:
            yield batch
            batch, weight = [], 0


def _stored_so_far(con: sa.Connection, verified: Verified) -> int:
    """Locks the game's head."""
    head = read_head(con, verified.game, lock=True)
    if head.tree.size:
        raise Refused(f"This game, {verified.game}, is on this site already.")
    if head.codec.system.key != verified.system:
        raise Refused(_ANOTHER)
    last = con.scalar(sa.select(sa.func.max(events.c.position)).where(events.c.game == verified.game))
    return 0 if last is None else int(last) + 1


def _store(con: sa.Connection, verified: Verified, batch: list[Appended]) -> None:
    game = verified.game
    there = _stored_so_far(con, verified) - batch[0].event.position
    if there:
        last = batch[:there][-1]
        if read_hashes(con, game, {last.event.position})[last.event.position] != last.hashes:
            raise Refused(_ANOTHER)
    if batch[there:]:
        insert_events(con, game, batch[there:])
    for event, _, _ in batch[there:]:
        for at, number in (listed for erasure in event.all(Erased) for listed in erasure.parts):
            # An unfinished import of an earlier archive may have stored the text.
            part = sa.and_(parts.c.game == game, parts.c.position == at, parts.c.number == number)
            blank = parts.update().values(salt=None, data=None, erased_by=event.position)
            con.execute(blank.where(part, parts.c.data.is_not(None)))


def _tell_story(site: Site, verified: Verified) -> int:
    """Moves the story on by a batch, and gives how many events it holds."""
    with site.database.read() as con:
        head = read_head(con, verified.game)._replace(tree=verified.tree)
        build = live_builds(con, verified.game)[STORY.name]
        if build.size >= head.tree.size:
            return build.size
        computed = advance.compute(con, head, [build])
    if not computed.stopped:
        # A number may be too large for its column.
        with suppress(OverflowError, sa.exc.DataError), site.database.write() as con:
            advance.save(con, verified.game, computed)
            return build.size
    raise Refused(f"The archive's story can't be shown from event {build.size} on, so nothing was imported.")


def _take_over(writer: Writer, verified: Verified, name: str) -> None:
    log_origin(writer, "import", verified.opening.note)
    seats = writer.state.game.members
    mine, writer.reader = verified.taker, Reader.onlooker(writer.state)
    renamed = seats[mine].name if name in ("", writer.member_name(mine)) else writer.store_text(name, TABLE)
    emptied = [replace(seat, account="") for seat in seats.values() if seat.account and seat.id != mine]
    taken = replace(seats[mine], account=writer.account, name=renamed)
    writer.append("change", *(MemberSeated(TABLE, mine, seat) for seat in [*emptied, taken]))
    for declaration in list(writer.state.game.pending):
        log_void(writer, declaration, 0)
