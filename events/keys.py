"""The site's private keys, which live in files outside the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from events.errors import CannotStart

KEY_NAMES = ("signing", "sessions")


def key_path(data: Path, name: str) -> Path:
    return data / "keys" / f"{name}.key"


def private_key(data: Path, name: str) -> bytes:
    """The 32 bytes of `keys/NAME.key`, made on first use. Processes that race to make it get the same."""
    path = key_path(data, name)
    if not path.exists():
        save_key(path, secrets.token_bytes(32))
    key = path.read_bytes()
    if len(key) != 32:
        raise CannotStart(f"{path} should hold a key of 32 bytes. Restore it from a backup.")
    return key


def save_key(path: Path, key: bytes) -> None:
    """Durably, for its owner's eyes only, and never over a key that is there."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)
    flush_to_disk(path.parent)


def flush_to_disk(path: Path) -> None:
    """A file's content, or a folder's list of files."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
