"""The Toll at Gallows Ford: a fight on the 5e preset, with each side acting together."""

from forum.hosting.demo.banners import gallows
from forum.hosting.demo.ford import STEP, ford_picture
from forum.hosting.demo.portraits import portrait
from forum.hosting.demo.stage import Stage

HALLA = {
    "name": "Halla",
    "text-species": "Human",
    "text-class": "Fighter",
    "number-level": 5,
    "number-ac": 18,
    "number-strength": 17,
    "number-constitution": 14,
    "number-strength-save": 1,
    "number-constitution-save": 1,
    "number-athletics": 1,
    "counter-hp": 49,
    "action-1-name": "Longsword",
    "action-1-does": "@Strength + @Proficiency to hit, 1d8 + @Strength slashing",
    "action-2-name": "Javelin",
    "action-2-does": "@Strength + @Proficiency to hit, ranged, 1d6 + @Strength piercing",
}
OSWIN = {
    "name": "Oswin",
    "text-species": "Halfling",
    "text-class": "Cleric",
    "number-level": 5,
    "number-ac": 16,
    "number-constitution": 14,
    "number-wisdom": 17,
    "number-wisdom-save": 1,
    "number-insight": 1,
    "counter-hp": 38,
    "counter-level-1-slots": 4,
    "action-1-name": "Mace",
    "action-1-does": "@Strength + @Proficiency to hit, 1d6 + @Strength bludgeoning",
    "action-2-name": "Lantern Light",
    "action-2-does": "Dexterity save DC 8 + @Wisdom + @Proficiency negates, 2d8 radiant",
    "action-3-name": "Kind Word",
    "action-3-does": "heals 2d4 + @Wisdom, quick, costs Level 1 slots",
}
HOUND = {
    "name": "Hound",
    "number-ac": 13,
    "counter-hp": 34,
    "fixed-dexterity": 2,
    "action-1-name": "Bite",
    "action-1-does": "+4 to hit, 1d4+2 piercing, Str save DC 11 or prone",
}
TOLLKEEPER = {
    "name": "Tollkeeper",
    "number-ac": 14,
    "counter-hp": 130,
    "fixed-strength": 4,
    "action-1-name": "Barge Pole",
    "action-1-does": "+7 to hit, 2d6+4 bludgeoning",
    "resistance-1-name": "fire",
    "resistance-1-how": "resistant",
}
_TURNS = {
    "Vex": """Vex counts the hounds, measures the bank by eye, and pinches out a bead of light.
        [cast Fireball on mob Hound, Tollkeeper, end turn]""",
    "Halla": """“Here's my penny,” says Halla, and wades in. [move I6]
        [attack Tollkeeper with Longsword, end turn]""",
    "Oswin": "Oswin opens his lantern all the way. [move F5] [use Lantern Light on Tollkeeper, end turn]",
}


def play(stage: Stage) -> None:
    about = "The only ford for thirty miles has a new owner. In a fight, each side acts together."
    stage.open("freeform", "The Toll at Gallows Ford", about, "ash", "wren", "juniper", "tam", preset="5e")
    stage.fill("ash", "rules", {"rule-each-side-acts-together": "on"})
    stage.fill("wren", "ready-made", {})
    stage.fill("tam", "character", HALLA)
    stage.fill("juniper", "character", OSWIN)
    for monster in (HOUND, TOLLKEEPER):
        stage.fill("ash", "npc", monster)
    for name in _TURNS:
        stage.press("ash", f"[approve {name}]")
    stage.add_map("Gallows Ford", ford_picture(), STEP)
    stage.decorate("red", gallows())
    stage.portray("Vex", "purple", portrait("hood", "#d9a77c", "#3a2d4d", "#5d4a7a"))
    stage.portray("Halla", "orange", portrait("long", "#eec19b", "#b5532a", "#77808a"))
    stage.portray("Oswin", "green", portrait("short", "#a8714a", "#2b1d16", "#6f8f4f"))
    stage.thread("The ford")
    stage.say(
        "Narrator",
        """There is a chain across the ford that wasn't there in spring. The troll who holds one end of it
        is wet to the shoulders, and has three hounds and a price list. [mob Hound 3]

        [map Gallows Ford] [fog cover K1-N3: the toll house] [move Vex B5] [move Halla C6] [move Oswin B6]
        [move Tollkeeper J5] [token Tollkeeper large] [move Hound 1 J7] [move Hound 2 L5] [move Hound 3 L7]

        [initiative: the ford] [place Vex at 18: she saw him first] [place Halla at 15: warned by Vex]
        [place Oswin at 12: warned by Vex] [place mob Hound at 9: surprised]
        [place Tollkeeper at 4: surprised]""",
    )
    for name, turn in _TURNS.items():
        stage.say(name, turn)
    _answer(stage)


def _answer(stage: Stage) -> None:
    fighters = stage.cards()[0].sides[0].fighters
    hounds = [each.name for each in fighters if each.name.startswith("Hound") and each.wound != "down"]
    beside = zip(hounds, ("G6", "G5", "G4"), strict=False)
    bites = " ".join(
        f"[move {hound} {square}] [attack Oswin with Bite as {hound}]" for hound, square in beside
    )
    pack = f"What is left of the pack comes out of the steam, low and fast. {bites}" if hounds else ""
    stage.say(
        "Narrator",
        f"""{pack} The troll lets go of the chain. “That's *extra*,” he says, and picks up a barge pole.
        [attack Halla with Barge Pole as Tollkeeper] [next all]""",
    )
