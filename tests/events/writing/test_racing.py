from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import requests

from tests.support.servers import serving

pytestmark = pytest.mark.both_databases


def at_once(url, person, thread, text, headers=()):
    """Sends one post twenty times, to two web processes."""
    barrier = Barrier(20)

    def send(_):
        barrier.wait()
        sent = {"Authorization": f"Bearer {person.token}", **dict(headers)}
        return requests.post(f"{url}/api/threads/{thread}/posts", json={"text": text}, headers=sent)

    with ThreadPoolExecutor(20) as pool:
        return list(pool.map(send, range(20)))


def test_twenty_spends_of_one_token_give_one_spend_and_twenty_retries_one_post(fursona, env):
    answers = {"name": "Mara", "backstory-1-name": "Old Flame", "backstory-1-value": "4"}
    mara = fursona.ann.api("POST", f"/games/{fursona.game}/forms/character", answers=answers)["character"]
    fursona.gale.post(fursona.thread, "[approve Mara] [session start]")
    with serving(env, "serve", "--processes", "2") as server:
        spends = at_once(server.url, fursona.ann, fursona.thread, "[spend Old Flame special]")
        retries = at_once(server.url, fursona.bo, fursona.thread, "[roll 1d20]", {"Idempotency-Key": "k"})
    assert sorted(response.status_code for response in spends) == [201] + [422] * 19
    ledger = fursona.ann.api("GET", f"/games/{fursona.game}/ledger")["entries"]
    assert [(e["change"], e["balance"]) for e in ledger if e["character"] == mara["number"]] == [
        (-1, 0),
        (1, 1),
    ]
    assert len({response.json()["id"] for response in retries}) == 1
    assert [roll["number"] for roll in fursona.rolls(fursona.gale)] == [1, 2]
