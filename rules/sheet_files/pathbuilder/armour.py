"""What worn armour does besides giving AC. The file names the armour, and leaves these out."""

from rules.sheet_files.node import Node
from rules.sheet_files.pathbuilder.build import PathfinderBuild
from rules.sheet_files.sheet import key

# The check penalty, and the Strength modifier that lifts it.
_PENALTIES = {
    "padded": (0, 0),
    "leather": (-1, 0),
    "studded_leather": (-1, 1),
    "chain_shirt": (-1, 1),
    "hide": (-2, 2),
    "scale_mail": (-2, 2),
    "chain_mail": (-2, 3),
    "breastplate": (-2, 3),
    "splint_mail": (-3, 3),
    "half_plate": (-3, 3),
    "full_plate": (-3, 4),
}
_NOISY = _FLEXIBLE = ("chain_shirt", "chain_mail")
_GRADES = {"greater": 2, "major": 3}


def rune_grade(rune: Node) -> int:
    """1 for a striking or resilient rune, 2 if it is greater, and 3 if it is major."""
    name = rune.text().lower()
    return next((grade for word, grade in _GRADES.items() if word in name), 1 if name else 0)


def resilience(build: PathfinderBuild) -> int:
    return max((rune_grade(armour["res"]) for armour in _worn(build)), default=0)


def check_penalties(build: PathfinderBuild) -> dict[str, int]:
    """By skill."""
    armour = next((worn for worn in _worn(build) if worn["prof"].text() != "unarmored"), None)
    if armour is None:
        return {}
    name = armour["name"].text()
    kind = key(name).removesuffix("_armor")
    if kind not in _PENALTIES:
        build.omissions.add(f"{name}: any penalty to checks or speed isn't counted.")
        return {}
    penalty, strength = _PENALTIES[kind]
    strong = build.modifiers["str"] >= strength
    if (weight := armour["prof"].text()) == "heavy" or (weight == "medium" and not strong):
        build.omissions.add(f"{name}: speed is as the file gives it, with no penalty taken off.")
    if strong:
        return {"stealth": penalty} if kind in _NOISY else {}
    hindered = ["stealth", "thievery"] + ([] if kind in _FLEXIBLE else ["acrobatics", "athletics"])
    return dict.fromkeys(hindered, penalty)


def _worn(build: PathfinderBuild) -> list[Node]:
    return [item for item in build.file["armor"] if item["worn"].flag() and item["prof"].text() != "shield"]
