"""FURSONA, with its optional rules, and what every system's conflicts share."""

from tests.rules.fursona.cast import GIFTS, GOBLIN, MARA, OPTIONS, TOBIN

_CONCEDED = """
    ann: [consequence: he carries the bags]
    gale: [set Tobin stress to 0: winded]
    bo: [concede]
"""
_TIED = """
    gale: [set Mara stress to 0: spent] [set Tobin stress to 0: spent]
    gale: [tie fail]
"""
_LAST_CHANCE = """
    gale: [set Mara stress to 0: winded]
    ann: [last chance Old Flame]
"""
_TOKEN_TOO_LATE = """
    gale: [set Tobin tokens to 0: all spent] [set Tobin stress to 0: winded]
    gale: [award Tobin 1 token]
"""


def play_fursona(play):
    play.fill("gale", "rules", OPTIONS)
    play.cast("ann", "Mara", MARA | GIFTS)
    play.cast("bo", "Tobin", TOBIN)
    play.cast("gale", "Goblin", GOBLIN)
    play.say("""
        gale: [session start] [award Mara 30 exp]
        ann: [use Flame + Mental]
        ann: [regain: a friend in danger]
        gale: [veto Mara: he was safe] [award Mara 40 tokens] [award Tobin 40 tokens]
        ann: [roll 3d6]
        ann: [roll Athletics + Physical vs 2: the wall]
        gale: [correct ROLL +2: there was a ladder]
        ann: [roll Stealth + Physical]
        ann: [spend Old Flame power]
        gale: [void ROLL: he left town]
        ann: [roll Observe + Mental]
        ann: [pass]
        ann: [spend Old Flame special]
        ann: [roll Persuade + Social vs Tobin]
        bo: [resist Observe + Mental]
        ann: [transform War Form]
        ann: [roll Athletics + Physical]
        gale: [void ROLL: out of turn] [revert Mara: the moon sets]
    """)
    for _ in play.lacks("obstructed/2"):
        play.say("bo: [spend Marked for Greatness obstruct Mara: catching me]")
    play.say("""
        ann: [roll Athletics + Physical vs obstruction]
        bo: [spend Marked for Greatness obstruct Mara: the door]
    """)
    _brawl(play)
    _close_finishes(play)
    play.say("""
        gale: [session end]
        ann: [improve Medicine]
        ann: [swap Executive Suite for Corner Office]
    """)


def _brawl(play):
    play.say("""
        gale: [conflict Athletics + Physical: Mara +30 vs Goblin +30]
        bo: [join Mara]
        gale: [modify Mara -1: mud] [set Tobin stress to 30: rested]
        ann: [target Goblin]
        bo: [parry]
        gale: [parry as Goblin]
        ann: [manoeuvre Stealth + Mental]
        gale: [count ROLL as attack]
        bo: [attack Goblin]
        gale: [void ROLL: he wasn't ready] [deadline 1 day]
        bo: [order parry]
    """)
    for _ in range(3):
        play.wait(25)
    play.end_fights()
    play.say("""
        gale: [conflict Athletics + Physical: Mara vs Goblin]
        gale: [flee as Goblin]
        ann: [consequence: he buys lunch]
        gale: [reject CARD: he has no money]
        ann: [consequence: he says sorry]
        gale: [confirm]
    """)


def _close_finishes(play):
    for ending in (_CONCEDED, _TIED, _LAST_CHANCE, _TOKEN_TOO_LATE):
        play.say("gale: [conflict Athletics + Physical: Mara vs Tobin]")
        play.say(ending)
        play.end_fights()
