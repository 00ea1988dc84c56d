"""The full audit of an archive. It needs no database, and no key but those in the log."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from events.archive.lines import Archive, ArchiveHeader, Progress, Statement
from events.audit.auditor import Auditor, opening_of
from events.audit.findings import Report, Wrong
from events.audit.origins import KeptCheckpoint
from events.errors import Unreadable
from events.game.reader import Reader
from events.game.state import State
from events.log.checkpoint import fingerprint
from events.log.merkle import Tree
from events.second_core import is_worth_sharing, meanwhile
from rules.audience import Audience
from rules.refusal import Refused
from rules.texts import TextId

_FIRST_SHARE = 0.58
"""More than half, since whoever judges the rest must read these events too."""


class Verified(NamedTuple):
    game: str
    system: str
    opening: ArchiveHeader
    tree: Tree
    state: State
    report: Report
    spell: Callable[[TextId], str]

    def member(self, number: int) -> str:
        """By name, as far as it can be printed."""
        seat = self.state.game.members.get(number)
        name = "".join(filter(str.isprintable, self.spell(seat.name))) if seat else ""
        return f"{name} (member {number})" if name else f"member {number}"

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.tree.size, self.tree.root())

    @property
    def taker(self) -> int:
        """Of a whole archive: the GM who took it or, if the host did, the first GM. 0 if it has none."""
        gms = (seat.id for seat in self.state.game.members.values() if seat.role == "gm")
        return self.opening.reader or next(gms, 0)


def verify_archive(
    file: IO[bytes],
    receipts: Sequence[KeptCheckpoint] = (),
    keys: Collection[bytes] = (),
    progress: Progress | None = None,
    bounded: bool = False,
) -> Verified:
    """Raises `Wrong`. With `keys`, the archive must be signed by one of them."""
    audit = _Audit(file, receipts, progress, bounded=bounded)
    audit.read()
    return audit.finish(keys)


def verify_file(
    file: IO[bytes], receipts: Sequence[KeptCheckpoint], keys: Collection[bytes], progress: Progress | None
) -> Verified:
    """As `verify_archive`, while another process opens the file by its name and judges the earlier events.

    Unless both find it sound, it is audited again in order, which names the first thing that is wrong.
    """
    size = Archive(file).opening.size
    file.seek(0)
    if is_worth_sharing(size):
        share = int(size * _FIRST_SHARE)
        with meanwhile(partial(_judge_first, file.name, share)) as wait, suppress(Exception):
            audit = _Audit(file, receipts, progress, judged=share)
            ours = audit.read(share)
            audit.read()
            if (theirs := wait()) and theirs.held == ours.held:
                audit.auditor.report.add_rulings(theirs.report)
                return audit.finish(keys)
        file.seek(0)
    return verify_archive(file, receipts, keys, progress)


class _SoFar(NamedTuple):
    held: tuple[Tree, bytes]
    """The same only for the same events, with the same parts left out."""
    report: Report


def _judge_first(path: str, events: int) -> _SoFar:
    with Path(path).open("rb") as file:
        return _Audit(file).read(events)


class _Audit:
    def __init__(
        self,
        file: IO[bytes],
        receipts: Sequence[KeptCheckpoint] = (),
        progress: Progress | None = None,
        judged: int = 0,
        bounded: bool = False,
    ) -> None:
        start = file.tell()
        sees = final_sight(Archive(file, bounded))
        file.seek(start)
        self._archive, self._receipts, self._progress = Archive(file, bounded), receipts, progress
        opening, events = self._archive.opening, self._archive.events()
        if (first := next(events, None)) is None:
            raise Wrong(0, "it is missing.")
        self.auditor = Auditor(first, member=opening.reader, sees=sees, kept=receipts, judged=judged)
        if stray := next((kept for kept in receipts if kept.game != self.auditor.id), None):
            raise Refused(f"The archive is of game {self.auditor.id}, and {stray.name} is of another.")
        self._events, self._statement = chain([first], events), Statement(opening)

    def read(self, most: int | None = None) -> _SoFar:
        for stored in islice(self._events, most):
            self._statement.add(position := self.auditor.feed(stored).position, stored)
            if self._progress and position % 1000 == 0:
                self._progress(position, max(self._archive.opening.size, position))
        return _SoFar((self.auditor.tree, self._statement.message()), self.auditor.report)

    def finish(self, keys: Collection[bytes]) -> Verified:
        archive, auditor, statement, receipts = self._archive, self.auditor, self._statement, self._receipts
        opening = archive.opening
        report = auditor.finish(opening.note)
        if archive.ending is None:
            raise Wrong(None, "The archive's last line, its signature, is missing.")
        try:
            Ed25519PublicKey.from_public_bytes(auditor.game.key).verify(
                archive.ending.signature, statement.message()
            )
        except InvalidSignature:
            raise Wrong(
                None, "The site didn't sign this archive for this reader with these parts left out."
            ) from None
        if keys and auditor.game.key not in keys:
            moved = " The game has moved between sites: pin the key of the last." if report.imports else ""
            raise Wrong(None, f"The archive is signed by another key than the one pinned.{moved}")
        report.receipts = len({kept.name for kept in receipts})
        system, spell = auditor.codec.system.key, auditor.readings.spell
        return Verified(auditor.id, system, opening, auditor.tree, auditor.state, report, spell)


def final_sight(archive: Archive) -> Callable[[Audience], bool] | None:
    """What the archive's reader could see when it was taken, or None if it is whole.

    Whatever is wrong with it is left for the audit to find, in order.
    """
    if archive.opening.whole:
        return None
    state = None
    with suppress(Wrong, Unreadable):
        for position, stored in enumerate(archive.events()):
            if not position:
                codec = opening_of(stored)[1]
            for data in (each.data for each in stored.parts if each):
                with suppress(ValueError, RecursionError, Unreadable):
                    if codec.stored_part(data).folds():
                        state = codec.fold(state or codec.start, [(position, data)], position + 1)
    return Reader(state, archive.opening.reader).sees if state else lambda _: False
