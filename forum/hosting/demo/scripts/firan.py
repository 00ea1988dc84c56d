"""The Silk and the Seal: a lady-in-waiting, a gate guard, and a letter that should have been burned."""

from forum.hosting.demo.banners import gala
from forum.hosting.demo.portraits import portrait
from forum.hosting.demo.stage import Stage


def _sheet(answers: dict[str, object], **lists: dict[str, int]) -> dict[str, object]:
    for kind, named in lists.items():
        for row, (name, value) in enumerate(named.items(), 1):
            field = f"{kind.strip('_').replace('_', '-')}-{row}"
            answers |= {f"{field}-name": name, f"{field}-value": value}
    return answers


ILVANE = _sheet(
    {
        "name": "Ilvane", "about-race": "Firan", "about-culture": "Griffon Clan", "about-gender": "Female",
        "about-clan": "Griffon Clan", "about-status": "lesser nobility", "level-level": 3,
        "attribute-strength": -2, "attribute-dexterity": 1, "attribute-wisdom": 1, "attribute-charisma": 2,
        "attribute-constitution": -1, "points-reputation-points": 2, "points-health-points": 1,
        "feat-1-name": "Never Forgets a Slight", "feat-2-name": "Servants' Stair",
        "story-friend": "Dorrec, who once lost a gate report for her.",
        "story-enemy": "Lady Maurenne, who wanted her place at court for a niece.",
        "story-secret": "The letter is in her own hand. If that is known, her mistress will disown her.",
    },
    class_={"Noble": 3},
    skill={"gossip": 6, "etiquette": 6, "manipulation": 6, "craft(tailoring)": 5, "dancing": 5, "stealth": 3},
    primary_affiliation={"House Orsall": 5},
    satellite_affiliation={"The Weavers' Row": 3, "The temple choir": 2},
)  # fmt: skip
DORREC = _sheet(
    {
        "name": "Dorrec", "about-race": "Firan", "about-culture": "Old City ganger", "about-gender": "Male",
        "about-status": "commoner", "level-level": 3, "attribute-strength": 2, "attribute-constitution": 2,
        "attribute-charisma": -1, "attribute-spirit": -2, "points-health-points": 3,
        "feat-1-name": "Knows Every Alley", "feat-2-name": "Hard Head",
        "story-secret": "He still pays his old gang a tenth of his wage. The Guard would hang him for it.",
    },
    class_={"Guard": 2, "Thug": 1},
    skill={"combat/cudgel": 6, "streetwise": 6, "intimidation": 6, "alertness": 5, "athletics": 5, "dice": 3},
    primary_affiliation={"The City Guard": 5},
)  # fmt: skip
MAURENNE = _sheet(
    {"name": "Lady Maurenne", "about-status": "greater nobility", "level-level": 5, "attribute-charisma": 2},
    skill={"gossip": 7},
)
RUNNER = _sheet({"name": "The Runner", "attribute-dexterity": 2}, skill={"combat/knife": 4})


def play(stage: Stage) -> None:
    about = "One night of the harvest gala, and a letter that must not reach the clan leader's table."
    stage.open("firan", "The Silk and the Seal", about, "wren", "juniper", "ash")
    stage.fill("juniper", "character", ILVANE)
    stage.fill("ash", "character", DORREC)
    stage.fill("wren", "npc", MAURENNE)
    stage.fill("wren", "npc", RUNNER)
    stage.press("wren", "[approve Ilvane]")
    stage.press("wren", "[approve Dorrec]")
    stage.decorate("purple", gala())
    stage.portray("Ilvane", "pink", portrait("long", "#c98f63", "#23161a", "#a8457a"))
    stage.portray("Dorrec", "teal", portrait("beard", "#b98058", "#30231c", "#3f7278"))
    stage.thread("The harvest gala")
    _the_gala(stage)
    _the_gate(stage)


def _passed(stage: Stage, who: str, text: str) -> bool:
    return bool(stage.say(who, text).acts[-1].rolls[0].passed)


def _first_side_won(stage: Stage) -> bool:
    return bool(stage.cards()[-1].sides[0].note)


def _the_gala(stage: Stage) -> None:
    stage.say(
        "Narrator",
        """Four hundred lamps are burning in the Orsall courtyard, and the first litters are already at the
        gate. Upstairs, the writing box that was locked this morning stands open. One letter is missing, and
        whoever took it shut the lid on a good stola in their hurry. [session start]""",
    )
    mended = _passed(
        stage,
        "Ilvane",
        """Ilvane allows herself one word that she learned from Dorrec. She cannot hunt a thief from her room,
        and she cannot go down with a hand's length of hem hanging loose, so she threads a needle.
        [roll Dexterity + craft(tailoring) - "shaking hands" vs +3: the hem]""",
    )
    gown = "The mend would pass in daylight." if mended else "The seam puckers, and every lamp finds it."
    stage.say(
        "Narrator",
        f"""{gown} At the foot of the stairs Lady Maurenne is waiting, with six friends arranged behind her
        like a fan. If she is made to look foolish, she will say more than she means to.
        [contest social Ilvane {'+2 "faultless silk"' if mended else '-2 "a puckered hem"'} vs Lady Maurenne
        for 1d6: who is laughed at tonight]""",
    )
    stage.say(
        "Lady Maurenne",
        """"Dear child, you have ink on your finger. I do admire a girl who keeps up her correspondence. One
        never knows who may come to read it." [roll Charisma + gossip]""",
    )
    stage.say(
        "Ilvane",
        """"How kind of you to look so closely, my lady. They told me that your eyes had gone, and I said no,
        she *chose* that colour." [roll Charisma + manipulation]""",
    )
    if _first_side_won(stage):
        stage.say(
            "Ilvane",
            """One of the six friends snorts into her wine. Ilvane keeps her own face sweet and still, and so
            she sees where Maurenne looks for comfort: at the kitchen gate. She sends a page running.""",
        )
    else:
        stage.say(
            "Lady Maurenne",
            """"Pert," says Maurenne, sadly, and the word goes round the courtyard faster than the wine. She
            is so pleased with it that she nods toward the kitchen gate, where anyone might see. A page does,
            and he owes Ilvane a favour.""",
        )


def _the_gate(stage: Stage) -> None:
    warned = _passed(
        stage,
        "Dorrec",
        """Dorrec hears the page out, gives him half a pie, and looks over the people leaving by the kitchen
        gate. He wants the one who is carrying nothing. [roll Wisdom + alertness vs +4]""",
    )
    seen = "You have him at twenty paces" if warned else "He is past you before you notice"
    stage.say(
        "Narrator",
        f"""{seen}: a thin man in a scullion's apron and very good shoes. In the lane he turns, and there is
        a knife. [contest physical Dorrec {'+2 "ready for him" ' * warned}vs The Runner for 1d6: the
        letter]""",
    )
    stage.say("The Runner", """"It's only paper, uncle. Go back to your pie." [roll Dex + combat/knife]""")
    stage.say(
        "Dorrec",
        """"Then you won't miss it." Dorrec goes for the wrist. [roll Strength + combat/cudgel]""",
    )
    if _first_side_won(stage):
        stage.say(
            "Dorrec",
            """The knife rings on the cobbles. Dorrec takes the letter out of the apron, and he would swear
            that he never meant to look. But he knows that handwriting. He has seen it on gate passes.""",
        )
    else:
        stage.say(
            "The Runner",
            """The knife opens Dorrec's sleeve and some of what is in it, and the good shoes are away up the
            lane. All that stays in Dorrec's fist is a corner of the letter, in handwriting that he knows.""",
        )
    stage.say(
        "Narrator",
        """It is past midnight when the two of you meet behind the cistern, a good deal wiser than you were
        at dusk. [level up Ilvane] [level up Dorrec]""",
    )
    stage.say(
        "Ilvane",
        """"Thank you," says Ilvane, and holds out her hand. "You needn't trouble about what it says."
        [improve manipulation] [improve Noble]""",
    )
    stage.say(
        "Dorrec",
        """Dorrec keeps his fist shut. "I took on a knife for this, my lady. You'll tell me who wrote it."
        [contest social Dorrec vs Ilvane for 2 imperative "answer one question truly": who gives way]""",
    )
    stage.say(
        "wren", "[ooc]Fair stakes, and they cut both ways. Roll when you're ready.[/ooc] [approve stakes]"
    )
    stage.say("Dorrec", "He waits. He has stood whole nights at a gate. [roll Charisma + intimidation]")
