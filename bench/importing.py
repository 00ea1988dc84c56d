"""A long Discord export goes in through `rollbook serve`, while a player posts and reads in the same game."""

import json
import time
from random import Random
from statistics import median, quantiles

import psutil

from bench import prose, report
from bench.client import Upload, member
from bench.sites import Workshop, rolling_threads
from tests.support.exports import chat

MESSAGES = 100_000
NAMES = ("member0", "member1", '"Keya"', '"Old Tom"', "A visitor")
CHECK = {"embeds": [{"title": "Keya makes a Stealth check!", "description": "1d20 (11) + 1 = `12`"}]}


def run(shop: Workshop) -> None:
    env, games = shop.copy(rolling_threads)
    played, export = games["1"], _export()
    posts, pages, memory = [], [], {}
    with shop.serving(env) as server:
        gm, player = member(server.url, 0), member(server.url, 1)
        processes = psutil.Process(server.pid).children(recursive=True)
        worker = max(processes, key=psutil.Process.nice)
        began, used = time.monotonic(), sum(worker.cpu_times()[:2])
        sent = gm.must("POST", f"/api/games/{played.game}/threads/import", Upload(export, "application/json"))
        job = json.loads(sent.body)
        while job["status"] == "importing":
            posts.append(player.must("POST", f"/api{played.address}/posts", {"text": "[roll 1d6]"}).seconds)
            pages += [player.get(path).seconds for path in (played.address, f"/games/{played.game}/rolls")]
            for each in processes:
                memory[each] = max(memory.get(each, 0), each.memory_info().rss)
            time.sleep(0.25)
            job = gm.api("GET", f"/games/{played.game}/imports/{job['id']}")
        seconds, used = time.monotonic() - began, sum(worker.cpu_times()[:2]) - used
    assert job["posts"] == MESSAGES, job
    largest = max(memory.values())
    report.table(
        f"Importing {MESSAGES:,} messages, {report.mib(len(export))}, none joined",
        ["", "Measured"],
        [
            ("From upload to listed", report.ms(seconds)),
            ("The worker's processor time", report.ms(used)),
            ("Largest process", report.mib(largest)),
            ("A post meanwhile: median, 95th percentile, worst", _spread(posts)),
            ("A page meanwhile", _spread(pages)),
        ],
    )


def _export() -> bytes:
    rng = Random(0)
    said = (
        (rng.choice(NAMES), f"*{prose.sentence(rng, 4)}* {prose.short_post(rng)}") for _ in range(MESSAGES)
    )
    return chat(*(("Avrae", "", CHECK) if n % 20 == 0 else line for n, line in enumerate(said)))


def _spread(seconds: list[float]) -> str:
    return ", ".join(map(report.ms, (median(seconds), quantiles(seconds, n=20)[-1], max(seconds))))
