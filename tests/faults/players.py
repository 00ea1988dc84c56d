"""Players who post without pause over HTTP, and send a post again until they get an answer."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import requests

from tests.support.servers import eventually

TAGS = {"roll": "[roll sum 3d20]", "award": "[award Mara 1 token]", "spend": "[spend Luck special]"}


class Acknowledged(NamedTuple):
    kind: str
    text: str
    post: dict


class Players:
    """The GM hands Mara tokens, and two of her player's tabs race to spend more than she has."""

    def __init__(self, table, urls):
        self.table, self.urls = table, urls
        self.acknowledged, self.answers = [], Counter()
        self._numbers, self._stopping, self._futures = itertools.count(), threading.Event(), []
        self._count, self._patience = threading.Lock(), 120

    @contextmanager
    def posting(self):
        table = self.table
        parts = [(table.bo, "roll"), (table.gale, "award"), (table.ann, "spend"), (table.ann, "spend")]
        with ThreadPoolExecutor(len(parts)) as pool:
            self._futures = [pool.submit(self._play, *part) for part in parts]
            try:
                yield self
            except BaseException:
                self._patience = 0
                raise
            finally:
                self._stopping.set()
        self._raise_failures()

    def get_through(self, posts=10):
        """Waits for that many more to be acknowledged."""
        goal = len(self.acknowledged) + posts
        eventually(lambda: self._raise_failures() or len(self.acknowledged) >= goal, 120)

    def meet(self, answer):
        """Waits until someone next gets that answer."""
        before = self.answers[answer]
        eventually(lambda: self._raise_failures() or self.answers[answer] > before, 120)

    def _raise_failures(self):
        for future in self._futures:
            if future.done():
                future.result()

    def _play(self, person, kind):
        while not self._stopping.wait(0.02):
            number = next(self._numbers)
            text = f"Post {number}. {TAGS[kind]}"
            answer = self._insist(person, text, str(number))
            if answer.status_code == 422 and kind == "spend" and "token" in answer.json()["message"]:
                continue
            assert answer.status_code == 201, answer.text
            self.acknowledged.append(Acknowledged(kind, text, answer.json()))

    def _insist(self, person, text, key):
        headers = {"Authorization": f"Bearer {person.token}", "Idempotency-Key": key}
        began = time.monotonic()
        while time.monotonic() < began + self._patience:
            url = f"{random.choice(self.urls)}/api/threads/{self.table.thread}/posts"
            try:
                answer = requests.post(url, json={"text": text}, headers=headers, timeout=60)
                outcome = answer.status_code
            except requests.RequestException as error:
                outcome = "no server" if "refused" in str(error) else "cut off"
            with self._count:
                self.answers[outcome] += 1
            if outcome not in (503, "no server", "cut off"):
                return answer
            time.sleep(0.02)
        raise AssertionError(f"No answer to {text}")
