"""Keeps a server as busy as it can be, with wrk."""

import subprocess
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from bench.client import Client

SERIAL = "SERIAL__"
"""In a request, stands for a number that no other request has."""
SECONDS, RUNS = 4, 3

_firsts = count(0, 100_000)


class Burst(NamedTuple):
    answers: int
    seconds: float


def request(client: Client, path: str, form: dict[str, object] | None = None) -> str:
    """On a connection of its own, since gunicorn's workers keep none open."""
    lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", f"Host: {urlsplit(client.url).netloc}"]
    lines += [f"Cookie: {client.cookie}", "Connection: close"]
    body = urlencode(form | {"csrf_token": client.csrf}) if form else ""
    if form:
        lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}"]
    return "\r\n".join([*lines, "", body])


def rate(url: str, requests: Sequence[str], clients: int, status: int) -> float:
    """Answers a second: the median of three bursts, after one to warm up."""
    _, *bursts = (burst(url, requests, clients, status, seconds) for seconds in (2, *[SECONDS] * RUNS))
    return median(each.answers / each.seconds for each in bursts)


def burst(url: str, requests: Sequence[str], clients: int, status: int, seconds: int) -> Burst:
    """Each answer must have `status`."""
    with tempfile.NamedTemporaryFile("w", newline="") as file:
        file.writelines(f"{each}\n--next--\n" for each in requests)
        file.flush()
        options = ["-t1", f"-c{clients}", f"-d{seconds}s", "--timeout", "10s"]
        script = ["-s", Path(__file__).with_name("load.lua"), url, "--", file.name, status, next(_firsts)]
        output = subprocess.check_output(["wrk", *options, *map(str, script)], text=True)
    answers, took, failed = output.split()[-3:]
    assert failed == "0", f"{failed} requests failed:\n{output}"
    return Burst(int(answers), float(took))
