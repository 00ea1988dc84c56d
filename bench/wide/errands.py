"""Times the routes that a crawl can't reach: those that need a mailed link, a file or an earlier step."""

import re
from collections.abc import Sequence
from secrets import token_hex
from typing import Any

from bench.client import Client, member
from bench.prose import picture
from bench.sites import Played
from bench.wide.stopwatch import Stopwatch
from events.site import Site
from forum.people.mail.unsubscribing import unsubscribe_path
from forum.people.passkeys.held import id_of
from tests.forum.notices.notifications.doing import link_in
from tests.support.authenticator import Device
from tests.support.people import PASSWORD
from tests.support.servers import eventually

SPARE = range(90, 100)
"""Members whom the crawl leaves alone."""


class Errands:
    """Each is done once through the pages and once through the API, where both have it."""

    def __init__(
        self, watch: Stopwatch, site: Site, url: str, played: Played, box: Any, webhook: str
    ) -> None:
        self._watch, self._send, self._site = watch, watch.send, site
        self._url, self._played, self._box, self._webhook = url, played, box, webhook
        self._gm, self._mara, self._spare = member(url, 0), member(url, 1), iter(SPARE)

    def time(self, archives: Sequence[bytes]) -> None:
        """Takes the archives of two games that this site doesn't have."""
        for way, archive in zip(("", "/api"), archives, strict=True):
            self._forget_a_password(way)
            self._move_a_game(way, archive)
            self._send(self._gm, "PUT" if way else "POST", f"{way}{self._game}/webhook", url=self._webhook)
            self._send(self._gm, "POST", f"{way}{self._game}/webhook/test")
        self._gm.api("DELETE", f"{self._game}/webhook")
        self._show_pictures()
        self._apply()
        self._administer()
        self._keep_passkeys()
        self._send(self._mara, "POST", f"{self._played.address}/blanks", tag="[roll DICE]")

    @property
    def _game(self) -> str:
        return f"/games/{self._played.game}"

    def _forget_a_password(self, way: str) -> None:
        someone, guest = self._someone(), Client(self._url, "")
        account, resets = someone.api("GET", "/account"), "/api/resets" if way else "/reset"
        address = {"address": f"{account['name']}@example.test", "password": PASSWORD}
        self._send(someone, "PUT" if way else "POST", f"{way}/notifications/address", **address)
        self._follow(someone, way + self._mailed("/notifications/address"))
        self._follow(guest, unsubscribe_path(self._site, account["id"]))
        self._send(guest, "POST", resets, username=account["name"])
        self._follow(guest, self._mailed("/reset").replace("/reset", resets, 1), password=token_hex(12))

    def _move_a_game(self, way: str, archive: bytes) -> None:
        if way:
            answer = self._watch.must(self._gm, "POST", "/api/games/import", archive)
        else:
            answer = self._watch.upload(self._gm, "/games/import", "archive", archive)
        game = re.findall(r"/games/\w+", answer.location or answer.body.decode())[0]
        self._send(self._gm, "POST", f"{way}{game}/seats/2")
        code = self._gm.api("GET", f"{game}/seats")["seats"][0]["code"]
        self._follow(self._someone(), f"{way}/seats/{code}")

    def _show_pictures(self) -> None:
        self._watch.upload(self._mara, f"/characters/{self._played.game}-1/portrait", "picture", picture())
        uploaded = self._watch.upload(self._mara, f"{self._game}/images", "picture", picture())
        number = uploaded.location.rpartition("=")[2]
        text = f"![A map](/images/{self._played.game}-{number})"
        post = self._mara.api("POST", f"{self._played.address}/posts", text=text)["id"]
        self._gm.api("POST", f"/posts/{post}/reports", text="Not a map.")
        report = self._gm.api("GET", "/admin/reports")["reports"][-1]["id"]
        self._send(self._gm, "GET", f"/admin/reports/{report}/pictures/{number}")

    def _apply(self) -> None:
        listing, someone = f"/api/directory/{self._played.game}", self._someone()
        self._send(someone, "PUT", f"{listing}/application", text="May I?")
        self._send(someone, "GET", f"{listing}/application")
        guest, newcomer = Client(self._url, ""), {"username": token_hex(8), "password": token_hex(12)}
        for path in (f"{listing}/newcomer", "/api/newcomer/applications", f"{listing}/newcomer/withdrawal"):
            self._send(guest, "POST", path, text="May I?", **newcomer)

    def _administer(self) -> None:
        person = f"/admin/people/{self._someone().api('GET', '/account')['id']}"
        self._send(self._gm, "POST", f"{person}/confirmed", deed="reset", password=PASSWORD)
        self._send(self._gm, "POST", person, deed="ban", text="Rude.")
        for path in ("/admin/email", "/api/admin/email/test"):
            self._send(self._gm, "POST", path, address="host@example.test")

    def _keep_passkeys(self) -> None:
        someone, own = self._someone(), "/account/passkeys"
        account, form = someone.api("GET", "/account"), {"name": "Phone", "password": PASSWORD}
        # member4's is for the command that removes it.
        for holder in (member(self._url, 4), someone, someone):
            page = self._send(holder, "POST", f"{own}/new", **form).body.decode()
            self._send(holder, "POST", own, passkey=(device := Device()).make(page), **form)
        guest = Client(self._url, "")
        page = self._send(guest, "GET", "/login/passkey").body.decode()
        self._send(guest, "POST", "/login/passkey", passkey=device.use(page))
        page = self._send(someone, "POST", f"{own}/second-factor", **form).body.decode()
        other = Client(self._url, account["name"]).take_token("/login/second-step")
        self._follow(other, "/login/second-step", recovery_code=re.findall("<li><code>(.*?)<", page)[0])
        self._send(someone, "POST", f"{own}/second-factor/off", **form)
        self._send(someone, "POST", f"{own}/remove", id=id_of(device.id), **form)
        self._send(self._gm, "POST", f"/api/admin/people/{account['id']}/passkeys/removal", **form)

    def _someone(self) -> Client:
        return member(self._url, next(self._spare))

    def _mailed(self, path: str) -> str:
        (letter,) = eventually(lambda: [each for each in self._box.take() if f"{path}/" in each.text])
        return link_in(letter, path)

    def _follow(self, client: Client, link: str, **form: object) -> None:
        if not link.startswith("/api/"):
            self._send(client, "GET", link)
        self._send(client, "POST", link, **form)
