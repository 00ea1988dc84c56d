"""The site's private keys, which live in files outside the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from events.errors import CannotStart


def private_key(data: Path, name: str) -> bytes:
    """The 32 bytes of `keys/NAME.key`, made on first use. Processes that race to make it get the same."""
    path = data / "keys" / f"{name}.key"
    if not path.exists():
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_bytes(32))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    key = path.read_bytes()
    if len(key) != 32:
        raise CannotStart(f"{path} should hold a key of 32 bytes. Restore it from a backup.")
    return key
