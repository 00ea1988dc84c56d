"""The Bell Under Marrow Weir: a d20 game, with a drowned chapel and whatever still rings in it."""

from forum.hosting.demo.banners import weir
from forum.hosting.demo.portraits import portrait
from forum.hosting.demo.stage import Stage

BRANNOCH = {
    "name": "Brannoch",
    "text-ancestry": "Dwarf",
    "text-class": "Fighter",
    "number-level": 3,
    "number-ac": 17,
    "number-proficiency": 2,
    "number-strength": 3,
    "number-constitution": 2,
    "number-fortitude": 4,
    "number-athletics": 5,
    "counter-hp": 31,
    "counter-1-name": "Second Wind",
    "counter-1-value": 1,
    "counter-1-refilled-by": "any rest",
    "roll-1-name": "Warhammer",
    "roll-1-dice": "1d20+@Strength+@Proficiency",
    "roll-2-name": "Hammer Blow",
    "roll-2-dice": "1d8+@Strength",
    "text-gear": "Warhammer, shield, forty feet of rope, and a lock-keeper's windlass.",
}
ILSE = {
    "name": "Ilse",
    "text-ancestry": "Human",
    "text-class": "Cleric",
    "number-level": 3,
    "number-ac": 14,
    "number-proficiency": 2,
    "number-wisdom": 3,
    "number-initiative": 1,
    "number-will": 5,
    "number-religion": 4,
    "number-perception": 3,
    "counter-hp": 21,
    "counter-slots": 4,
    "roll-1-name": "Mending Word",
    "roll-1-dice": "1d4+@Wisdom",
    "private-text-secrets": "Her grandfather opened the sluice that drowned the chapel.",
}
SEXTON = {
    "name": "The Sexton",
    "number-ac": 12,
    "number-initiative": -1,
    "counter-hp": 45,
    "roll-1-name": "Bell Rope",
    "roll-1-dice": "1d20+4",
    "gm-only-text-gm-s-notes": "Stops fighting if anyone says the evening office.",
}


def play(stage: Stage) -> None:
    about = "The drought has uncovered a chapel, and its bell is ringing. A d20 game for third level."
    stage.open("freeform", "The Bell Under Marrow Weir", about, "wren", "tam", "juniper")
    stage.fill("wren", "rules", {"rule-add-the-d20-sheet": "on"})
    stage.fill("tam", "character", BRANNOCH)
    stage.fill("juniper", "character", ILSE)
    stage.fill("wren", "npc", SEXTON)
    stage.press("wren", "[approve Brannoch]")
    stage.press("wren", "[approve Ilse]")
    stage.decorate("slate", weir())
    stage.portray("Brannoch", "orange", portrait("beard", "#e6b590", "#9c4a24", "#6b5a44"))
    stage.portray("Ilse", "teal", portrait("hood", "#f0cfb0", "#27494f", "#3f7278"))
    stage.thread("Low water")
    _arrive(stage)
    for _ in range(3):
        _take_turn(stage)
    if stage.offered("The Sexton", "[next"):
        stage.say(
            "The Sexton", "He turns his back on you both, and gathers the rope for another peal. [next]"
        )


def _arrive(stage: Stage) -> None:
    stage.say(
        "Narrator",
        """Nine weeks without rain, and the millpond has given back the chapel of Saint Orrin: first the
        weathercock, then the slates, and this morning the door. Last night the miller heard its bell.
        She has paid you in advance, and would rather not be told what you find.""",
    )
    recalled = stage.roll(
        "Ilse",
        """Ilse has been quiet since the weir. She counts the strokes under her breath as they come across
        the mud. [roll Religion vs 13: what is being rung]""",
    )
    stage.say(
        "Narrator",
        """It's the call to evening prayer, and it breaks off three strokes short. Then it starts again."""
        if recalled >= 13
        else """It's no office that you were ever taught. It breaks off, waits, and starts again.""",
    )
    forced = stage.roll(
        "Brannoch",
        """“Sixty years of silt,” says Brannoch, with some respect. He fits his windlass behind the hinge and
        leans. [roll Athletics vs 15: the door]""",
    )
    door = "The door comes away whole" if forced >= 15 else "The door holds, until it is opened from inside"
    stage.say(
        "Narrator",
        f"""{door}. In the green light of the nave a tall man stands with a rope in his hands. Weed has
        grown through his coat. “You are *late*,” he says, and water runs out with the words.

        [initiative: the nave] [initiative The Sexton]""",
    )
    stage.say("Brannoch", "Brannoch gets his shield up, and himself in front of Ilse. [initiative]")
    stage.say("Ilse", "“We came as soon as we heard,” says Ilse, feeling for her medal. [initiative]")


def _take_turn(stage: Stage) -> None:
    if stage.offered("The Sexton", "[next"):
        lash = "The wet rope comes off its wheel and across the nave like a thrown chain."
        if stage.roll("The Sexton", f"{lash} [roll Bell Rope vs 17: at Brannoch]") >= 17:
            stage.say("Narrator", "It goes over the shield and finds an ear. [damage Brannoch 2d6+2] [next]")
        else:
            stage.say(
                "Narrator", "It takes the end off a pew, and the splinters fly. [damage Brannoch 2] [next]"
            )
    elif stage.offered("Brannoch", "[next"):
        wade = "Brannoch wades up the aisle, knee deep, and swings for the hands. [roll Warhammer vs 12]"
        if stage.roll("Brannoch", wade) >= 12:
            stage.say(
                "Brannoch", "It's like hitting a sack of river gravel. [damage The Sexton Hammer Blow] [next]"
            )
        else:
            stage.say("Brannoch", "The hammer finds the font instead. “Sorry,” he tells it. [next]")
    else:
        stage.say(
            "Ilse",
            """Ilse holds up the medal, and for a moment the windows have their colours back. “Go to *bed*,
            Master Aldous.” She has not been told his name.
            [spend Slots 1: Searing Light] [damage The Sexton 3d6] [next]""",
        )
