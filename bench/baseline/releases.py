"""Today's code and an earlier release, each with sites that it seeded itself. Both use today's libraries."""

import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import json

from bench.sites import Games, Played, Workshop
from tests.support.servers import ROLLBOOK, environment, serving

VERSION, COMMIT = "0.2.0", "526ac2b"
_ROOT = Path(__file__).parents[2]


@dataclass
class Release:
    source: Path
    program: str
    kept: Path
    scratch: Path
    current: bool
    """The baseline has no members' signatures and no daily backups."""

    def copy(self, seed: str) -> tuple[dict[str, str], Played]:
        """The environment of a copy of one of the sites in `seeding.py`, and its game."""
        seeding = [sys.executable, "-P", Path(__file__).with_name("seeding.py"), self.kept, seed]
        subprocess.run(seeding, env=self._environment(self.kept / seed), check=True)
        data = shutil.copytree(self.kept / seed, self.scratch / secrets.token_hex(4))
        (played,) = json.decode((data / "games.json").read_bytes(), type=Games).values()
        return self._environment(data), played

    @contextmanager
    def serving(self, env: dict[str, str]) -> Iterator[Any]:
        with (
            (self.kept / "server.log").open("a") as log,
            serving(env, program=self.program, stdout=log, stderr=log) as server,
        ):
            yield server

    def _environment(self, data: Path) -> dict[str, str]:
        env = environment(data) | {"PYTHONPATH": str(self.source)}
        if not self.current:
            del env["ROLLBOOK_BACKUPS"]
        return env


def releases(shop: Workshop) -> list[Release]:
    """The baseline, and then today's."""
    kept = shop.folder / VERSION
    source, program = kept / "source", kept / "rollbook"
    if not program.exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -P -m forum.cli "$@"\n')
    program.chmod(0o755)
    return [
        Release(source, str(program), kept, shop.scratch, current=False),
        Release(_ROOT, ROLLBOOK, shop.folder, shop.scratch, current=True),
    ]
