"""Soup for the Admiral: a ship's galley, a missing recipe, and a stowaway with a ladle."""

from forum.hosting.demo.banners import ship
from forum.hosting.demo.portraits import portrait
from forum.hosting.demo.stage import Stage

YSOLDE = {
    "name": "Ysolde",
    "class-1-name": "Retired Pirate",
    "class-1-value": 3,
    "class-2-name": "Ship's Cook",
    "class-2-value": 4,
    "class-3-name": "Card Sharp",
    "class-3-value": 3,
    "descriptor-body": "Broad",
    "descriptor-mind": "Unflappable",
    "edge-1-name": "Sea Legs",
    "flaw-1-name": "Wanted in Six Ports",
    "gear-1-name": "Iron Skillet",
    "gear-1-effect": "hitting things",
}
PELL = {
    "name": "Pell",
    "class-1-name": "Cabin Boy",
    "class-1-value": 4,
    "class-2-name": "Eavesdropper",
    "class-2-value": 2,
    "class-3-name": "Rigger",
    "class-3-value": 4,
    "descriptor-body": "Small",
    "descriptor-mind": "Curious",
    "edge-1-name": "Easily Overlooked",
    "flaw-1-name": "Sneezes",
}
STOWAWAY = {"name": "Monsieur Gaspard", "class-1-name": "Rival Chef", "class-1-value": 3}

# What Pell learns, by the die that counts.
AT_THE_PANTRY = {
    6: "Someone inside is reading the recipe aloud, in a sneer. He has left his boots out here, too.",
    4: "Someone inside is reading the recipe aloud, in a sneer.",
    2: "Someone inside is reading the recipe aloud. Then the pepper gets you, and he stops.",
    5: "You hear only the sea. But those are not a sailor's boots by the door.",
    3: "You hear only the sea.",
    1: "You hear nothing at all, until the door opens into your ear.",
}


def play(stage: Stage) -> None:
    about = "The Admiral dines at eight bells, and the recipe is gone. A short, silly voyage."
    stage.open("further", "Soup for the Admiral", about, "wren", "ash", "tam")
    stage.fill("tam", "character", YSOLDE)
    stage.fill("ash", "character", PELL)
    stage.fill("wren", "npc", STOWAWAY)
    stage.press("wren", "[approve Ysolde]")
    stage.press("wren", "[approve Pell]")
    stage.decorate("blue", ship())
    stage.portray("Ysolde", "red", portrait("long", "#8d5a3b", "#d8d2c8", "#a8453a"))
    stage.portray("Pell", "green", portrait("short", "#f0c8a4", "#d4a23c", "#4f7f5a"))
    stage.thread("Six bells in the galley")
    stage.say(
        "Narrator",
        """The *Reasonable* is running before a fresh wind, the Admiral's barge is a mile astern, and the
        nail on which the recipe for mock turtle soup has hung for eleven years is bare. [session start]""",
    )
    stage.say(
        "Ysolde",
        """Ysolde looks at the nail for some time. Then she rolls up her sleeves and starts from memory, with
        the deck at twenty degrees. [roll Ship's Cook + Sea Legs -2 "no recipe": the stock]""",
    )
    heard = stage.roll(
        "Pell",
        """Nobody has told Pell to do anything, so he does what he does anyway, and puts his ear to the pantry
        door. [roll Eavesdropper + Small - Sneezes]""",
    )
    stage.say(
        "Narrator",
        f"""{AT_THE_PANTRY[heard]}

        Out steps **Monsieur Gaspard**, late of the flagship, with your recipe in his hat and your best
        ladle in his fist.
        [combat Ysolde with Retired Pirate vs Monsieur Gaspard: ladle against skillet]""",
    )
    stage.say("Monsieur Gaspard", "“*Nutmeg*, madame? In a *soup*?” He lunges. [attack]")
    stage.say(
        "Ysolde",
        """“I gave all this up,” Ysolde says sadly, and takes down the skillet.
        [attack + Iron Skillet - "minding the pot"]""",
    )
    stage.say("wren", "[ooc]Stirring with the other hand earns this.[/ooc] [award Ysolde 1 epic]")
    stage.say(
        "Monsieur Gaspard",
        "He vaults the flour barrel, not quite successfully, and comes on white to the waist. [attack]",
    )
