"""A game of a million events beside one of a thousand, on the same site."""

from collections import defaultdict
from random import Random
from statistics import median

from bench import report
from bench.client import Answer, Client, member
from bench.prose import long_post
from bench.sites import Played, Seed, Workshop, add_campaign, old_game, opened
from bench.troupe import any_move
from events.game.codec import saved_state
from events.game.state import State
from events.store.log import read_head
from rules.audience import TABLE
from rules.table.rolls.voiding import REVEALED, VOIDED

ROUNDS = 150


def run(shop: Workshop, seed: Seed = old_game) -> None:
    env, games = shop.kept(seed)
    with opened(env) as site:
        pair = add_campaign(site, 1000), games["old"]
        with site.database.read() as con:
            states = [site.states.current(con, read_head(con, each.game)) for each in pair]
    assert all(_rulings(state) for state in states), "this site was seeded without rulings: delete it"
    rng, times = Random(), defaultdict[str, tuple[list[float], ...]](lambda: ([], []))
    with shop.serving(env) as server:
        gm, mara = member(server.url, 0), member(server.url, 1)
        for _ in range(ROUNDS):
            for side, played in enumerate(pair):
                for what, answer in _round(gm, mara, played, states[side].game.rolls, rng).items():
                    times[what][side].append(answer.seconds)
    medians = {what: [*map(median, sides)] for what, sides in times.items()}
    rows = [(what, *map(report.ms, m), f"{m[1] / m[0]:.2f}x") for what, m in medians.items()]
    rows.append(("Rulings", *(f"{_rulings(state):,}" for state in states), ""))
    rows.append(("A snapshot of the state", *(f"{len(saved_state(s)) / 1000:.0f} kB" for s in states), ""))
    report.table("As a game grows", ["", *(f"{state.size:,} events" for state in states), "Ratio"], rows)


def _round(gm: Client, mara: Client, played: Played, rolls: int, rng: Random) -> dict[str, Answer]:
    """It posts first, so that no page of it has been drawn before."""
    text, thread = f"{long_post(rng)}\n\n[roll Athletics + Physical]", played.address
    roll = f"/games/{played.game}/rolls/{rng.randint(1, rolls)}"
    answers = {
        "Posting": mara.must("POST", thread, {"text": text, "voice": 1}),
        "The last page, with its map": mara.get(f"{thread}?page=last"),
        "A sheet": mara.get(f"/characters/{played.game}-1"),
        "Any roll's page": mara.get(roll),
        "Its proof": mara.get(f"/api{roll}/receipt"),
    }
    moves = "[move T1] " + any_move(rng)
    answers["Moving a token"] = moved = mara.must("POST", thread, {"text": moves, "voice": 1})
    post = moved.location.rpartition("post-")[2]
    answers["The map as that post left it"] = mara.get(f"/posts/{played.game}-{post}/map")
    number = gm.api("POST", f"{thread}/posts", text="[roll sum 1d20]")["rolls"][0]["number"]
    answers["Voiding a roll"] = gm.must("POST", f"/api{thread}/posts", {"text": f"[void #{number}: no]"})
    return answers


def _rulings(state: State) -> int:
    return sum(len(memoryview(each.peek(state.table, TABLE)).cast("I")) for each in (VOIDED, REVEALED))
