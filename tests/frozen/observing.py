"""What the API shows one member of a frozen campaign, as `values` and `words`, each by its subject.

Values hold no sentence of the site's own. Every label, reason, secret and whisper that was typed in the
campaigns has a mark of its own, such as `jot412`, so the marks in a text say what was lost or let out,
however the site words it.
"""

import html
import re

LINE = ("name", "value", "note")
"""What 0.2.0 had in each line of a sheet."""


def observe(visitor, game, characters):
    """`game` is an entry of games.json, and `characters` are the numbers of all in it, listed or not."""
    seen = Observation(visitor, game["id"])
    seen.rolls()
    seen.posts()
    seen.conflicts()
    seen.entries("ledger", visitor.listed(f"{seen.path}/ledger", "entries"))
    seen.told("rulings", visitor.listed(f"{seen.path}/rulings", "entries"))
    seen.owed()
    for number in characters:
        seen.character(number)
    for post in game["posts"]:
        seen.as_of(post)
    return seen


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def marks(*texts):
    return sorted(set(re.findall(r"jot\d+", " ".join(texts))))


def pick(item, *fields):
    return {field: item[field] for field in fields if field in item}


class Observation:
    def __init__(self, visitor, game):
        self.visitor, self.game, self.path = visitor, game, f"/games/{game}"
        self.values, self.words = {}, {}
        self.html = {}
        """Each post's, by its subject."""

    def rolls(self):
        for roll in self.visitor.listed(f"{self.path}/rolls", "rolls"):
            self.values[f"roll {roll['number']}"] = pick(roll, "faces", "value", "label", "passed", "status")
            self.words[f"roll {roll['number']}"] = [roll["text"]] if "text" in roll else []

    def posts(self):
        for thread in self.visitor.get(f"{self.path}/threads")["threads"]:
            for post in self.visitor.listed(f"/threads/{thread['id']}/posts", "posts"):
                subject = f"post {post['id']}"
                self.html[subject] = post["html"]
                self.values[subject] = pick(post, "thread", "time", "edited", "deleted") | {
                    "rolls": [roll["number"] for roll in post["rolls"]],
                    "marks": marks(post["html"]),
                }

    def conflicts(self):
        for card in self.visitor.listed(f"{self.path}/conflicts", "conflicts"):
            subject = f"conflict {card['id']}"
            self.card(subject, card)
            history = self.visitor.listed(f"{self.path}/conflicts/{card['id']}/history", "entries")
            self.told(f"history of {subject}", history)

    def owed(self):
        offers = [offer for offer in self.visitor.get(f"{self.path}/actions")["offers"] if offer["owed"]]
        self.values["owed"] = [list(turn) for turn in sorted({(o["character"], o["thread"]) for o in offers})]
        self.words["owed"] = [offer["tag"] for offer in offers]
        self.values["pending"] = [
            pick(roll, "number", "author", "witness", "waits_for", "my_turn")
            for roll in self.visitor.get(f"{self.path}/pending")["pending"]
        ]
        for call in self.visitor.get(f"{self.path}/calls")["calls"]:
            called = [pick(each, "character", "outstanding") for each in call["called"]]
            self.values[f"call {call['number']}"] = pick(call, "thread", "note", "tag") | {"called": called}

    def character(self, number):
        path, subject = f"/characters/{self.game}-{number}", f"character {number}"
        response = self.visitor.request("GET", path)
        assert response.status_code in (200, 404), response.text
        # An NPC that isn't listed shows a player as little as one whose sheet is hidden.
        if response.status_code == 200 and response.json["sheet"]:
            self.values[subject] = pick(response.json["character"], "name", "player", "status")
            self.sheet(f"sheet of {subject}", response.json["sheet"])
            self.told(f"history of {subject}", self.visitor.listed(f"{path}/history", "entries"))

    def as_of(self, post):
        then = self.visitor.get(f"{self.path}/as-of?post={post}")
        for at, each in enumerate(then["sheets"]):
            self.sheet(f"sheet {at} ({each['character']}) as of {post}", each["sheet"])
        for card in then["conflicts"]:
            self.card(f"conflict {card['id']} as of {post}", card)
        self.entries(f"ledger as of {post}", then["history"]["entries"])

    def sheet(self, subject, sheet):
        lines = [line for block in sheet["blocks"] for line in block["lines"]]
        self.words[subject] = [sheet["summary"], *(" | ".join(pick(line, *LINE).values()) for line in lines)]
        self.values[subject] = {
            "meters": [pick(meter, "name", "now", "most") for meter in sheet["meters"]],
            "numbers": sorted(
                [n["name"], int(n["value"])] for n in lines if re.fullmatch(r"[+-]?\d+", n["value"])
            ),
            "marks": marks(*self.words[subject]),
        }

    def card(self, subject, card):
        fighters = [fighter for side in card["sides"] for fighter in side["fighters"]]
        self.words[subject] = [card["title"], card["terms"], card["status"].replace("\n", " ")] + [
            " | ".join([fighter["name"], fighter["status"], *fighter["orders"]]) for fighter in fighters
        ]
        self.values[subject] = pick(card, "thread", "over") | {
            "sides": [[fighter["character"] for fighter in side["fighters"]] for side in card["sides"]],
            "won": [at for at, side in enumerate(card["sides"]) if side["note"].lower().startswith("win")],
            "owed": [fighter["character"] for fighter in fighters if fighter["owed"]],
            "tracks": [[[meter["now"], meter["most"]] for meter in each["meters"]] for each in fighters],
            "orders": [len(fighter["orders"]) for fighter in fighters],
            "marks": marks(*self.words[subject]),
        }

    def entries(self, subject, entries):
        fields = "time", "post", "character", "resource", "change", "balance", "override"
        self.values[subject] = [pick(entry, *fields) for entry in entries]
        self.words[subject] = [entry["text"] for entry in entries]

    def told(self, subject, entries):
        self.words[subject] = [entry["text"] for entry in entries]
        self.values[subject] = marks(*self.words[subject])
