"""Times the table's features in the routes that need a file, a key or an answer that makes sense."""

import json
from random import Random
from secrets import token_hex
from typing import Any

from bench.client import Client, member
from bench.prose import long_post, picture, short_post
from bench.sites import Played
from bench.wide.stopwatch import Stopwatch
from tests.rules.sheet_files.monsters import OLD
from tests.support.exports import chat
from tests.support.maps import STEP, map_picture
from tests.support.push import PushService
from tests.support.servers import eventually
from tests.support.signers import Signer


def export(messages: int = 200) -> bytes:
    rng = Random()
    return chat(*((rng.choice(["member1", "A visitor"]), short_post(rng)) for _ in range(messages)))


class Features:
    def __init__(self, watch: Stopwatch, url: str, played: Played) -> None:
        self._watch, self._played, self._game = watch, played, f"/games/{played.game}"
        self._gm, self._mara = member(url, 0), member(url, 1)
        self._send = watch.send

    def time(self, service: PushService) -> None:
        self._set_the_table()
        self._draw_maps()
        self._write_pages()
        self._import_monsters()
        self._import_threads()
        self._sign()
        self._send(
            self._mara, "PUT", "/api/push", **service.subscription(self._mara.api("GET", "/push")["key"])
        )
        self._send(self._mara, "POST", "/api/push/test")

    def _set_the_table(self) -> None:
        gm, mara, game = self._gm, self._mara, self._game
        preset = gm.api("GET", f"{game}/preset")["file"]
        for way, method in (("", "POST"), ("/api", "PUT")):
            self._send(gm, method, f"{way}{game}/preset", file=f"{preset}\n# {token_hex(4)}")
            self._send(gm, "POST", f"{way}{game}/decks", name=f"Omens{way[1:]}", pack="tarot")
            self._send(mara, method, f"{way}/characters/{self._played.game}-1/colour", colour="teal")
        self._watch.upload(gm, f"{game}/banner", "picture", picture())
        self._watch.must(gm, "PUT", f"/api{game}/banner", picture())
        self._send(mara, "POST", f"{game}/items", do="add", things="3 torches", to="Mara")
        post = self._post("[poll Rest or go on? Rest, Go on]")
        poll = max(each["number"] for each in gm.api("GET", f"{game}/polls")["polls"])
        self._send(mara, "PUT", f"/api{game}/polls/{poll}/vote", choices=[1])
        self._send(mara, "POST", f"/posts/{post}/reactions", add="love")

    def _draw_maps(self) -> None:
        gm, drawn = self._gm, map_picture(30, 30)
        aligning = self._watch.upload(gm, f"{self._played.address}/map/new", "map", drawn).location
        self._send(gm, "GET", aligning)
        self._send(gm, "POST", aligning, name="Yard", step=STEP)
        uploaded = json.loads(self._watch.must(gm, "POST", f"/api{self._game}/maps/pictures", drawn).body)
        self._send(
            gm, "POST", f"/api{self._game}/maps", name="Cellar", picture=uploaded["picture"], step=STEP
        )

    def _write_pages(self) -> None:
        gm, rng = self._gm, Random()
        page = f"/pages/{gm.api('POST', f'{self._game}/pages', title='Lost', text=long_post(rng))['id']}"
        self._send(gm, "POST", f"{page}/settings", title="Mislaid")
        self._send(gm, "PATCH", f"/api{page}", title="Found")
        self._send(gm, "DELETE", f"/api{page}")
        self._send(gm, "POST", f"/api{page}/undeletion")

    def _import_monsters(self) -> None:
        gm, new = self._gm, f"{self._game}/characters/import"
        self._watch.upload(gm, new, "upload", OLD.encode())
        made = json.loads(self._watch.must(gm, "POST", f"/api{new}", OLD.encode()).body)["character"]
        self._watch.upload(gm, f"/characters/{made}/import", "upload", OLD.encode())
        self._watch.must(gm, "POST", f"/api/characters/{made}/import", OLD.encode())

    def _import_threads(self) -> None:
        gm, new = self._gm, f"{self._game}/threads/import"

        def reaching(status: str, job: str) -> str:
            eventually(lambda: gm.api("GET", job)["status"] == status, 120)
            return job

        def previewed() -> str:
            return reaching("waiting", self._watch.upload(gm, new, "export", export()).location)

        self._send(gm, "POST", f"{previewed()}/cancel")
        self._send(gm, "DELETE", f"/api{previewed()}")
        self._send(gm, "GET", job := previewed())
        self._send(gm, "POST", job, step="import", title="From the old chat", thread=0)
        self._send(gm, "GET", f"/api{reaching('done', job)}")
        sent = json.loads(self._watch.must(gm, "POST", f"/api{new}?thread=0", export()).body)
        reaching("done", f"{self._game}/imports/{sent['id']}")

    def _sign(self) -> None:
        first, second = (Signer(_Timed(self._watch, self._mara), self._played.game).added() for _ in range(2))
        first.judge(second, True)
        self._post("Mine. [roll 1d20]")
        first.sign_all()

    def _post(self, text: str) -> str:
        return self._mara.api("POST", f"{self._played.address}/posts", text=text)["id"]


class _Timed:
    """A member as a `Signer` calls on one."""

    def __init__(self, watch: Stopwatch, client: Client) -> None:
        self._watch, self._client = watch, client

    def api(self, method: str, path: str, **body: object) -> Any:
        return json.loads(self._watch.send(self._client, method, f"/api{path}", **body).body or "null")

    request = api
