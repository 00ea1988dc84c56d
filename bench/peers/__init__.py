"""Installs the peers in an environment of their own, and runs them."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import click

from bench.prose import long_post
from tests.support.people import PASSWORD
from tests.support.servers import eventually, free_port, listening, running

_HERE = Path(__file__).parent


class Peers:
    def __init__(self, kept: Path, uv: str, python: str) -> None:
        self._kept, self._uv, self._python, self._forum = kept, uv, python, kept / "flaskbb"

    @cached_property
    def _bin(self) -> Path:
        home = self._kept / "peers"
        if not home.exists() and subprocess.call([self._uv, "venv", "-q", "-p", self._python, home]):
            raise click.ClickException("The peers need Python 3.12 or newer. Give its path as PEERS_PYTHON.")
        subprocess.run(
            [self._uv, "pip", "install", "-q", "-p", home, "-r", _HERE / "requirements.txt"], check=True
        )
        return home / "bin"

    @contextmanager
    def flaskbb(self, scratch: Path) -> Iterator[Any]:
        """Two gunicorn workers. Gives the process, with its address as `url`."""
        if not self._forum.exists():
            self._seed(self._kept / "flaskbb-unfinished")
        folder, port = shutil.copytree(self._forum, scratch / "flaskbb"), free_port()
        options = ["-w", 2, "-b", f"127.0.0.1:{port}", "--no-control-socket", "--log-level", "error"]
        places = ["--chdir", folder, "--pythonpath", _HERE]
        with running(
            self._bin / "python", "-Wignore", "-m", "gunicorn", *options, *places, "flaskbb_site:app()"
        ) as process:
            eventually(lambda: listening(port))
            process.url = f"http://127.0.0.1:{port}"
            yield process

    def eventsourcing(self, scratch: Path) -> float:
        command = [self._bin / "python", _HERE / "eventsourcing_rebuild.py", scratch / "eventsourcing.sqlite"]
        return float(subprocess.check_output(command))

    def _seed(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        posts = [long_post(Random()) for _ in range(2000)]
        (folder / "posts.json").write_text(json.dumps({"password": PASSWORD, "posts": posts}))
        subprocess.run([self._bin / "python", "-Wignore", _HERE / "flaskbb_site.py"], cwd=folder, check=True)
        folder.rename(self._forum)
