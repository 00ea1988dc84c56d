"""Plays a game at random through the API, mostly by taking the actions that it offers."""

import random

OPENERS = {
    "firan": [
        "[contest social Mara vs Tobin for 1d6]",
        "[contest physical Mara, Tobin vs Grub ongoing]",
        "[contest Mara vs Tobin vs Grub: the letter]",
    ],
    "freeform": ["[initiative]", "[initiative Mara, Tobin, Grub]", "[initiative Grub]"],
    "further": ["[combat Mara vs Tobin]", "[combat Mara, Tobin vs Grub]"],
    "fursona": [
        "[conflict Athletics + Physical: Mara vs Tobin]",
        "[conflict Dodge + Social: Mara, Tobin vs Grub]",
    ],
}
PLAIN = [
    "Words, and *more* words.",
    "[roll 2#1d20+3 vs 12: a try]",
    "Aside. [secret roll sum 4d6kh3]",
    "[blind roll 1d100]",
    "Open. [whisper bo]Closed. [roll 1d12][/whisper] Open again.",
]


def build(person, game, form, name, rng):
    """A sheet with small numbers everywhere and one row in each list, whatever the system."""
    answers = {}
    for section in person.api("GET", f"/games/{game}/forms/{form}")["form"]["sections"]:
        fields = [field for row in section["rows"] for field in row]
        for field in fields:
            first_row = "-1-" in field["name"]
            if not first_row and any(part.isdigit() for part in field["name"].split("-")):
                continue
            if field["kind"] == "number":
                answers[field["name"]] = str(rng.randint(1, 3))
            elif field["kind"] == "choice":
                answers[field["name"]] = field["choices"][-1]
            elif first_row and field["name"].endswith("-dice"):
                answers[field["name"]] = "1d20+2"
            elif first_row and field["name"].endswith("-name"):
                answers[field["name"]] = f"{name}s {field['label']}"
    return person.api("POST", f"/games/{game}/forms/{form}", answers=answers | {"name": name})["character"]


def cast(table, rng):
    """Ann plays Mara, Bo plays Tobin, Grub is an NPC, and a session is open."""
    made = [
        build(table.ann, table.game, "character", "Mara", rng),
        build(table.bo, table.game, "character", "Tobin", rng),
    ]
    made.append(build(table.gale, table.game, "npc", "Grub", rng))
    table.gale.post(table.thread, "[approve Mara] [approve Tobin] [session start]")
    return made


def play(table, system, seed, turns, between=lambda: None):
    rng, posts = random.Random(seed), []
    cast(table, rng)
    for _ in range(turns):
        who, luck = rng.choice([table.gale, table.ann, table.bo]), rng.random()
        offers = [
            offer for offer in who.api("GET", f"/games/{table.game}/actions")["offers"] if not offer["blank"]
        ]
        offers = [offer for offer in offers if not offer["tag"].startswith("[retire")]
        owed = [offer for offer in offers if offer["owed"]]
        text = rng.choice(PLAIN)
        if owed and luck < 0.7:
            text = rng.choice(owed)["tag"]
        elif offers and luck < 0.4:
            text = rng.choice(offers)["tag"]
        elif luck < 0.55 and system in OPENERS:
            who, text = table.gale, rng.choice(OPENERS[system])
        if luck > 0.85 and posts:
            author, post = posts.pop(rng.randrange(len(posts)))
            author.api("PATCH" if luck > 0.9 else "DELETE", f"/posts/{post}", text=text)
        else:
            response = who.request("POST", f"/threads/{table.thread}/posts", text=text)
            assert response.status_code == 201 or text in OPENERS[system], (text, response.text)
            posts += [(who, response.json["id"])] if response.status_code == 201 else []
        if rng.random() < 0.3:
            between()
