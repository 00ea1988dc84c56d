"""The Long Road to Market: a journey told by random tables, and a fortune told by cards."""

from forum.hosting.demo.portraits import portrait
from forum.hosting.demo.stage import Stage

PEDLARS_PACK = """\
a kettle with no lid
3d6 brass buttons
a map of somewhere else
[table Pedlar's pack], wrapped round [table Pedlar's pack]"""

ON_THE_ROAD = """\
d8   On the road
1–3  2d4 geese, who have right of way
4–5  A pedlar, who will part with [table Pedlar's pack]
6–7  A ford, 1d3+1 feet deeper than it looks
8    The tax collector, asleep on a mule"""


def play(stage: Stage) -> None:
    about = "Two cousins take a cheese to market. The road is rolled on tables, and the rest is in the cards."
    stage.open("freeform", "The Long Road to Market", about, "tam", "wren", "juniper")
    stage.fill("wren", "character", {"name": "Odile"})
    stage.fill("juniper", "character", {"name": "Bram"})
    stage.press("tam", "[approve Odile]")
    stage.press("tam", "[approve Bram]")
    stage.add_table("Pedlar's pack", PEDLARS_PACK)
    stage.add_table("On the road", ON_THE_ROAD)
    stage.portray("Odile", "purple", portrait("long", "#e3b48e", "#553322", "#7a5a96"))
    stage.portray("Bram", "gold", portrait("beard", "#c98f63", "#77706a", "#a3833a"))
    stage.thread("The first day")
    stage.say(
        "Narrator",
        """The cheese is roped to the cart, and the market is three days off. Each of you, tell me what comes
        round the bend. [give the party a great cheese: not to be eaten]
        [give the party 25 silver, 4 apples]""",
    )
    stage.say(
        "Odile", "Odile doesn't trust one purse. [split the coins] [take 2 apples] [give Bram an apple]"
    )
    stage.say("Odile", "Odile has the reins until noon. [table On the road: morning]")
    stage.say("Bram", "Bram takes over, and at once regrets it. [use apple] [table On the road: afternoon]")
    stage.say(
        "Narrator",
        """At dusk you reach the Three Magpies, where the landlady reads every guest's fortune, wanted or not.
        [deck Fortunes with major arcana] [draw 3: behind you, beside you, before you]

        She won't say what it means. She will, though, play you for the price of the beds.
        [deck Brag with playing cards] [deal 3 from Brag to everyone and GM]""",
    )
    stage.say("Bram", f"Bram leads, with the air of a man who has a plan. [play {stage.hand('Bram')[0]}]")
    stage.say(
        "Odile",
        f"Odile sighs, and changes a card. [discard {stage.hand('Odile')[0]}] [draw from Brag to hand]",
    )
    stage.say("Bram", "Bram counts what is left of the purse. [secret poll Do we eat some of the cheese?]")
    stage.press("juniper", "[vote Yes]")
    stage.press("tam", "[poll close]")
    stage.say(
        "Narrator",
        """In the morning the cheese is a little lighter, and the road forks. [poll result]
        [poll Which way to market? The toll bridge, The old ford, Over the moor (majority)]""",
    )
    stage.press("wren", "[vote The old ford]")
