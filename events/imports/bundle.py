"""An export and the zip of its pictures, or one zip with both. No name in a zip ever becomes a path."""

import posixpath
import shutil
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader, FileIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from events.disk import require_room
from events.writing.pictures import LARGEST_PICTURE
from rules.names import quoted
from rules.refusal import Refused

LARGEST_EXPORT = 500_000_000
LARGEST_LISTING = 8_000_000
"""Bytes of a zip's list of its files, which is enough for some 50,000."""

_EXPORTS = (".json", ".csv", ".tsv")
_DAMAGED = "The zip is damaged or cut short. Make it again."


class Bundle:
    def __init__(self, export: Path, archive: ZipFile | None = None, folder: str = "") -> None:
        """`folder` is where the export is in the zip."""
        self.export, self._archive, self._folder = export, archive, folder
        self._by_name: dict[str, dict[str, ZipInfo]] = {}
        for entry in _files(archive) if archive else ():
            path = _plain(entry.filename)
            self._by_name.setdefault(posixpath.basename(path), {})[path] = entry

    def entry_for(self, path: str) -> ZipInfo | None:
        """The zip may have been made of the pictures' folder, of one above it, or of the pictures alone."""
        path = _plain(path)
        named = self._by_name.get(posixpath.basename(path), {})
        if exact := named.get(posixpath.join(self._folder, path)):
            return exact
        alike = [e for at, e in named.items() if f"/{at}".endswith(f"/{path}") or path.endswith(f"/{at}")]
        found = alike or list(named.values())
        return found[0] if len(found) == 1 else None

    def read(self, entry: ZipInfo) -> bytes:
        assert self._archive
        with _unpacking(entry, LARGEST_PICTURE), self._archive.open(entry) as file:
            return file.read(entry.file_size)


@contextmanager
def open_bundle(upload: Path, pictures: Path | None, scratch: Path | None = None) -> Iterator[Bundle]:
    """An export that is in a zip is unpacked under `scratch`, for as long as this lasts."""
    with ExitStack() as stack:
        archive, folder = _opened(stack, pictures) if pictures else None, ""
        with upload.open("rb") as file:
            zipped = file.read(4) in (b"PK\3\4", b"PK\5\6")
        if zipped:
            own = _opened(stack, upload)
            entry = _export_in(own)
            upload = Path(stack.enter_context(TemporaryDirectory(dir=scratch)), "export")
            with _unpacking(entry, LARGEST_EXPORT), own.open(entry) as packed, upload.open("wb") as unpacked:
                require_room(upload.parent, entry.file_size)
                shutil.copyfileobj(packed, unpacked)
            archive, folder = archive or own, posixpath.dirname(_plain(entry.filename))
        yield Bundle(upload, archive, folder)


class _ListedFile(BufferedReader):
    """`ZipFile` reads a zip's whole list at once, and then takes ten times that to hold it."""

    listed = False

    def read(self, size: int | None = -1) -> bytes:
        if not self.listed and size and size > LARGEST_LISTING:
            raise Refused("The zip holds too many files. Make one with just this thread's.")
        return super().read(size)


def _opened(stack: ExitStack, path: Path) -> ZipFile:
    file = stack.enter_context(_ListedFile(FileIO(path)))
    try:
        archive = stack.enter_context(ZipFile(file))
    except (BadZipFile, ValueError, NotImplementedError, OSError):
        raise Refused("The pictures must come in a zip, and this one is damaged or isn't a zip.") from None
    file.listed = True
    return archive


def _files(archive: ZipFile) -> list[ZipInfo]:
    """Less those that macOS adds."""
    named = ((entry, _plain(entry.filename)) for entry in archive.infolist())
    return [entry for entry, path in named if posixpath.basename(path) and "__macosx/" not in path]


def _export_in(archive: ZipFile) -> ZipInfo:
    """One in a folder below it is an attachment."""
    found = [entry for entry in _files(archive) if _plain(entry.filename).endswith(_EXPORTS)]
    if not found:
        raise Refused("This zip has no JSON or CSV file in it. Choose the export, and add the zip beside it.")
    depth = min(_plain(entry.filename).count("/") for entry in found)
    first, *others = (entry for entry in found if _plain(entry.filename).count("/") == depth)
    if others:
        names = f"{quoted(first.filename)} and {quoted(others[0].filename)}"
        raise Refused(
            f"This zip has several exports, such as {names}. Choose one, and add the zip beside it."
        )
    return first


@contextmanager
def _unpacking(entry: ZipInfo, largest: int) -> Iterator[None]:
    """`ZipFile` gives no more than an entry's stated size, and only Deflate unpacks a little at a time."""
    if entry.file_size > largest:
        raise Refused(f"{quoted(entry.filename)} is larger than {largest // 1_000_000} MB once unpacked.")
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused("The zip has a password or an unusual compression. Make a plain one.")
    if not 0 <= entry.header_offset < 2**40:
        raise Refused(_DAMAGED)
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Refused(_DAMAGED) from None


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\\", "/").casefold()).removeprefix("./")
