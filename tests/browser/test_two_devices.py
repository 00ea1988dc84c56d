"""Generated days in the life of a player with two devices, against a model of the words that she types.

Each word is in one post at most, and one that she neither deleted nor posted ends up in her draft. She takes
a posted word out of the box only if it has warned her.
"""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.support.devices import Device
from tests.support.rolling import checked_marks
from tests.support.servers import eventually

HEED_WARNINGS = """new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  if (added.some((node) => node.textContent?.includes("Check that it repeats"))) {
    console.info(`warned: ${document.querySelector("textarea").value}`);
  }
}).observe(document, { childList: true, subtree: true })"""
DRAFTS_HELD = "Object.keys(localStorage).filter((name) => !name.startsWith('rollbook/')).length"
TYPE = """([before, deleted, after]) => {
  const box = document.querySelector("textarea");
  if (box.readOnly) return false;
  const text = before + box.value.replace(/w\\d+x/g, (word) => (deleted.includes(word) ? "" : word)) + after;
  if (text !== box.value) Object.assign(box, { value: text }).dispatchEvent(new Event("input"));
  return true;
}"""


def words(text):
    return set(re.findall(r"w\d+x", text))


class Player:
    def __init__(self, table, seat, seed):
        self.table, self.chance = table, random.Random(seed)
        self.count, self.wanted, self.warned_of = 0, set(), set()
        self.devices = [Device(seat, table.ann, table.thread, HEED_WARNINGS) for _ in range(2)]
        for device in self.devices:
            device.page.on("console", self.heed)

    def heed(self, line):
        if line.text.startswith("warned:"):
            self.warned_of |= words(line.text) & self.posted().keys()

    def posted(self):
        """How many posts each word is in."""
        address = f"/threads/{self.table.thread}"
        pages = range(1, self.table.ann.api("GET", address)["posts"] // 20 + 2)
        found = (self.table.ann.request("GET", f"{address}/posts?page={page}").json for page in pages)
        return Counter(
            word for page in found for post in page.get("posts", ()) for word in words(post["html"])
        )

    def write(self, device):
        self.count += 1
        word, roll = f"w{self.count}x", self.chance.choice(["", "", " [roll 1d6]"])
        places = self.chance.choice([["", [], f" {word}{roll}"]] * 3 + [[f"{word} ", [], ""]])
        if device.page.evaluate(TYPE, places):
            self.wanted.add(word)

    def delete(self, device):
        if shown := sorted(words(device.box.input_value())):
            self.wanted.discard(word := self.chance.choice(shown))
            device.page.evaluate(TYPE, ["", [word], ""])

    def press(self, device):
        if device.page.evaluate(TYPE, ["", sorted(self.warned_of), ""]):
            for _ in range(self.chance.choice([1, 1, 2])):
                device.page.evaluate("document.querySelector('.composer .primary').click()")
            if device.link == "stalled":
                device.wait(5)

    def change_link(self, device):
        device.link = self.chance.choice(["up", "up", "cut", "deaf", "stalled", "stalled"])

    def deliver(self, device):
        if device.stalled:
            device.deliver(self.chance.choice(device.stalled), answered=self.chance.random() < 0.5)

    def step(self):
        weights = {self.write: 7, self.delete: 1, self.press: 5, self.change_link: 4, self.deliver: 3}
        weights |= {self.wait: 4, Device.come_back: 3, Device.give_up: 1, Device.open: 1}
        device, (act,) = self.chance.choice(self.devices), self.chance.choices([*weights], weights.values())
        print(self.devices.index(device), device.link, act.__name__)
        with suppress(Error):  # A post's answer can take the page away at any moment.
            act(device)
        device.settle()

    def wait(self, device):
        device.wait(15)

    def get_home(self):
        """The links come back, and whatever was still on its way arrives. Gives the draft."""
        for device in self.devices:
            device.link = "up"
            while device.stalled:
                self.deliver(device)
            device.settle()

        def agreed():
            for device in self.devices:
                device.come_back()
                device.settle()
            draft = self.table.ann.api("GET", f"/threads/{self.table.thread}/draft")["text"]
            held = [device.page.evaluate(DRAFTS_HELD) for device in self.devices]
            boxes = {device.box.input_value().strip() for device in self.devices}
            print("held", held, "boxes", boxes, "draft", repr(draft))
            return held == [0, 0] and boxes == {draft.strip()} and [draft]

        def agreed_unless_between_pages():
            try:
                return agreed()
            except Error as error:
                print(error)

        return eventually(agreed_unless_between_pages)[0]


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[] if n == 3 else pytest.mark.long) for n in range(30)]
)
def test_no_word_is_lost_or_posted_twice(table, seat, seed):
    ann = Player(table, seat, seed)
    for _ in range(70):
        ann.step()
    draft, posted = ann.get_home(), ann.posted()
    assert {word for word, posts in posted.items() if posts > 1} == set()
    assert ann.wanted - posted.keys() - words(draft) == set()
    assert posted
    for device in ann.devices:
        checked_marks(device.page, table)
    assert table.ann.api("GET", f"/games/{table.game}/keys")["unsigned"] == []
