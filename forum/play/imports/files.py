"""Keeps an import's uploads, a megabyte to a transaction, so that no post waits for them."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal

import sqlalchemy as sa

from events.disk import require_room
from events.imports.bundle import Bundle, open_bundle
from events.site import Site
from events.store.database import insert
from forum.play.imports.tables import import_chunks
from rules.refusal import Refused

CHUNK = 2**20
_Slot = Literal["export", "pictures"]


def keep_file(site: Site, job: int, slot: _Slot, stream: IO[bytes]) -> int:
    """Gives its size."""
    size = 0
    for number in count():
        data = bytearray()
        while len(data) < CHUNK and (more := stream.read(CHUNK - len(data))):
            data += more
        if not data:
            break
        require_room(site.settings.data, len(data))
        try:
            with site.database.write() as con:
                insert(
                    con, import_chunks, [{"job": job, "file": slot, "number": number, "data": bytes(data)}]
                )
        except sa.exc.IntegrityError:
            raise Refused("This import was cancelled.") from None
        size += len(data)
    return size


@contextmanager
def kept_bundle(site: Site, job: int) -> Iterator[Bundle]:
    with scratch_folder(site, job) as folder:
        export, pictures = (_copy(site, job, slot, folder) for slot in ("export", "pictures"))
        with open_bundle(export, pictures if pictures.stat().st_size else None, folder) as bundle:
            yield bundle


@contextmanager
def scratch_folder(site: Site, job: int) -> Iterator[Path]:
    """In the data folder, since the system's own may be held in memory."""
    (scratch := site.settings.data / "imports").mkdir(mode=0o700, exist_ok=True)
    with TemporaryDirectory(prefix=f"{job}-", dir=scratch, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def drop_files(site: Site, job: int) -> None:
    """With any copies that a worker left when it was killed."""
    for folder in (site.settings.data / "imports").glob(f"{job}-*"):
        shutil.rmtree(folder, ignore_errors=True)
    chunk = import_chunks.c
    with site.database.read() as con:
        kept = con.execute(sa.select(chunk.file, chunk.number).where(chunk.job == job)).all()
    for file, number in kept:
        with site.database.write() as con:
            con.execute(
                import_chunks.delete().where(chunk.job == job, chunk.file == file, chunk.number == number)
            )
        time.sleep(0.001)  # SQLite keeps no queue for its lock.


def drop_old_copies(site: Site, before: float) -> None:
    for folder in (site.settings.data / "imports").glob("*"):
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < before:
                shutil.rmtree(folder, ignore_errors=True)


def _copy(site: Site, job: int, slot: str, folder: Path) -> Path:
    chunk = import_chunks.c
    query = sa.select(chunk.data).where(chunk.job == job, chunk.file == slot)
    with (folder / slot).open("wb") as file:
        for number in count():
            with site.database.read() as con:
                if (data := con.scalar(query.where(chunk.number == number))) is None:
                    break
            require_room(folder, len(data))
            file.write(data)
    return folder / slot
