"""The Lantern Ferry: two travellers, a toll, and a race across the rooftops."""

from itertools import cycle

from forum.hosting.demo.banners import ferry
from forum.hosting.demo.portraits import portrait
from forum.hosting.demo.stage import Stage

MARA = {
    "name": "Mara",
    "about-species": "Red fox",
    "furry-furry": "on",
    "about-description": "A courier who has never lost a parcel, though she has mislaid several employers.",
    "ability-physical": 3,
    "ability-social": 2,
    "ability-mental": 2,
    "skill-acrobatics": 3,
    "skill-athletics": 4,
    "skill-deceive": 2,
    "skill-dodge": 2,
    "skill-stealth": 3,
    "skill-instinct": 2,
    "backstory-1-name": "Knows Every Roof",
    "backstory-1-value": 3,
    "backstory-2-name": "Old Flame",
    "backstory-2-value": 3,
    "negative-backstory-1-name": "Owes the Guild",
    "negative-backstory-1-value": 1,
}
TOBIN = {
    "name": "Tobin",
    "about-species": "Badger",
    "furry-furry": "on",
    "about-description": "Thirty years a customs clerk. Retired, he says, to anyone who stands still.",
    "ability-physical": 2,
    "ability-social": 2,
    "ability-mental": 3,
    "skill-knowledge": 4,
    "skill-observe": 4,
    "skill-persuade": 3,
    "skill-security": 3,
    "skill-medicine": 2,
    "backstory-1-name": "Wrote the Rulebook",
    "backstory-1-value": 3,
    "backstory-2-name": "Friends in Low Offices",
    "backstory-2-value": 2,
}
SKERRY = {"name": "Skerry", "about-species": "Magpie", "ability-physical": 2, "skill-athletics": 3}

CHASING = (
    "She takes the dyers' gutter at a run, blue to the ankles.",
    "There is a washing line, and then there is Mara on the far end of it, wearing someone's sock.",
    "“I *know* this roof,” she pants. “It leaks on the left.” She goes right.",
    "Over the chapel ridge, down the leads, and no looking at the river.",
)
FLEEING = (
    "Skerry hops a chimney and kicks a slate loose behind him.",
    "One wing is clipped, but he has enough of it left to turn a fall into a swoop.",
    "“Finders keepers!” The parcel rattles in a way that parcels shouldn't.",
)


def play(stage: Stage) -> None:
    about = "A river city, a sealed parcel, and one night to get it across. Two or three posts a week."
    stage.open("fursona", "The Lantern Ferry", about, "wren", "ash", "juniper")
    stage.fill("wren", "rules", {"rule-experience": "on"})
    stage.fill("ash", "character", MARA)
    stage.fill("juniper", "character", TOBIN)
    stage.fill("wren", "npc", SKERRY)
    stage.press("wren", "[approve Mara]")
    stage.press("wren", "[approve Tobin]")
    stage.decorate("teal", ferry())
    stage.portray("Mara", "orange", portrait("fox", "#d9782d", "#4a2a1a", "#3f7d6b"))
    stage.portray("Tobin", "blue", portrait("badger", "#e9e4da", "#33302f", "#4a6591"))
    stage.add_page(
        "Heron Stairs",
        """Ninety steps down to [[The Sallow]], and the only landing that keeps a ferry after dark.

        [whisper GM]Skerry watches it from the lamp post.[/whisper]""",
    )
    stage.add_page(
        "The Sallow", "The river has seven bridges, all shut at dusk. After that, try [[Heron Stairs]]."
    )
    stage.thread("What you were told", "reference")
    stage.say("Narrator", "Carry it over [[The Sallow]] by dawn. Don't open it, and don't get it wet.")
    stage.thread("Table talk", "ooc")
    stage.say("wren", "Welcome aboard! Post when you can. If you'll be gone a week, tell us here.")
    stage.say("ash", "Noted. Is it too late to ask what's in the parcel?")
    stage.react(stage.say("wren", "Much too late."), ash="laugh", juniper="gasp")
    stage.thread("1. The toll at Heron Stairs")
    _the_toll(stage)
    _the_chase(stage)


def _the_toll(stage: Stage) -> None:
    opening = stage.say(
        "Narrator",
        """Fog comes up the Sallow at dusk and puts the city out one bridge at a time. At the foot of
        [[Heron Stairs]] the last ferry rocks against its rope, a green lantern at the prow.

        Between you and it sits the tollkeeper, an otter in three waistcoats. “Parcels,” she says, without
        looking up, “are opened.” [session start]""",
    )
    stage.react(opening, ash="love", juniper="love")
    words = """Tobin puts on his spectacles, which he keeps for this purpose. “Parcels *over a stone* are
        opened, madam. Schedule four, as amended. I remember the amendment; I spilled tea on it.”

        [roll Persuade + Mental vs 3: quoting the regulations]"""
    successes = stage.roll("Tobin", words)
    successes += stage.roll(
        "Tobin",
        """He draws out a small, soft, much-thumbed book and turns it so that she can read the author's name.

        [spend Wrote the Rulebook power]""",
    )
    answer = (
        "The otter looks at the name, and at the badger, and slowly takes off her hat. “Mind the step, sir.”"
        if successes >= 3
        else "“Amended again last spring,” says the otter, with real pleasure, and reaches for her scissors."
    )
    stage.add_passing_npc("The tollkeeper")
    stage.say(
        "The tollkeeper",
        f"{answer}\n\n[whisper Mara]Your whiskers prickle. The lamp post has feet.[/whisper]",
    )
    stage.say(
        "Mara",
        """Mara yawns, stretches, and just happens to end up facing the other way.
        [blind roll Instinct + Mental: who is up there?]

        [ooc]I'm going to regret putting the parcel down, aren't I?[/ooc]""",
    )


def _the_chase(stage: Stage) -> None:
    stage.say(
        "Narrator",
        """You are. A black-and-white blur drops off the lamp post, and the parcel goes up the nearest
        drainpipe under the arm of **Skerry**, the best-known secret in the Thieves' Guild.

        [conflict Athletics + Physical: Mara vs Skerry +1: across the rooftops]""",
    )
    chasing, fleeing = cycle(CHASING), cycle(FLEEING)
    for _ in range(3):
        if stage.offered("Mara", "[attack"):
            stage.say("Mara", f"{next(chasing)} [attack]")
            stage.say("Skerry", f"{next(fleeing)} [attack]")
    if stage.offered("Mara", "[attack"):
        stage.say("Skerry", "At the edge of the fish market he runs out of roof, and jumps anyway. [attack]")
    report = stage.say(
        "Tobin",
        """Far below, Tobin sits down on a bollard and begins, from habit, to write a report. “Would you say,”
        he asks the tollkeeper, “that the suspect *absconded*, or merely left?”""",
    )
    stage.react(report, wren="laugh", ash="laugh")
