"""Keeps the time of each request under its route's name."""

from statistics import median
from typing import NamedTuple

from flask import Flask
from urllib3 import encode_multipart_formdata

from bench.baseline.usage import Usage
from bench.client import Answer, Body, Client, Upload
from tests.support.routes import Route


class Timing(NamedTuple):
    seconds: float
    cpu: float
    """Of Rollbook's own processes, and so without PostgreSQL's."""


class Stopwatch:
    def __init__(self, app: Flask, server: int) -> None:
        self._map, self._usage = app.url_map.bind(""), Usage(server)
        self.times: dict[str, Timing] = {}

    def attempt(self, client: Client, method: str, path: str, body: Body = None, times: int = 1) -> Answer:
        """Keeps the median, and nothing for a request that is refused or sent to sign in."""
        taken = []
        for _ in range(times):
            before, answer = self._usage.web_cpu(), client.send(method, path, body)
            taken.append(Timing(answer.seconds, self._usage.web_cpu() - before))
        assert answer.status < 500, f"{method} {path}"
        if is_done(answer):
            rule, _ = self._map.match(path.partition("?")[0], method, return_rule=True)
            name = str(Route(method, rule.rule, rule.endpoint))
            self.times[name] = Timing(*map(median, zip(*taken, strict=True)))
        return answer

    def must(self, client: Client, method: str, path: str, body: Body) -> Answer:
        answer = self.attempt(client, method, path, body)
        assert is_done(answer), f"{method} {path}: {answer.status} {answer.body[-500:]!r}"
        return answer

    def send(self, client: Client, method: str, path: str, /, **form: object) -> Answer:
        return self.must(client, method, path, None if method == "GET" else form)

    def upload(self, client: Client, path: str, field: str, content: bytes) -> Answer:
        """By a page's form."""
        return self.must(
            client, "POST", path, Upload(*encode_multipart_formdata({field: ("upload", content)}))
        )


def is_done(answer: Answer) -> bool:
    return answer.status < 400 and not answer.location.startswith("/login?next=")
