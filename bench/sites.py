"""The sites that are timed. Each is seeded once, and kept in the work folder for the next run."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Concatenate
from unittest.mock import patch

import sqlalchemy as sa
from msgspec import Struct, json

from bench.adventure import adventure, play_everything, set_out
from bench.peers import Peers
from bench.troupe import Script, Troupe, campaign, chatter, eventful, long_thread, rolling
from events.audit.schedule import EVERY
from events.audit.tables import audits
from events.projections.catch_up import games_behind, work
from events.settings import Settings
from events.site import Site
from events.store.database import insert_new, upsert
from events.store.migrate import migrate
from events.store.tables import games
from forum.app import create_app
from forum.notices.notifications.following import follow_logs
from forum.notices.notifications.tables import cursors
from forum.people.accounts.accounts import account_named, add_account
from forum.people.accounts.tables import accounts
from forum.web.account import Account
from rules.registry import SYSTEMS
from tests.support.people import PASSWORD, Person
from tests.support.servers import environment, serving


class Played(Struct):
    """A game whose GM is member0, and in which member1 plays Mara."""

    game: str
    thread: int
    """The latest."""

    @property
    def address(self) -> str:
        return f"/threads/{self.game}-{self.thread}"


Games = dict[str, Played]
Seed = Callable[Concatenate[Site, Random, ...], Games]
"""Some take a size as well."""


def busy_thread(site: Site, rng: Random) -> Games:
    troupe = Troupe(site, _people(site, 5), "fursona", rng)
    return {"thread": _played(troupe, long_thread, troupe.size() + 2 * 2000)}


def rolling_threads(site: Site, rng: Random) -> Games:
    people = _people(site, 5)
    return {str(n): _played(Troupe(site, people, "fursona", rng), rolling(n), 100) for n in (1, 10)}


def old_game(site: Site, rng: Random, events: int = 1_000_000) -> Games:
    return {"old": _played(Troupe(site, _people(site, 5), "fursona", rng), eventful, events)}


def small_site(site: Site, rng: Random) -> Games:
    return _community(site, rng, members=100, others=3, campaigns={"campaign": 1000})


def large_site(site: Site, rng: Random) -> Games:
    return _community(site, rng, members=5000, others=998, campaigns={"tenth": 10_000, "campaign": 100_000})


def full_site(site: Site, rng: Random, events: int) -> Games:
    """A game of that many events that uses every feature, among other games and members in proportion."""
    with patch.dict(os.environ, ROLLBOOK_RATE_LIMITS="off"):
        app = create_app(site)
    players = [Person(app, f"member{number}", admin=not number) for number in range(5)]
    _other_games(
        site, rng, [each.account for each in players] + _more_people(site, 100 + events // 10), events // 200
    )
    troupe = play_everything(site, players, rng, events)
    return {"adventure": Played(troupe.game, troupe.thread)}


def crowded_site(site: Site, rng: Random, number: int) -> Games:
    """That many young games, of every system. A member is in two of them on average."""
    people, found = _people(site, max(5, number * 5 // 2)), {}
    for name in map(str, range(number)):
        table, system, events = rng.sample(people, 5), rng.choice([*SYSTEMS, "5e"]), rng.randint(40, 160)
        if system == "5e":
            found[name] = _played(set_out(site, table, rng), adventure, events)
        else:
            script = campaign if system == "fursona" else chatter
            found[name] = _played(Troupe(site, table, system, rng), script, events)
    return found


@dataclass
class Workshop:
    folder: Path
    """What is in it is kept between runs."""
    scratch: Path
    peers: Peers
    scale: float = 1
    """Multiplies the sizes of the parts that have one."""

    def kept(self, seed: Seed, *sizes: int) -> tuple[dict[str, str], Games]:
        """The environment of the site itself, and its games."""
        data = self.folder / "-".join([seed.__name__, *map(str, sizes)])
        index = data / "games.json"
        if not index.exists():
            shutil.rmtree(data, ignore_errors=True)
        with opened(environment(data)) as site:
            if not index.exists():
                index.write_bytes(json.encode(seed(site, Random(), *sizes)))
            settle(site)
        shutil.rmtree(data / "queue", ignore_errors=True)
        return environment(data), json.decode(index.read_bytes(), type=Games)

    @contextmanager
    def serving(self, env: dict[str, str]) -> Iterator[Any]:
        with (self.folder / "server.log").open("a") as log, serving(env, stdout=log, stderr=log) as server:
            yield server
            # A worker that is killed would count as running for a while, and commands would wait for it.
            server.terminate()
            server.wait()

    def copy(self, seed: Seed, *sizes: int) -> tuple[dict[str, str], Games]:
        env, games = self.kept(seed, *sizes)
        data = shutil.copytree(env["ROLLBOOK_DATA"], self.scratch / secrets.token_hex(4))
        os.sync()
        return environment(data), games


def add_campaign(site: Site, events: int) -> Played:
    people = [account_named(site, f"member{number}") for number in range(5)]
    played = _played(Troupe(site, [*filter(None, people)], "fursona", Random()), eventful, events)
    settle(site)
    return played


def short_games(site: Site, number: int) -> list[str]:
    people = _people(site, 5)
    return [_played(Troupe(site, people, "fursona", Random()), campaign, 100).game for _ in range(number)]


@contextmanager
def opened(env: dict[str, str]) -> Iterator[Site]:
    with closing(Site(Settings.read(env))) as site:
        migrate(site.database)
        yield site


def settle(site: Site) -> None:
    """Leaves a worker as little to do as if it had kept up over the years that these games took to play.

    Only the latest events notify anyone, and each game's daily audit is a day away.
    """
    with site.database.write() as con:
        behind = games_behind(con)
        for game, size in con.execute(sa.select(games.c.id, games.c.size)).all():
            insert_new(con, cursors, {"game": game, "size": max(0, size - 500)})
            audit = {"game": game, "due": int(time.time()) + EVERY, "requested": False, "claimed": 0}
            upsert(con, audits, [dict.fromkeys(audits.c.keys()) | audit])
    for game in behind:
        while work(site, game):
            pass
    follow_logs(site)


def _community(site: Site, rng: Random, members: int, others: int, campaigns: dict[str, int]) -> Games:
    people = _people(site, members)
    _other_games(site, rng, people, others)
    found = {}
    for name, events in campaigns.items():
        troupe = Troupe(site, people[:5], "fursona", rng)
        for size in range(2000, events // 2, 2000):
            troupe.play(campaign, size)
            troupe.open_thread()
        found[name] = _played(troupe, campaign, events)
    return found


def _other_games(site: Site, rng: Random, people: list[Account], others: int) -> None:
    for number in range(others):
        # member1 is in twenty of them, and one in five is public.
        table = [*rng.sample(people[2:], 4), people[1]] if number < 20 else rng.sample(people[2:], 5)
        troupe = Troupe(site, table, rng.choice([name for name in SYSTEMS if name != "fursona"]), rng)
        troupe.play(chatter, rng.randint(10, 60))
        if number % 5 == 0:
            troupe.publish()


def _played(troupe: Troupe, script: Script, events: int) -> Played:
    troupe.play(script, events)
    return Played(troupe.game, troupe.thread)


def _people(site: Site, number: int) -> list[Account]:
    """The first is the admin."""
    return [add_account(site, "member0", PASSWORD, admin=True), *_more_people(site, number)]


def _more_people(site: Site, total: int) -> list[Account]:
    """They share the hash of an earlier member's password, which is slow to make by design."""
    with site.database.write() as con:
        rows = con.execute(sa.select(accounts)).all()
        more = [Account(secrets.token_hex(10), f"member{n}", False) for n in range(len(rows), total)]
        con.execute(
            accounts.insert(), [rows[0]._asdict() | each._asdict() | {"folded": each.name} for each in more]
        )
    return more
