"""Plays games through the product's own writing functions, with many posts to a transaction."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from bench.prose import long_post, sentence, short_post
from events.game.reader import Reader
from events.site import Site
from events.view import GameView, open_view
from events.writing.actions import save_form, take_action
from events.writing.drafts import Voice, prepare_post, read_text
from events.writing.games import open_game, set_options
from events.writing.members import seat
from events.writing.posts import log_post
from events.writing.threads import open_thread
from events.writing.writer import Actor, Writer
from forum.hosting.demo.scripts.fursona import MARA, SKERRY, TOBIN
from forum.web.account import Account
from rules.refusal import Refused
from rules.table.turns.wait import next_card

GM = 1
CAST = ("Mara", "Tobin", "Isolde", "Pike")
"""Character n is played by member n + 1."""
POOLS = ("Athletics + Physical", "Observe + Mental", "Persuade + Social vs 2", "Stealth + Physical -1")
POSTS_AT_ONCE = 50


class Turn(NamedTuple):
    member: int
    speaker: int
    text: str
    names: bool = False
    """It names something new, which later tags can find only once it is committed."""


Script = Callable[[Callable[[], GameView], Random], Iterator[Turn]]
"""Is given a way to look at the game as it stands."""


class Troupe:
    """A GM and four players, in a game with one thread. In FURSONA each has a character."""

    _writer: Writer

    def __init__(
        self, site: Site, people: Sequence[Account], system: str, rng: Random, preset: str = ""
    ) -> None:
        self.site, self.people, self.rng = site, people, rng
        self._begun: dict[Script, Iterator[Turn]] = {}
        self.game = open_game(
            site, people[0].id, people[0].name, sentence(rng, 3).title(), system, preset=preset
        )

        def gather(writer: Writer) -> None:
            for player in people[1:]:
                seat(writer, player.id, player.name, "player")

        self.actor(GM).write("", gather)
        if system == "fursona":
            self._cast()
        self.open_thread()

    def actor(self, member: int) -> Actor:
        return Actor(self.site, self.game, self.people[member - 1].id)

    def open_thread(self) -> None:
        self.thread = open_thread(self.actor(GM), sentence(self.rng, 4).capitalize())

    def publish(self) -> None:
        set_options(self.actor(GM), public=True, earlier_public=True, recruiting=True)

    def play(self, script: Script, events: int) -> None:
        """Until the log has `events` events. A script goes on from where it was left."""
        turns = self._begun.setdefault(script, script(lambda: self._writer, self.rng))

        def some_posts(writer: Writer) -> None:
            self._writer = writer
            for _ in range(POSTS_AT_ONCE):
                if writer.position < events:
                    self._post(writer, turn := next(turns))
                    if turn.names:
                        return

        while self.size() < events:
            self.actor(GM).write("", some_posts)

    def size(self) -> int:
        with open_view(self.site, self.game, self.people[0].id) as view:
            return view.state.size

    def _post(self, writer: Writer, turn: Turn) -> None:
        writer.reader = Reader(writer.state, turn.member)
        draft = read_text(writer.system.key, turn.text)
        try:
            prepared = prepare_post(writer, self.thread, draft, Voice(turn.speaker))
        except Refused:
            return  # A script doesn't know what is left to spend.
        log_post(writer, turn.text, prepared)

    def _cast(self) -> None:
        sheets = [(n + 2, "character", (MARA, TOBIN)[n % 2] | {"name": name}) for n, name in enumerate(CAST)]
        for member, form, sheet in [*sheets, (GM, "npc", SKERRY)]:
            save_form(self.actor(member), form, 0, {field: str(answer) for field, answer in sheet.items()})
        for tag in [*(f"[approve {name}]" for name in CAST), "[session start]"]:
            take_action(self.actor(GM), tag)


def long_thread(_: Callable[[], GameView], rng: Random) -> Iterator[Turn]:
    """Each post has 150 words and a roll, and one in five a whisper to Mara as well."""
    for number in count():
        speaker = number % 4 + 1
        whisper = f"\n\n[whisper Mara]{short_post(rng)}[/whisper]" if number % 10 in (1, 7) else ""
        roll = f"[roll {rng.choice(POOLS)}: {sentence(rng, 3)}]"
        yield Turn(speaker + 1, speaker, f"{long_post(rng)}\n\n{roll}{whisper}")


def rolling(rolls: int) -> Script:
    """Each post has that many rolls."""

    def script(_: Callable[[], GameView], rng: Random) -> Iterator[Turn]:
        while True:
            tags = " ".join(f"[roll {rng.choice(POOLS)}: {sentence(rng, 3)}]" for _ in range(rolls))
            yield Turn(2, 1, f"{short_post(rng)} {tags}")

    return script


def chatter(_: Callable[[], GameView], rng: Random) -> Iterator[Turn]:
    """Suits any system."""
    while True:
        tag = rng.choice(["", "", "[roll sum 2d6]", "[secret roll sum 1d20]"])
        yield Turn(rng.randint(1, 5), 0, f"{short_post(rng)} {tag}")


def campaign(look: Callable[[], GameView], rng: Random) -> Iterator[Turn]:
    """Sessions of FURSONA: checks, secrets, tokens spent, and a conflict fought to its end."""
    while True:
        for _ in range(40):
            speaker, roll = rng.randint(1, 4), f"roll {rng.choice(POOLS)}: {sentence(rng, 2)}"
            tags = [f"[{roll}]", f"[secret {roll}]", f"[whisper Mara]{short_post(rng)}[/whisper]", ""]
            token = ("Wrote the Rulebook", "Old Flame")[speaker % 2]
            tag = rng.choices([*tags, f"[{roll}] [spend {token} power]"], [12, 1, 1, 4, 2])[0]
            yield Turn(speaker + 1, speaker, f"{short_post(rng)} {tag}")
        one, other = rng.sample(CAST, 2)
        yield Turn(GM, 0, f"{short_post(rng)} [conflict Athletics + Physical: {one} vs {other}]")
        while turn := _owed(look(), rng):
            yield turn
        yield Turn(GM, 0, f"[end #{next_card(look().state.table) - 1}: {sentence(rng, 4)}] [session end]")
        yield Turn(GM, 0, f"{short_post(rng)} [session start]")


def eventful(look: Callable[[], GameView], rng: Random) -> Iterator[Turn]:
    """A campaign in which tokens move over ten maps, and the GM rules on a roll every 25 posts."""
    for number, turn in enumerate(campaign(look, rng)):
        yield turn
        if number % 200 == 0:
            name = f"Room {chr(ord('A') + number // 200 % 10)}"
            yield Turn(GM, 0, f"[map {name} 20x15]" if number < 2000 else f"[map {name}]")
        if number % 4 == 0:
            speaker = rng.randint(1, 4)
            yield Turn(speaker + 1, speaker, f"{short_post(rng)} {any_move(rng)}")
        if number % 25 == 24:
            yield Turn(GM, 0, "[secret roll sum 1d20]")
            last = look().state.game.rolls
            yield Turn(GM, 0, rng.choice([f"[reveal #{last}]", f"[void #{last}: no]"]))


def any_move(rng: Random) -> str:
    return f"[move {rng.choice('ABCDEFGHIJ')}{rng.randint(1, 15)}]"


def _owed(view: GameView, rng: Random) -> Turn | None:
    for member in range(5, 0, -1):
        scene = view.seen_by(Reader(view.state, member)).scene()
        scene.owed_only = True
        for offer in view.system.offers(scene):
            if offer.owed and not offer.asks:
                return Turn(member, member - 1, f"{short_post(rng)} {offer.tag}")
    return None
