"""Whatever is done in a game, each reader's page is the one that a process with empty caches would draw."""

import re
import sys
from contextlib import contextmanager
from random import Random

import pytest

from events.store.memory import FifoMemory, Memory
from events.writing.takedowns import PostEraser
from events.writing.writer import Actor
from tests.support.campaigns import cast
from tests.support.cast import add_character, characters, upload
from tests.support.exports import chat, imported
from tests.support.fights import begin_fight, fifth_edition
from tests.support.logs import number
from tests.support.signers import Signer

PROSE = "The ferry is *late* again, and 100% of the lamps along the quay have gone out. " * 2
_TOKENS = re.compile(r'name="(key" value="[\w-]{16}|csrf_token" value="[^"]+)"')


class Play:
    """Each method is something that can happen. Many are refused now and then, which changes nothing."""

    def __init__(self, table, rng):
        self.table, self.rng, self.gale = table, rng, table.gale
        self.home, self.threads = f"/games/{table.game}", [table.thread]
        self.posts, self.rolls, self.hidden, self.signers, self.pages = [], [], [], [], []

    def _anyone(self):
        return self.rng.choice([self.gale, self.table.ann, self.table.bo])

    def _write(self, who, text, **more):
        answer = who.request("POST", f"/threads/{self.threads[-1]}/posts", text=text, **more)
        if answer.status_code == 201:
            self.posts.append((who, answer.json["id"]))
            self.rolls += [roll["number"] for roll in answer.json["rolls"]]

    def _act(self, tag):
        self.gale.request("POST", f"{self.home}/actions", tag=tag)

    def _recent(self):
        return self.rng.choice(self.posts[-4:])

    def _character(self):
        return self.rng.choice(self.gale.api("GET", f"{self.home}/characters")["characters"])

    def speak(self):
        for who, character in ((self.table.ann, 1), (self.table.bo, 2)):
            self._write(who, f"{PROSE}“Hush.” [roll 2d6: a label] {PROSE}", character=character)

    def take_an_offer(self):
        for who in (self.gale, self.table.ann, self.table.bo):
            offers = who.request("GET", f"{self.home}/actions").json.get("offers", [])
            ready = [each for each in offers if not each["blank"] and not each["tag"].startswith("[retire")]
            if ready := [each for each in ready if each["owed"]] or [e for e in ready if not e["button"]]:
                self._write(who, self.rng.choice(ready)["tag"])

    def whisper(self):
        self._write(self._anyone(), f"Aloud. [whisper Mara]{PROSE} [roll 1d8: softly][/whisper]")

    def roll_in_secret(self):
        self._write(self._anyone(), "[secret roll 3d6: unseen]")
        self.hidden += self.rolls[-1:]

    def reveal(self):
        self._act(f"[reveal #{self.hidden.pop() if self.hidden else 1}]")

    def void(self):
        self._act(f"[void #{self.rng.choice(self.rolls[-3:])}: no]")

    def correct(self):
        self._act(f"[correct #{self.rng.choice(self.rolls[-3:])} +1: yes]")

    def edit(self):
        who, post = self._recent()
        text = self.rng.choice([f"[whisper GM]{PROSE} [roll 2d6: a label][/whisper]", "Other words."])
        who.request("PATCH", f"/posts/{post}", text=text)

    def delete(self):
        self.gale.request("DELETE", f"/posts/{self._recent()[1]}")

    def erase(self):
        self.posts.remove(chosen := self._recent())
        actor = Actor(self.table.site, self.table.game, self.gale.account.id)
        actor.write("", PostEraser(actor.site, actor.game, number(chosen[1])).erase)

    def react(self):
        self._anyone().request("PUT", f"/posts/{self._recent()[1]}/reactions/love")

    def rename(self):
        self._act(f'[rename "{self._character()["name"]}": Name {self.rng.choice("ABCDEFGH")}x]')

    def show_a_sheet(self):
        self._act(f'[{self.rng.choice(["show", "hide"])} "{self._character()["name"]}"]')

    def bring_on_an_npc(self):
        npc = add_character(self.table, self.gale, f"Stranger {len(characters(self.table))}x")
        self._write(self.gale, "[whisper Mara][roll 1d6][/whisper]", character=npc)
        self._write(self.gale, "“Fares, please.”", npc=f"Clerk {len(self.posts)}x")

    def dress(self):
        self.gale.request("PUT", f"/characters/{self.table.game}-1/colour", colour="teal")
        upload(self.table, self.gale, portrait_of=2)

    def show_a_picture(self):
        self._write(self.gale, upload(self.table, self.gale)["markdown"])

    def link_and_mention(self):
        self._write(self._anyone(), f"See [[Inn {len(self.pages)}]], @bo and @Mara.")

    def write_a_page(self):
        title, readers = f"Inn {len(self.pages)}", self.rng.choice([[2], [2, 3]])
        self.pages.append(
            self.gale.api("POST", f"{self.home}/pages", title=title, text="Hi", readers=readers)
        )

    def change_a_role(self):
        role = self.rng.choice(["gm", "player", "player", "spectator"])
        self.gale.request("PATCH", f"{self.home}/members/3", role=role)

    def sign(self):
        self.signers.append(Signer(self.table.ann, self.table.game).added())
        self._write(self.table.ann, "On my word.")
        self.signers[-1].sign_all()

    def disown_a_key(self):
        if self.signers:
            self.signers[0].judge(self.signers[-1], False)

    def import_posts(self):
        imported(
            self.table, chat(("Old hand", f"Long ago, {len(self.posts)}")), thread=number(self.threads[0])
        )

    def go_public(self):
        self.gale.request("PATCH", self.home, public=True, earlier_public=self.rng.random() < 0.5)

    def narrow_the_thread(self):
        change = self.rng.choice([{"readers": [2, 3], "private": True}, {"private": False}])
        self.gale.request("PATCH", f"/threads/{self.threads[-1]}", **change)

    def lay_out_the_table(self):
        self._write(
            self.gale, self.rng.choice(["[map Cellar 6x6]", "[poll Which? This, That] [clock Doom 4]"])
        )


DOINGS = [name for name in vars(Play) if not name.startswith("_")]


@contextmanager
def caches_emptied(site):
    """They are filled again afterwards as they were, so that what is stale in them stays to be found."""
    modules = [module for name, module in sys.modules.items() if name.startswith(("forum.", "events."))]
    caches = [
        each
        for holder in (*modules, site)
        for each in vars(holder).values()
        if isinstance(each, Memory | FifoMemory)
    ]
    held = [dict(vars(cache)) for cache in caches]
    for cache in caches:
        cache.__init__(cache._size, cache._weigh)
    yield
    for cache, contents in zip(caches, held, strict=True):
        vars(cache).update(contents)


def compare_pages(table, browsers, path):
    def pages():
        return (_TOKENS.sub("", browser.get(path).text) for browser in browsers)

    for browser in browsers:
        browser.get(path)  # Marks it as read.
    fresh = pages()
    for remembered in list(pages()):
        with caches_emptied(table.site):
            assert remembered == next(fresh)


def play_and_compare(app, table, seed, rounds):
    rng = Random(seed)
    play, browsers = (
        Play(table, rng),
        [table.gale.browser, table.ann.browser, table.bo.browser, app.test_client()],
    )
    play.speak()
    play.speak()
    for _ in range(rounds):
        for doing in rng.sample(DOINGS, len(DOINGS)):
            getattr(play, doing)()
            show = rng.choice(["all"] * 8 + ["story", "ooc"])
            compare_pages(table, rng.sample(browsers, 4), f"/threads/{table.thread}?page=last&show={show}")


LONG = [pytest.param(seed, 3, marks=pytest.mark.long) for seed in range(2, 6)]


@pytest.mark.parametrize(("seed", "rounds"), [(0, 1), *LONG])
def test_no_page_of_a_story_is_stale_or_anothers(app, fursona, seed, rounds):
    cast(fursona, Random(seed))
    play_and_compare(app, fursona, seed, rounds)


@pytest.mark.parametrize(("seed", "rounds"), [(1, 1), *LONG])
def test_no_page_of_a_fight_is_stale_or_anothers(app, seed, rounds):
    begin_fight(table := fifth_edition(app))
    table.gale.api("POST", f"/games/{table.game}/actions", tag="[rename Vex: Mara]")
    play_and_compare(app, table, seed, rounds)


def test_a_post_that_is_drawn_follows_each_change_to_it(app, fursona):
    """In an order in which every change has something on the page to alter."""
    cast(fursona, rng := Random(0))
    play, path = Play(fursona, rng), f"/threads/{fursona.thread}"
    browsers = [fursona.ann.browser, fursona.bo.browser, fursona.gale.browser]
    before, doings = [], "speak void roll_in_secret reveal link_and_mention write_a_page sign dress delete"
    for doing in doings.split():
        getattr(play, doing)()
        compare_pages(fursona, browsers, path)
        assert before != (before := re.findall("<article.*</article>", fursona.ann.page(path), re.DOTALL)), (
            doing
        )
        for post in fursona.ann.api("GET", f"{path}/posts")["posts"]:
            assert post["html"] in before[0]


@pytest.mark.parametrize("words", ["Plainly.", "Look, @bo.", "At the [[Inn]]."])
def test_a_post_that_is_drawn_shows_its_roll_once_that_is_revealed(fursona, words):
    path = f"/threads/{fursona.thread}"
    fursona.ann.post(fursona.thread, f"{words} [secret roll 3d6: eavesdropping]")
    assert 'class="die' not in fursona.bo.page(path)
    fursona.gale.api("POST", f"/games/{fursona.game}/actions", tag="[reveal #1]")
    assert 'class="die' in fursona.bo.page(path)
    compare_pages(fursona, [fursona.bo.browser], path)


def test_nobody_is_offered_to_report_a_post_that_they_imported(fursona):
    imported(fursona, chat(("Old hand", "Long ago")), thread=number(fursona.thread))
    pages = [each.page(f"/threads/{fursona.thread}") for each in (fursona.ann, fursona.gale)]
    assert ['/report">' in page for page in pages] == [True, False]
