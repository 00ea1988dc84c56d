"""Every route and API call, against every role."""

import sqlite3
from base64 import b64encode
from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image

from events.log.hashing import commit_nonce
from events.site import Site
from events.writing.pictures import set_banner
from forum.play.images.encoding import encode
from tests.forum.notices.notifications.doing import call
from tests.support.cast import add_character
from tests.support.exports import chat, send
from tests.support.logs import finish_work, log_size, number
from tests.support.maps import prepare_map
from tests.support.people import PASSWORD, Person
from tests.support.routes import Caller, onlookers, routes

ROLES = ["guest", "stranger", "removed", "admin", "spectator", "player", "author", "gm"]
NONCE = bytes(32)


def expected():
    """From roles.txt: the roles that each route lets in."""
    allowed, roles = {}, set()
    for line in Path(__file__).with_name("roles.txt").read_text().splitlines():
        if line.startswith("["):
            roles = set(line.strip("[]").split())
        elif line and not line.startswith("#"):
            allowed[line] = roles
    return allowed


def furnish(table, app, admin):
    """A private game in which `ann` is the author of everything. Gives the values for routes, and a body."""
    gale, ann, game = table.gale, table.ann, table.game
    add_character(table, ann, "Mara")
    add_character(table, table.bo, "Tobin")
    gale.post(table.thread, "[conflict Dodge + Physical: Mara vs Tobin] [poll Left or right?]")
    weather = gale.api("POST", f"/games/{game}/tables", name="Weather", entries="Sun")["id"]
    thread = ann.api("POST", f"/games/{game}/threads", title="Ann's")["id"]
    Image.new("RGB", (4, 4)).save(upload := BytesIO(), "PNG")
    headers = {"Authorization": f"Bearer {ann.token}"}
    picture = (
        app.test_client().post(f"/api/games/{game}/images", data=upload.getvalue(), headers=headers).json
    )
    set_banner(gale.actor(game), encode(upload.getvalue()))
    gale.post(thread, prepare_map(table))
    post = ann.post(
        thread, f"[roll 1d6] {picture['markdown']}", commitment=b64encode(commit_nonce(NONCE)).decode()
    )
    send(table, chat(("ann", "Hello")))
    applicant = Person(app, "applicant")
    gale.api("PATCH", f"/games/{game}", recruiting=True)
    applicant.api("PUT", f"/directory/{game}/application", text="May I?")
    table.bo.api("POST", f"/posts/{post['id']}/reports", text="Rude.")
    values = {
        "game": game,
        "thread": thread,
        "post": post["id"],
        "character": f"{game}-1",
        "picture": picture["id"],
        "table": weather,
    }
    values |= {
        "conflict": 1,
        "number": 1,
        "call": call(table, [1]),
        "member": 2,
        "name": "character",
        "page": "gms",
    }
    values |= {
        "account": applicant.account.id,
        "report": admin.api("GET", "/admin/reports")["reports"][0]["id"],
        "code": "x",
    }
    page = ann.api("POST", f"/games/{game}/pages", title="Varn", text="Salt.")
    values |= {"wiki_page": page["id"], "revision": page["text_version"]}
    values["invite"] = gale.api("POST", f"/games/{game}/invites")["code"]
    for kind in ("sessions", "tokens"):
        values[kind] = ann.api("GET", f"/account/{kind}")["credentials"][0]["id"]
    body = dict.fromkeys(("text", "title", "reason", "username", "q", "address", "url", "file"), "Words")
    body |= {
        "password": PASSWORD,
        "new": PASSWORD * 2,
        "name": "Words",
        "system": "freeform",
        "role": "spectator",
    }
    body |= {
        "admin": True,
        "accepted": True,
        "mode": "open",
        "outcome": "dismiss",
        "characters": [1],
        "answers": {},
        "size": 0,
    }
    body |= {"tag": "[roll 1d6]", "nonce": b64encode(NONCE).decode(), "commitment": b64encode(NONCE).decode()}
    body |= {"key": body["nonce"], "subject": body["nonce"], "signature": b64encode(NONCE * 2).decode()}
    body |= {"genuine": True, "signatures": [], "entries": "Rain", "pack": "tarot", "choices": [1]}
    return values, body


def turned_away(response):
    return response.status_code in (401, 403, 404) or (response.location or "").startswith("/login?next=")


def observe(app, table):
    """The roles that each route doesn't turn away. Each attempt starts from the same database."""
    people = onlookers(table, app) | {
        "guest": None,
        "player": table.bo,
        "author": table.ann,
        "gm": table.gale,
    }
    callers = {role: Caller(app, people[role]) for role in ROLES}
    values, body = furnish(table, app, people["admin"])
    finish_work(table.site, table.game)
    size, seen = log_size(table.site, table.game), {}
    special = {
        "/calls/": ("number", values["call"]),
        "/pictures/": ("number", number(values["picture"])),
        "/invites/": ("code", values["invite"]),
        "/sessions/": ("credential", values["sessions"]),
        "/tokens/": ("credential", values["tokens"]),
        "/assets/": ("name", "site.css"),
    }
    query = {"known": 0, "old": 1, "new": 2, "post": values["post"]}
    with (
        closing(sqlite3.connect(table.site.settings.database.database)) as live,
        closing(sqlite3.connect(":memory:")) as saved,
    ):
        live.backup(saved)
        for route in routes(app):
            own = dict(values)
            for part, (name, value) in special.items():
                own |= {name: value} if part in route.rule else {}
            (path,) = route.paths({name: [value] for name, value in own.items()})
            seen[str(route)] = set()
            for role, caller in callers.items():
                version = live.execute("PRAGMA data_version").fetchone()
                response = caller.send(route.method, path, None if route.method == "GET" else body, query)
                assert response.status_code < 500, (route, role)
                if not turned_away(response):
                    seen[str(route)].add(role)
                if live.execute("PRAGMA data_version").fetchone() != version:
                    assert not turned_away(response) or log_size(table.site, table.game) == size, (
                        route,
                        role,
                    )
                    saved.backup(live)
                    fresh = Site(table.site.settings)
                    table.site.states, table.site.texts = fresh.states, fresh.texts
    return seen


def test_each_route_lets_in_exactly_the_roles_that_it_should(app, fursona):
    seen, wanted = observe(app, fursona), expected()
    assert {route: roles for route, roles in seen.items() if roles != wanted.get(route)} == {}
    assert wanted.keys() == seen.keys()
