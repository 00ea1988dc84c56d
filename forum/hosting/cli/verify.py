from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import NamedTemporaryFile
from typing import IO

import click

from events.archive.verify import verify_file
from events.audit.findings import Wrong
from events.audit.origins import KeptCheckpoint
from events.second_core import collect_seldom
from forum.hosting.cli._progress import progress_bar
from rules.refusal import Refused


@click.command("verify")
@click.argument("file", type=click.File("rb"))
@click.option("--receipts", multiple=True, type=click.File("rb"), help="Receipts that a browser saved.")
@click.option("--key", "keys", multiple=True, metavar="KEY", help="The site's public key, in base64.")
@click.pass_context
def command(context: click.Context, file: IO[bytes], receipts: list[IO[bytes]], keys: list[str]) -> None:
    """Audit the archive in FILE, with no site, database or network. Exits 1 if it is wrong.

    Exits 3 if it is sound only by an earlier release's rules. Exits 4 if it is sound, but a member disowns
    something in their name.
    """
    pinned = [_key(text) for text in keys]
    kept = [memento for saved in receipts for memento in _receipts(saved)]
    collect_seldom()
    try:
        with progress_bar("Verifying") as progress, _on_disk(file) as archive:
            verified = verify_file(archive, kept, pinned, progress)
    except OSError as error:
        raise Refused(
            f"The audit couldn't finish, and says nothing of the archive: {error.strerror or error}. "
            "A large one needs room in the temporary folder, which TMPDIR sets."
        ) from None
    except MemoryError:
        raise Refused("The audit ran out of memory, and says nothing of the archive.") from None
    except Wrong as wrong:
        click.echo(f"The archive fails its audit.\n{wrong}", err=True)
        context.exit(1)
    opening, report = verified.opening, verified.report
    view = (
        "whole"
        if opening.whole
        else f"as member {opening.reader} sees it"
        if opening.reader
        else "as a guest sees it"
    )
    verdict = "is sound only with the errata below" if report.errata else "passes its audit"
    if report.signers.disputed:
        verdict = "is sound, but a member disowns something in their name"
    lines = [
        f"The archive of game {verified.game}, {view}, {verdict}.",
        *(f"  {line}" for line in report.checked()),
        f"  Fingerprint: {verified.fingerprint}",
        f"  Key: {b64encode(verified.state.game.key).decode()}",
    ]
    if needed := report.needed():
        lines += ["Errata, where an earlier release's rules weren't today's:", *(f"  {n}" for n in needed)]
    if unchecked := report.unchecked(verified.member) + report.signers.by_member(verified.member):
        lines += ["What it can't vouch for:", *(f"  {line}" for line in unchecked)]
    if not pinned:
        lines.append("Anyone can sign an archive with a key of their own: pin the site's with --key.")
    if not kept:
        lines.append("The key's holder can rewrite a whole log: hold this one to your --receipts.")
    click.echo("\n".join(lines))
    if report.signers.disputed:
        context.exit(4)
    if report.errata:
        context.exit(3)


@contextmanager
def _on_disk(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """An archive is read more than once, so one from a pipe is copied first."""
    if Path(file.name).is_file():
        yield file
        return
    with NamedTemporaryFile() as copy:
        copyfileobj(file, copy)
        copy.seek(0)
        yield copy


def _receipts(saved: IO[bytes]) -> list[KeptCheckpoint]:
    # This brings in SQLAlchemy, which takes longer to import than most archives do to audit.
    from events.archive.receipts import read_receipts

    return read_receipts(saved.read(), saved.name)


def _key(text: str) -> bytes:
    try:
        if len(key := b64decode(text.strip().strip('"').rstrip("=") + "=", "-_")) == 32:
            return key
    except ValueError:
        pass
    raise Refused("A key is 44 characters of base64. A game's Export and audit page shows it.")
