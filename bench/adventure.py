"""A 5e game that uses everything: fights on a map, cards, tables, polls, clocks, items, a wiki and keys."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from string import ascii_lowercase

from bench.prose import long_post, sentence, short_post
from bench.troupe import CAST, GM, Troupe, Turn
from events.site import Site
from events.view import GameView
from events.writing.actions import save_form, take_action
from events.writing.decks import add_deck
from events.writing.page_text import edit_page
from events.writing.pages import make_page
from events.writing.random_tables import set_table
from forum.play.reactions.reactions import SIGNS
from forum.web.account import Account
from rules.table.maps.grid import square_name
from rules.table.turns.wait import next_card
from tests.rules.freeform.presets.tables import BRAM, GHOUL, OGRE
from tests.support.exports import chat, imported
from tests.support.maps import prepare_map
from tests.support.people import Person, Table
from tests.support.signers import Signer

SIDE = 30
"""Of a map, in squares."""
EVENING, CHAPTER = 200, 2000
"""Events between the members' rounds of signing, reacting and writing pages, and between threads."""


def set_out(site: Site, people: Sequence[Account], rng: Random) -> Troupe:
    """A game in which `adventure` can be played."""
    troupe = Troupe(site, people, "freeform", rng, preset="5e")
    gm = troupe.actor(GM)
    sheets = [(n + 2, "character", BRAM | {"name": name}) for n, name in enumerate(CAST)]
    sheets += [(GM, "npc", GHOUL | {"name": "Ghoul"}), (GM, "npc", OGRE | {"name": "Ogre"})]
    for member, form, sheet in sheets:
        save_form(troupe.actor(member), form, 0, {field: str(answer) for field, answer in sheet.items()})
    for name in CAST:
        take_action(gm, f"[approve {name}]")
    add_deck(gm, "Poker", "playing cards", "", False)
    set_table(gm, 0, {"name": "Loot", "entries": _entries(rng), "secret": False})
    return troupe


def adventure(look: Callable[[], GameView], rng: Random) -> Iterator[Turn]:
    """Each session ends in a fight with a new mob, so that the cast grows as it does over the years."""
    while True:
        mob = "".join(rng.choices(ascii_lowercase, k=8)).title()
        yield Turn(GM, 0, f"{short_post(rng)} [clock Alarm 8] [shuffle all Poker] [give everyone 20 gold]")
        yield Turn(GM, 0, f"{short_post(rng)} [poll Which way? Left, Right, Back]", names=True)
        poll = next_card(look().state.table) - 1
        for member in range(2, 5):
            yield Turn(member, member - 1, f"[vote {rng.choice(['Left', 'Right'])} #{poll}]")
        yield Turn(GM, 0, f"[poll close #{poll}]")
        yield Turn(GM, 0, f"[poll result #{poll}]")
        for _ in range(rng.randint(40, 100)):
            yield _exploring(rng)
        yield Turn(GM, 0, f"{short_post(rng)} [clock remove Alarm] [mob Ghoul 3: {mob}]", names=True)
        yield Turn(GM, 0, f"[initiative {', '.join(CAST)}, mob {mob}]")
        card = next_card(look().state.table) - 1
        for speaker in [1, 2, 3, 4] * 3:
            attack = f"[attack {mob} {rng.randint(1, 3)} with Longsword]"
            yield Turn(speaker + 1, speaker, f"{short_post(rng)} {attack}")
        yield Turn(GM, 0, f"[end #{card}: {sentence(rng, 4)}]")


def play_everything(site: Site, people: Sequence[Person], rng: Random, events: int) -> Troupe:
    """With what happens between the posts as well."""
    troupe = set_out(site, [each.account for each in people], rng)
    gm, game = people[0], f"/games/{troupe.game}"
    signers = [Signer(person, troupe.game).added() for person in people]
    index = make_page(troupe.actor(GM), "Varn", long_post(rng))
    for chapter in count():
        table = Table(troupe.game, f"{troupe.game}-{troupe.thread}", *people[:3])
        imported(table, chat(*((rng.choice(CAST), short_post(rng)) for _ in range(20))), thread=0)
        gm.post(table.thread, f"{prepare_map(table, f'Crypt {chapter}', SIDE, SIDE)} [fog clear A1-Z20]")
        gm.api("POST", f"{game}/tables", name=f"Rumours {chapter}", entries=_entries(rng))
        while (size := troupe.size()) < min(events, (chapter + 1) * CHAPTER):
            troupe.play(adventure, size + EVENING)
            make_page(troupe.actor(GM), f"Place {size}", f"{long_post(rng)}\n\nNear [[Varn]].")
            edit_page(troupe.actor(2), index, f"{long_post(rng)}\n\nSee [[Place {size}]].")
            post = gm.post(table.thread, f"{short_post(rng)} [[Place {size}]]")["id"]
            for person, signer in zip(people, signers, strict=True):
                signer.sign_all()
                person.api("PUT", f"/posts/{post}/reactions/{rng.choice(list(SIGNS))}")
        if size >= events:
            break
        troupe.open_thread()
    return troupe


def _exploring(rng: Random) -> Turn:
    speaker = rng.randint(0, 4)
    square = square_name((rng.randrange(20), rng.randrange(20)))
    of_gm = [
        "[tick Alarm]",
        "[table Loot]",
        f"[fog clear {square_name((rng.randrange(SIDE), rng.randrange(20, SIDE)))}]",
        "[secret roll 1d20]",
    ]
    of_gm += [f'[give {rng.choice(CAST)} "{sentence(rng, 1)} charm"]', "[whisper Mara]Look up.[/whisper]"]
    of_player = ["[roll Athletics]", "[roll Perception adv vs 12]", "[roll 2d6+1]", "", "[[Varn]]"]
    of_player += [f"[move {square}]", "[draw from Poker]", "[give 1 gold to stash]"]
    tag = rng.choice(of_player if speaker else of_gm)
    return Turn(speaker + 1, speaker, f"{short_post(rng)} {tag}", names=tag.endswith('charm"]'))


def _entries(rng: Random) -> str:
    return "\n".join(sentence(rng, 5) for _ in range(50))
