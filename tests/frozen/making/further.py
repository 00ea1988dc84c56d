"""FURTHER, and what can happen to a character in any system."""

from tests.rules.further.cast import YSOLDE


def play_further(play):
    play.cast("ann", "Ysolde", YSOLDE)
    play.cast("bo", "Pell", YSOLDE, approved=False)
    play.cast("gale", "Brute", {"class-1-name": "Thug", "class-1-value": 6})
    play.say("gale: [reject Pell: too like Ysolde]")
    play.fill("bo", "character", {"class-1-name": "Sailor"}, character=2)
    play.say("gale: [approve Pell]")
    play.fill("bo", "character", {"class-1-value": 6}, character=2)
    play.say("""
        bo: [withdraw]
        gale: [award Ysolde 9 epic] [award Ysolde 2 levels] [show Brute]
        ann: [roll Cook + Cutlass + Patient - "pitch dark": filleting]
        ann: [roll worst 3d6]
        ann: [roll Cook]
    """)
    play.take("ann", "reroll")
    play.say("""
        ann: [level Pirate] [gear Grapnel: climbing]
        gale: [combat Ysolde vs Brute: the galley]
    """)
    for _ in play.lacks("lose-dice/1"):
        if not play.offered("ann", "attack"):
            play.end_fights()
            play.say("gale: [combat Ysolde vs Brute: once more]")
        play.say("""
            ann: [attack - "wet floor"]
            gale: [attack as Brute]
        """)
        play.take("ann", "lose")
    play.take("ann", "recover")
    play.end_fights()
    play.say("""
        gale: [mob Brute 2] [rename Pell: Pell Varga] [set Ysolde Cook to 2: a season in the galley]
        gale: [hand Pell Varga to ann] [retire Pell Varga]
        gale: [recall Pell Varga]
    """)
