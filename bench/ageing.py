"""A game of a million events beside one of a thousand, on the same site."""

from collections import defaultdict
from random import Random
from statistics import median

from bench import report
from bench.client import member
from bench.prose import long_post
from bench.sites import Workshop, add_campaign, old_game, opened
from events.store.log import read_head

ROUNDS = 150


def run(shop: Workshop) -> None:
    """Each round posts first, so that no page of it has been drawn before."""
    env, games = shop.kept(old_game)
    with opened(env) as site:
        pair = add_campaign(site, 1000), games["old"]
        with site.database.read() as con:
            rolls = [site.states.current(con, read_head(con, each.game)).game.rolls for each in pair]
    rng, times = Random(), defaultdict[str, tuple[list[float], ...]](lambda: ([], []))
    with shop.serving(env) as server:
        mara = member(server.url, 1)
        for _ in range(ROUNDS):
            for side, played in enumerate(pair):
                text = f"{long_post(rng)}\n\n[roll Athletics + Physical]"
                roll = f"/games/{played.game}/rolls/{rng.randint(1, rolls[side])}"
                answers = {
                    "Posting": mara.must("POST", played.address, {"text": text, "voice": 1}),
                    "The last page": mara.get(f"{played.address}?page=last"),
                    "A sheet": mara.get(f"/characters/{played.game}-1"),
                    "Any roll's page": mara.get(roll),
                    "Its proof": mara.get(f"/api{roll}/receipt"),
                }
                for what, answer in answers.items():
                    times[what][side].append(answer.seconds)
    medians = {what: [*map(median, sides)] for what, sides in times.items()}
    rows = [(what, *map(report.ms, m), *report.at_most(m[1] / m[0], 1.5)) for what, m in medians.items()]
    report.table("As a game grows", ["", "1,000 events", "1,000,000 events", "Ratio", "Target"], rows)
