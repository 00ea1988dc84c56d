"""Times every route of a site that is being served, in and around one of its games."""

import re
from base64 import b64encode
from collections.abc import Callable
from itertools import count
from secrets import token_bytes, token_hex
from typing import Any

from bench.client import Client, member
from bench.prose import picture
from bench.sites import Played
from bench.wide.stopwatch import Stopwatch, is_done
from events.log.hashing import commit_nonce
from tests.rules.freeform.presets.tables import BRAM
from tests.support.people import PASSWORD
from tests.support.routes import Route

_ENDS_A_SIGN_IN = re.compile(r"(/api)?/(account/(pass|sess|delet)|accounts|log|register|reset|setup|view-as)")
_CHANGES_THE_TABLE = re.compile(r"members|/games/<game:game>$|/settings")
_QUERY = "?q=lantern+parcel&known=0&old=1&new=2"


class Crawl:
    def __init__(self, watch: Stopwatch, url: str, played: Played) -> None:
        self._watch, self._url, self._game, self._spare = watch, url, played.game, count(10)
        self._thread, self._nonce = f"{played.game}-{played.thread}", b""
        self._gm, self._mara = member(url, 0), member(url, 1)
        self._gm.api("PATCH", f"/games/{self._game}", recruiting=True)
        self._gm.api("PUT", "/admin/registration", mode="open")
        self._gm.must("PUT", f"/api/games/{self._game}/banner", picture())
        pages = self._gm.api("GET", f"/games/{self._game}/pages")
        while pages["next"]:
            pages = self._gm.api("GET", pages["next"].partition("/api")[2])
        # The last by title is the one that all the others link to.
        self._wiki_page = pages["pages"][-1]["id"]

    def time(self, routes: list[Route]) -> None:
        """A read is the median of three after a first, unless that took a second. A write is sent once."""
        for route in sorted(routes, key=lambda route: bool(_CHANGES_THE_TABLE.search(route.rule))):
            self._time(route)

    def _time(self, route: Route) -> None:
        reads = route.method == "GET"
        spare = not reads and _ENDS_A_SIGN_IN.match(route.rule)
        clients = [self._newcomer()] if spare else [self._mara, self._gm]
        if "view-as/" in route.rule:
            clients = [member(self._url, 0)]
        elif "/directory/" in route.rule:
            clients = [self._newcomer()]
        elif reads:
            # The GM is shown the most.
            clients.reverse()
        makers = self._makers(route.rule, clients[0])
        (path,) = route.paths({name: [makers[name]()] for name in re.findall(r":(\w+)>", route.rule)})
        if reads:
            path += f"?post={makers['post']()}" if "as-of" in path else _QUERY
            path += "&page=last" if route.rule == "/threads/<ref:thread>" else ""
        for client in clients:
            first = self._watch.attempt(client, route.method, path, None if reads else self._body(route))
            if is_done(first):
                if reads and first.seconds < 1:
                    self._watch.attempt(client, "GET", path, times=3)
                return

    def _makers(self, rule: str, owner: Client) -> dict[str, Callable[[], object]]:
        """Each gives a value for a route's parameter, making something new for it to act on if need be."""
        gm, game, kind = self._gm, self._game, "".join(re.findall("assets|reactions", rule))
        return {
            "game": lambda: game,
            "thread": lambda: self._thread,
            "character": lambda: f"{game}-1",
            "conflict": lambda: gm.api("GET", f"/games/{game}/conflicts")["conflicts"][0]["id"],
            "wiki_page": lambda: self._wiki_page,
            "revision": lambda: gm.api("GET", f"/pages/{self._wiki_page}/history")["versions"][1]["version"],
            "member": lambda: 2 if "view-as" in rule else 5,
            "table": lambda: gm.api("POST", f"/games/{game}/tables", name=token_hex(4), entries="Sun")["id"],
            "page": lambda: "gms",
            "version": lambda: "any",
            "name": lambda: {"assets": "site.css", "reactions": "love"}.get(kind, "character"),
            "post": lambda: self._post("The toll is *two* coins. [roll 5d6]")["id"],
            "picture": self._upload,
            "number": lambda: self._call() if "/calls/" in rule else self._roll(rule),
            "code": lambda: gm.api("POST", f"/games/{game}/invites")["code"],
            "account": self._applicant,
            "report": self._report,
            "credential": lambda: self._credential(owner, "tokens" if "/tokens/" in rule else "sessions"),
        }

    def _body(self, route: Route) -> dict[str, Any] | bytes:
        if route.rule.startswith("/api/") and route.rule.endswith(("/images", "/portrait")):
            return picture()
        body: dict[str, Any] = dict.fromkeys(("text", "title", "reason", "name", "note"), "A few words")
        body |= {"username": "member1" if "login" in route.rule else token_hex(8), "system": "freeform"}
        body |= {"password": PASSWORD, "new": PASSWORD * 2, "role": "spectator", "mode": "open"}
        body |= {"admin": False, "accepted": False, "outcome": "dismiss", "characters": [1], "answers": {}}
        body |= {"tag": "[item add rope]" if "actions" in route.rule else "[roll 5d6]", "character": 1}
        body |= {"theme": "dark", "size": 1, "entries": "Rain"}
        if route.rule == "/display":
            body["text"] = "large"
        elif re.search("/(tables|pages|wiki)", route.rule):
            body |= dict.fromkeys(("name", "title", "text"), f"Words {token_hex(4)}")
        if re.search("/form|/characters/", route.rule):
            sheet = {field: str(answer) for field, answer in BRAM.items()} | {"name": token_hex(4)}
            return (
                {"answers": sheet}
                if route.rule.startswith("/api/")
                else {f"f.{k}": v for k, v in sheet.items()}
            )
        nonce = b64encode(self._nonce).decode()
        return body | {"commitment" if route.rule.endswith("/witness") else "nonce": nonce}

    def _post(self, text: str, **more: object) -> Any:
        return self._mara.api("POST", f"/threads/{self._thread}/posts", text=text, **more)

    def _roll(self, rule: str) -> int:
        if not rule.endswith(("/open", "/void", "/witness", "/waive", "/pass-on")):
            return 1
        self._nonce, witnessed = token_bytes(32), rule.endswith(("/witness", "/waive"))
        commitment = b64encode(commit_nonce(self._nonce)).decode()
        return self._post("[roll 5d6]", commitment=commitment, witnessed=witnessed)["rolls"][0]["number"]

    def _call(self) -> int:
        call = self._gm.api("POST", f"/threads/{self._thread}/calls", characters=[1], tag="[roll 5d6]")
        return call["number"]

    def _upload(self) -> str:
        answer = self._mara.must("POST", f"/api/games/{self._game}/images", picture())
        return re.findall(r'"id":"([^"]+)"', answer.body.decode())[0]

    def _newcomer(self) -> Client:
        return member(self._url, next(self._spare))

    def _applicant(self) -> str:
        (newcomer := self._newcomer()).api("PUT", f"/directory/{self._game}/application", text="May I?")
        return newcomer.api("GET", "/account")["id"]

    def _report(self) -> object:
        self._gm.api("POST", f"/posts/{self._post('Rude words.')['id']}/reports", text="Rude.")
        return self._gm.api("GET", "/admin/reports")["reports"][0]["id"]

    def _credential(self, owner: Client, kind: str) -> str:
        owner.api("POST", "/account/tokens", name="A script", password=PASSWORD)
        return owner.api("GET", f"/account/{kind}")["credentials"][0]["id"]
