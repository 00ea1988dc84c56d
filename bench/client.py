"""One member's connection to a server on this machine, light enough to time a millisecond."""

import json
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.support.people import PASSWORD

_IDLE = 2
"""Seconds after which a server may have closed the connection."""


class Answer(NamedTuple):
    status: int
    body: bytes
    location: str
    seconds: float


class Upload(NamedTuple):
    body: bytes
    content_type: str


Body = dict[str, Any] | bytes | Upload | None


class Client:
    """Signs in with the form of either forum. Its API calls use the session, as a browser's do."""

    def __init__(self, url: str, name: str, form: str = "/login", session: str = "") -> None:
        self.url, self.csrf, self._used = url, "", 0.0
        self.cookies = SimpleCookie({"rollbook": session} if session else {})
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=600)
        self.take_token(form)
        if name:
            answer = self.send("POST", form, {"username": name, "login": name, "password": PASSWORD})
            assert answer.status in (302, 303), f"{name} can't sign in"

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())

    def take_token(self, page: str) -> "Client":
        found = re.search(r'name="csrf_token"[^>]*value="([^"]+)"', self.get(page).body.decode())
        assert found, f"{page} has no form"
        self.csrf = found[1]
        return self

    def send(self, method: str, path: str, body: Body = None) -> Answer:
        headers = {"X-CSRFToken": self.csrf} | ({"Cookie": self.cookie} if self.cookies else {})
        if isinstance(body, Upload):
            body, headers["Content-Type"] = body
        elif isinstance(body, dict) and path.startswith("/api/"):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        elif isinstance(body, dict):
            body = urlencode(body | {"csrf_token": self.csrf}, doseq=True).encode()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        if time.perf_counter() - self._used > _IDLE:
            self._connection.close()
        began = time.perf_counter()
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        content = response.read()
        self._used = time.perf_counter()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return Answer(response.status, content, response.headers.get("Location", ""), self._used - began)

    def must(self, method: str, path: str, body: Body = None) -> Answer:
        answer = self.send(method, path, body)
        assert answer.status < 400, f"{method} {path}: {answer.status} {answer.body[-500:]!r}"
        return answer

    def get(self, path: str) -> Answer:
        return self.must("GET", path)

    def api(self, method: str, path: str, **body: object) -> Any:
        return json.loads(self.must(method, f"/api{path}", body or None).body or "null")


def member(url: str, number: int) -> Client:
    return Client(url, f"member{number}").take_token("/games/new")
