"""Reaches every route of the app, whatever routes it has."""

import re
from itertools import product
from typing import NamedTuple

from tests.support.people import Person, csrf_token

_PARAMETER = re.compile(r"<(\w+):(\w+)>")


class Route(NamedTuple):
    method: str
    rule: str
    endpoint: str

    def __str__(self):
        return f"{self.method} {_PARAMETER.sub(lambda found: found[2].upper(), self.rule)}"

    def paths(self, values):
        """With each choice of `values`, which are lists by a parameter's name or else by its converter."""
        choices = [values.get(name) or values[converter] for converter, name in _PARAMETER.findall(self.rule)]
        return [_PARAMETER.sub("{}", self.rule).format(*chosen) for chosen in product(*choices)]


def routes(app):
    return [
        Route(method, rule.rule, rule.endpoint)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]


class Caller:
    """Uses a token for the API and a signed-in browser for pages. With no person, it is a guest."""

    def __init__(self, app, person=None):
        self._app, self._token = app, person and person.token
        browser = person.browser if person else app.test_client()
        self._csrf = csrf_token(browser.get("/games/new" if person else "/login").text)
        self._cookie = browser.get_cookie("rollbook").value

    def send(self, method, path, body=None, query=None):
        client = self._app.test_client()
        if path.startswith("/api/"):
            headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
            return client.open(
                path, method=method, headers=headers, json=body, query_string=query, buffered=True
            )
        client.set_cookie("rollbook", self._cookie)
        form = None if method == "GET" else {**(body or {}), "csrf_token": self._csrf}
        return client.open(path, method=method, data=form, query_string=query, buffered=True)


def onlookers(table, app):
    """Everyone but the GM and the players, by role."""
    people = {
        name: Person(app, name, admin=name == "admin")
        for name in ("spectator", "removed", "stranger", "admin")
    }
    for name, role in (("spectator", "spectator"), ("removed", "player")):
        code = table.gale.api("POST", f"/games/{table.game}/invites", role=role)["code"]
        member = people[name].api("POST", f"/invites/{code}")["member"]
    table.gale.api("PATCH", f"/games/{table.game}/members/{member}", role="gone")
    return people
