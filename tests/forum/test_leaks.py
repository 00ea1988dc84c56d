"""Plants every kind of secret, then reads every route, email and webhook as each kind of outsider."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from tests.forum.notices.notifications.doing import call, mail_settings, subscribe, work
from tests.forum.notices.notifications.mocks import mail_server, webhook_host
from tests.support.cast import add_character
from tests.support.logs import log_size, number
from tests.support.maps import prepare_map
from tests.support.routes import Caller, onlookers, routes


@pytest.fixture
def post_office():
    with mail_server() as box, webhook_host() as channel:
        yield box, channel


@pytest.fixture
def env(env, post_office):
    box, channel = post_office
    return env | mail_settings(box) | {"ROLLBOOK_WEBHOOK_HOSTS": channel.origin}


def plant_cards_and_tables(table):
    gale, ann, thread, game = table.gale, table.ann, table.thread, table.game
    gale.api("POST", f"/games/{game}/decks", name="Zzdeck", cards="Zzomen: Zzmeaning", secret=True)
    gale.api("POST", f"/games/{game}/tables", name="Zztable", entries="Zzentry", secret=True)
    gale.api("POST", f"/games/{game}/decks", name="Fate", pack="major arcana")
    return [
        gale.post(thread, "[draw from Zzdeck] [table Zztable: Zzlookup]"),
        ann.post(thread, "[draw 22 from Fate to hand]"),
        ann.post(thread, "[discard The Hierophant: Zzreason]"),
    ]


def plant_items(table):
    return [
        table.gale.post(table.thread, "[give Grub Zzidol: Zzcursed] [give Mara 5 gold]"),
        table.ann.post(table.thread, "[whisper GM][item add Zzring: Zzstolen] [give Grub 2 gold][/whisper]"),
    ]


def plant_polls(table):
    gale, ann, thread = table.gale, table.ann, table.thread
    return [
        gale.post(thread, "[secret poll Who? Aldo, Brin] [whisper ann][poll Zzpoll? Zzchoice, No][/whisper]"),
        ann.post(thread, "[vote Brin: Zzballot]"),
    ]


def plant_pages(table):
    """A page for GMs, and one whose secret was open at first. Gives their ids, and their versions'."""
    gale, pages = table.gale, f"/games/{table.game}/pages"
    hidden = gale.api("POST", pages, title="Zzlair", text="haystack Zzhoard [[Inn]]", readers=[])
    inn = gale.api("POST", pages, title="Inn", text="Warm. haystack Zzcook")
    moved = gale.api("PUT", f"/pages/{inn['id']}/text", text="Warm. [whisper ann]haystack Zzcook[/whisper]")
    return {
        "wiki_page": [hidden["id"], inn["id"]],
        "revision": [each["text_version"] for each in (inn, moved)],
    }


def plant(table):
    """Gives the secrets, and the ids worth asking for. Every secret passage also says “haystack”."""
    gale, ann, thread, game = table.gale, table.ann, table.thread, table.game
    add_character(table, ann, "Mara", **{"ability-physical": "3"})
    add_character(table, table.bo, "Tobin")
    hidden = {"about-species": "Zzspecies", "backstory-1-name": "Zzbackstory", "backstory-1-value": "2"}
    add_character(table, gale, "Grub", **hidden, **{"skill-athletics": "37"})
    add_character(table, gale, "Zzvampire")
    Image.effect_noise((8, 8), 90).save(upload := BytesIO(), "PNG")
    headers = {"Authorization": f"Bearer {ann.token}"}
    picture = (
        ann.app.test_client().post(f"/api/games/{game}/images", data=upload.getvalue(), headers=headers).json
    )
    webp = ann.browser.get(picture["url"]).data
    private = gale.api("POST", f"/games/{game}/threads", title="Zzcellar", readers=[2])["id"]
    notes = gale.api("POST", f"/games/{game}/threads", title="Zznotes", readers=[])["id"]
    add_character(table, gale, "Zzlurker")
    prepare_map(table, "Zzunlaid")
    laying = prepare_map(table, columns=40, rows=38)
    lurking = "[move Zzlurker AM37: Zzambush] [fog clear A1-C3] [move Grub C3] [move Grub AN38]"
    posts = [
        gale.post(thread, "Dusk, at the haystack. [session start] [spend Zzbackstory special as Grub]"),
        gale.post(thread, "[roll Athletics + Physical as Grub]"),
        ann.post(
            thread,
            f"Hi @bo. [whisper GM]@bo haystack Zzwhisper {picture['markdown']} "
            "[roll 1d777771: Zzlabel][/whisper]",
        ),
        ann.post(thread, "[secret roll 7d777772: Zzsecret]"),
        gale.post(thread, "[blind roll 9d1000000*1000: Zzblind] [secret clock Zzdoom 4] [tick Zzdoom]"),
        gale.post(thread, "[conflict Dodge + Physical: Mara vs Tobin]"),
        ann.post(thread, "[order attack: Zzorder] [attack: Zzsealed]"),
        ann.post(private, "@bo haystack Zzprivate [roll 1d777773: Zzinside]"),
        gale.post(private, "[conflict Dodge + Physical: Mara vs Grub: Zzduel]"),
        gale.post(notes, "haystack Zzplan [clock Zzclock 6]"),
        gale.post(notes, "[mob Zzvampire 2: Zzminion]"),
        gale.post(private, "[roll Athletics + Physical as Zzvampire]"),
        *plant_cards_and_tables(table),
        gale.post(thread, f"{laying} {lurking}"),
        gale.post(notes, "[map Zzvault 9x9]"),
        *plant_polls(table),
        *plant_items(table),
        ann.post(thread, "[whisper GM]haystack Zzfirst[/whisper]"),
        ann.post(thread, "@bo haystack Zzdeleted [roll 1d4]"),
    ]
    ann.api("PATCH", f"/posts/{posts[-2]['id']}", text="Thought better of it.")
    ann.api("DELETE", f"/posts/{posts[-1]['id']}")
    ann.api("PUT", f"/threads/{thread}/draft", text="haystack Zzdraft")
    called = call(table, [1], thread=private, note="Zzcall")
    words = "species backstory cellar notes whisper label secret blind order sealed "
    words += "private inside duel plan first deleted draft call vampire minion clock doom "
    words += "deck omen meaning table entry lookup reason lurker ambush vault unlaid"
    words += " lair hoard cook poll choice ballot idol cursed ring stolen"
    secrets = [f"Zz{word}" for word in words.split()] + ["d777771", "d777772", "d777773", "Athletics 37"]
    secrets += ["The Hierophant", "The Hanged Man", "[vote Brin:", ", in secret, on "]
    secrets += [str(posts[4]["rolls"][0]["value"]), webp.decode("latin-1"), b64encode(webp).decode()]
    whole_map = gale.browser.get(f"/threads/{thread}/map/picture").data
    secrets += [
        " AM37",
        " AN38",
        'data-at="38,36"',
        whole_map[20:].decode("latin-1"),
        b64encode(whole_map).decode()[28:],
    ]
    ids = {
        "thread": [thread, private, notes],
        "post": [post["id"] for post in posts],
        "picture": [picture["id"]],
    }
    ids |= {"character": [f"{game}-{n}" for n in range(1, 6)], "conflict": [1, 2], "member": [1, 2]}
    ids["table"] = [each["id"] for each in gale.api("GET", f"/games/{game}/tables")["tables"]]
    ids |= plant_pages(table)
    ids |= {"game": [game], "ref": [f"{game}-{n}" for n in range(1, log_size(table.site, game))]}
    return secrets, ids | {
        "number": [*range(1, 10), called],
        "name": ["character", "npc", "rules"],
        "code": ["x"],
        "path": ["x"],
    }


def read_everything(app, caller, ids):
    """Each answer, by what was asked. Writes come last, and are those that a reply box or a builder makes."""
    answers = {}
    about_posts = [{"quote": number(post), "post": post} for post in ids["post"]]
    for route in sorted(routes(app), key=lambda route: route.method != "GET"):
        queries = [{}, {"q": "haystack", "game": ids["game"][0], "known": 0, "sign": "any", "show": "story"}]
        looks_back = any(word in route.endpoint for word in ("as_of", "decks", "items", "tables", "polls"))
        queries += about_posts if looks_back or route.endpoint == "threads.show" else []
        for path in route.paths(ids):
            if route.method == "GET":
                for query in queries:
                    answers[f"GET {path} {query}"] = caller.send("GET", path, query=query)
            elif route.method == "POST" and any(value in path for value in ids["game"]):
                for text in (
                    "[spend Zzback power as Grub]",
                    "[attack #2]",
                    "[whisper Zz]x[/whisper]",
                    "[target Zzvam]",
                ):
                    body = {"text": text, "tag": text, "preview": "", "check": True, "answers": {}}
                    answers[f"POST {path} {text}"] = caller.send("POST", path, body)
    assert [asked for asked, answer in answers.items() if answer.status_code >= 500] == []
    return {asked: f"{answer.headers}{answer.data.decode('latin-1')}" for asked, answer in answers.items()}


def leaks(secrets, answers):
    """Each secret that shows, with the first place that it does."""
    places = {secret[:20]: [asked for asked, text in answers.items() if secret in text] for secret in secrets}
    return {secret: found[0] for secret, found in places.items() if found}


@pytest.mark.parametrize(
    ("public", "roles"),
    [(False, ["player", "removed", "admin"]), (True, ["spectator", "stranger", "guest"])],
    ids=["private game", "public game"],
)
def test_no_secret_reaches_an_outsider(app, fursona, post_office, public, roles):
    (box, channel), people = post_office, onlookers(fursona, app) | {"player": fursona.bo, "guest": None}
    fursona.gale.api("PATCH", f"/games/{fursona.game}", public=public, recruiting=True)
    fursona.gale.api("PUT", f"/games/{fursona.game}/webhook", url=f"{channel.origin}/hook")
    for person in filter(None, map(people.get, roles)):
        subscribe(person, box)
        person.api("PATCH", "/notifications/settings", email="at_once", every_post=True)
    secrets, ids = plant(fursona)
    for _ in range(3):
        work(fursona.site)
    sent = {"mail": " ".join(f"{m.items()}{m.text}" for m in box.take()), "webhook": str(channel.messages)}
    assert all("Dusk" in text for text in sent.values())
    assert leaks(secrets, sent) == {}
    for role in roles:
        answers = read_everything(app, Caller(app, people[role]), ids)
        assert leaks(secrets, answers) == {}, role
        assert any("Dusk" in text for text in answers.values()) == (public or role == "player")


def test_the_crawl_finds_every_secret_for_those_who_may_see_it(app, fursona):
    secrets, ids = plant(fursona)
    draft = Caller(app, fursona.ann).send("GET", f"/threads/{fursona.thread}").text
    found = leaks(secrets, read_everything(app, Caller(app, fursona.gale), ids))
    assert {secret[:20] for secret in secrets} - found.keys() == {"Zzdraft"}
    assert "Zzdraft" in draft
