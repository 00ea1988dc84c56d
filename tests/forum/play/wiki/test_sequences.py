"""Random wiki actions, against a simple model of who sees what."""

import random
import re
from dataclasses import dataclass, field

import pytest

from events.projections.catch_up import start_rebuild
from tests.events.audit.forging import archive_of, verified
from tests.support.logs import finish_work, projected

SEATS = {"gale": 1, "ann": 2, "bo": 3}


@dataclass
class Model:
    title: str
    maker: str
    readers: set = field(default_factory=lambda: set(SEATS))
    editors: set = field(default_factory=lambda: set(SEATS))
    deleted: bool = False
    words: dict = field(default_factory=dict)
    """Each word that the page has now, and who is in on it."""

    def reads(self, name):
        return name == "gale" or (name in self.readers and not self.deleted)

    def seen(self, name):
        return {word for word, knowers in self.words.items() if name in knowers}


def words_in(text):
    return set(re.findall(r"w\d+x", text))


def act(table, chance, pages, told, word):
    """`told` has everyone who was ever in on each word."""
    name = chance.choice(list(SEATS))
    person, kind = (
        getattr(table, name),
        chance.choice(["add", "whisper"] * 3 + ["cut", "hide", "hide", "access", "delete", "restore"]),
    )
    if len(pages) < 2:
        pages[person.api("POST", f"/games/{table.game}/pages", title=f"T{word}")["id"]] = Model(
            f"T{word}", name
        )
        return
    number, page = chance.choice(list(pages.items()))
    path = f"/pages/{number}"
    if not (page.reads(name) and name in page.editors):
        assert person.request("PUT", f"{path}/text", text="No.").status_code == (
            403 if page.reads(name) else 404
        )
        return
    lines = [line for line in person.api("GET", path)["text"].split("\n") if line]
    assert all(len(words_in(line)) == 1 for line in lines)
    at = chance.randrange(len(lines) + 1)
    if kind == "access" and name == "gale":
        page.readers, page.editors = (
            {"gale", *chance.sample(["ann", "bo"], chance.choice([1, 2, 2]))} for _ in range(2)
        )
        person.api(
            "PATCH", path, readers=[SEATS[n] for n in page.readers], editors=[SEATS[n] for n in page.editors]
        )
    elif kind == "delete" and name in ("gale", page.maker):
        person.api(*(("POST", f"{path}/undeletion") if page.deleted else ("DELETE", path)))
        page.deleted = not page.deleted
    elif (
        kind == "restore"
        and (versions := person.api("GET", f"{path}/history")["versions"])
        and name != "gale"
    ):
        text = person.api("POST", f"{path}/history/{chance.choice(versions)['version']}")["text"]
        kept = {each: knowers for each, knowers in page.words.items() if name not in knowers}
        page.words = kept | {each: told[each] for each in words_in(text)}
    else:
        other = chance.choice([each for each in SEATS if page.reads(each)])
        if kind in ("cut", "hide") and at < len(lines):
            (gone,) = words_in(lines.pop(at))
            if page.words.pop(gone) == set(SEATS) and kind == "hide":
                page.words[gone] = told[gone] = {"gale", name}
                lines.insert(at, f"[whisper GM]{gone}[/whisper]")
        else:
            page.words[word] = told[word] = {"gale", name, other} if kind == "whisper" else set(SEATS)
            lines.insert(at, f"[whisper @{other}]{word}[/whisper]" if kind == "whisper" else word)
        person.api("PUT", f"{path}/text", text="\n\n".join(lines))


def check(table, name, pages, told):
    person, readable = getattr(table, name), {n: page for n, page in pages.items() if page.reads(name)}
    assert {
        each["id"] for each in person.api("GET", f"/games/{table.game}/pages")["pages"]
    } == readable.keys()
    for number, page in readable.items():
        shown = person.api("GET", f"/pages/{number}")
        assert words_in(shown["text"]) == words_in(shown["html"]) == page.seen(name)
    archive = archive_of(table.site, table.game, person.account.id)
    verified(archive)
    titles = {page.title[1:] for page in readable.values()}
    allowed = {word for word, knowers in told.items() if name in knowers}
    assert words_in(" ".join(re.findall(r"\b[T]?w\d+x\b", archive.decode()))) <= allowed | titles
    for word in list(told)[-3:]:
        hits = person.api("GET", f"/search?game={table.game}&q={word}")["pages"]
        assert [each["id"] for each in hits] == [
            n for n, page in readable.items() if word in page.seen(name) and not page.deleted
        ]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 12))])
def test_each_member_has_just_what_the_model_gives_them(table, seed):
    chance, pages, told = random.Random(seed), {}, {}
    for step in range(1, 61):
        act(table, chance, pages, told, f"w{step}x")
        for name in SEATS if step % 20 == 0 else ():
            check(table, name, pages, told)
    finish_work(table.site, table.game)
    rows = projected(table.site, table.game)
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert projected(table.site, table.game) == rows
