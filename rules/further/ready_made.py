"""Characters to start from."""

from typing import NamedTuple


class Adventurer(NamedTuple):
    name: str
    pitch: str
    classes: dict[str, int]
    body: str
    mind: str
    edge: str
    flaw: str
    gear: dict[str, str]
    """Each piece with its effect."""


CAST = (
    Adventurer(
        "Ragna", "A sellsword with a long reach and a longer list of debts.",
        {"Sellsword": 5, "Gambler": 3, "Cook": 2}, "Towering", "Blunt", "Hard to Frighten", "Deep in Debt",
        {"Greatsword": "cutting", "Patched Mail": "protecting"},
    ),
    Adventurer(
        "Ilyas", "A hedge wizard who must know what is behind every door.",
        {"Hedge Wizard": 5, "Scribe": 3, "Herbalist": 2}, "Gangly", "Curious", "Well Read", "Forgetful",
        {"Rowan Staff": "warding", "Almanac": "knowing"},
    ),
    Adventurer(
        "Pim", "A pickpocket who is gone before the shouting starts.",
        {"Pickpocket": 4, "Tumbler": 3, "Liar": 3}, "Slight", "Cheeky", "Forgettable Face", "Greedy",
        {"Lockpicks": "opening", "Sling": "stunning"},
    ),
    Adventurer(
        "Oakes", "An old tracker who trusts a hound more than any map.",
        {"Tracker": 4, "Archer": 4, "Bonesetter": 2}, "Weathered", "Watchful", "Never Lost", "Hates Crowds",
        {"Longbow": "piercing", "Old Hound": "scenting"},
    ),
)  # fmt: skip
