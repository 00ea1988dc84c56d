"""No page or API call asks the database more often because there is more to show."""

import re

import sqlalchemy as sa

from events.store.memory import Memory
from forum.notices.notifications.following import follow_logs
from tests.forum.notices.notifications.doing import call
from tests.support.cast import add_character, upload
from tests.support.exports import chat, imported
from tests.support.logs import finish_work
from tests.support.maps import prepare_map
from tests.support.people import Person
from tests.support.routes import Caller, routes
from tests.support.signers import Signer

# These stream a whole game or thread, and ask once for each batch of it.
STREAMED = re.compile(r"/export|\.csv$|/whole$")
# Each version of a page names the one before, so a screenful of them is fetched one by one.
CHAINED = re.compile(r"<ref:wiki_page>/history$")
# A link with a code in it, an asset and the manual list nothing.
UNLISTING = re.compile(r":(code|version|page)>")


def grow(table, app, names, page):
    """More of everything that a page lists."""
    gale, ann, game = table.gale, table.ann, table.game
    for name in names:
        player, applicant = Person(app, f"p{name}"), Person(app, f"a{name}")
        player.api("POST", f"/invites/{gale.api('POST', f'/games/{game}/invites')['code']}")
        applicant.api("PUT", f"/directory/{game}/application", text="May I?")
        character = add_character(table, player, name)
        call(table, [1, character], "[roll 2d6]")
        gale.post(table.thread, f"@ann [conflict Dodge + Physical: Mara vs {name}] [award Mara 1 token]")
        gale.post(gale.api("POST", f"/games/{game}/threads", title=name)["id"], "A new scene.")
        post = player.post(table.thread, f"[roll 3d6: {name}] [whisper ann]A word.[/whisper]")["id"]
        ann.api("POST", f"/posts/{post}/reports", text="Rude.")
        furnish(table, player, name, page)
        ann.api("POST", "/games", name=name, system="freeform")
        other = gale.api("POST", "/games", name=name, system="freeform")["id"]
        gale.api("PATCH", f"/games/{other}", recruiting=True)
    finish_work(table.site, game)
    follow_logs(table.site)


def furnish(table, player, name, page):
    """One more of each thing that a table has, and of what its members add to it."""
    gale, game = table.gale, f"/games/{table.game}"
    gale.api("POST", f"{game}/decks", name=f"{name} cards", cards="Crow\nStorm")
    gale.api("POST", f"{game}/tables", name=f"{name} news", entries="Sun\nRain")
    gale.api("POST", f"{game}/pages", title=f"{name} Hall", text="Near [[Varn]].")
    player.api("PUT", f"/pages/{page}/text", text=f"Near [[{name} Hall]].")
    tags = f'[clock "{name} wakes" 4] [give {name} "{name} ring"] [move {name} {name[0]}2]'
    post = gale.post(table.thread, f'{tags} [deal 1 from "{name} cards" to {name}] [[Varn]]')["id"]
    player.post(table.thread, f"[poll Does {name} lead? Yes, No]")
    player.api("PUT", f"/posts/{post}/reactions/love")
    imported(table, chat((name, "A word.")), thread=0)
    Signer(player, table.game).added().sign_all()


def query_counts(table, reads, callers, values):
    """Of each route's second request, since the first may fetch names or mark posts as read."""
    # A search asks each game's index in turn, so it is held to one game.
    query = {"q": "word", "game": table.game, "known": 0, "old": 1, "new": 2}
    counts, asked = {}, []
    sa.event.listen(table.site.database.engine, "before_cursor_execute", note := lambda *_: asked.append(1))
    for route in reads:
        (path,) = route.paths({name: [value] for name, value in values.items()})
        for role, caller in callers.items():
            if caller.send("GET", path, query=query).status_code == 200:
                asked.clear()
                caller.send("GET", path, query=query)
                counts[f"{route} as {role}"] = len(asked)
    sa.event.remove(table.site.database.engine, "before_cursor_execute", note)
    return counts


def test_no_route_makes_more_queries_as_the_site_grows(app, fursona, monkeypatch):
    monkeypatch.setattr(Memory, "recall", lambda _, key, make: make())  # No page is remembered.
    admin = Person(app, "admin", admin=True)
    add_character(fursona, fursona.ann, "Mara")
    fursona.gale.api("PATCH", f"/games/{fursona.game}", recruiting=True)
    page = fursona.gale.api("POST", f"/games/{fursona.game}/pages", title="Varn", text="Salt.")
    weather = fursona.gale.api("POST", f"/games/{fursona.game}/tables", name="Weather", entries="Sun")
    post = fursona.ann.post(fursona.thread, "A word. [roll 2d6]")["id"]
    values = {"game": fursona.game, "thread": fursona.thread, "post": post, "character": f"{fursona.game}-1"}
    values |= {"picture": upload(fursona, fursona.ann)["id"], "name": "character"}
    values |= {"conflict": 1, "number": 1, "member": 2, "report": 1, "account": fursona.ann.account.id}
    values |= {"wiki_page": page["id"], "revision": page["text_version"], "table": weather["id"]}
    callers = {
        "gm": Caller(app, fursona.gale),
        "player": Caller(app, fursona.ann),
        "admin": Caller(app, admin),
    }
    reads = [route for route in routes(app) if route.method == "GET"]
    reads = [
        route
        for route in reads
        if not any(each.search(route.rule) for each in (STREAMED, CHAINED, UNLISTING))
    ]
    thread = [route for route in reads if str(route) == "GET /threads/THREAD"]
    assert query_counts(fursona, thread, callers, values)["GET /threads/THREAD as player"] <= 7
    fursona.gale.post(fursona.thread, prepare_map(fursona))
    values["post"] = fursona.ann.post(fursona.thread, "A word. [roll 2d6]")["id"]
    Signer(fursona.gale, fursona.game).added()
    grow(fursona, app, ["Bram"], page["id"])
    few = query_counts(fursona, reads, callers, values)
    grow(fursona, app, ["Cleo", "Dov", "Esme", "Finn"], page["id"])
    many = query_counts(fursona, reads, callers, values)
    assert {route: (count, many[route]) for route, count in few.items() if many[route] > count} == {}
    assert len(few) > 150
    assert many["GET /threads/THREAD as player"] <= 9
