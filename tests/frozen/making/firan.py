"""Firan: its contests, harm and levels."""

from tests.rules.firan.cast import BREN, CUTPURSE, GLARE, GOSSIP, JOSILA, PUNCH, SLASH


def play_firan(play):
    play.cast("ann", "Josila", JOSILA)
    play.cast("bo", "Bren", BREN)
    play.cast("gale", "Cutpurse", CUTPURSE)
    play.say(f"""
        ann: [roll Dexterity + craft(tailoring) vs +5: a silk stola]
        gale: [level up Josila]
        ann: [improve gossip]
        ann: [contest social Josila vs Bren: the letter]
        ann: [withdraw CARD]
        gale: [contest social Josila +2 vs Bren: the seal]
        ann: [stakes for 2: he hands it over]
        ann: [withdraw CARD]
        ann: {GOSSIP}
        gale: [end CARD: interrupted]
        ann: [contest social Josila vs Bren: the will]
        gale: [reject CARD: not at a funeral]
        ann: [contest social Josila vs Bren imperative "leave the gala": who stays]
        bo: [stakes for 3: she keeps the letter]
        gale: [impose CARD] [modify Josila +20: home ground]
        ann: {GOSSIP}
        bo: {GLARE}
        gale: [correct ROLL -1: he was tired]
    """)
    play.end_fights()
    play.gale.post(play.thread, "Your purse, or else.", character=3)
    play.say(f"""
        bo: [contest physical Bren vs Cutpurse for 30: the alley]
        gale: [modify Bren +20: from behind]
        bo: {SLASH}
        gale: {PUNCH}
    """)
    play.end_fights()
    _tie(play)
    play.say("""
        gale: [set Bren social damage to 99: the scandal] [set Bren physical damage to 99: the fall]
        bo: [reset social]
        bo: [reset physical]
        gale: [set Bren Reputation to 0: shunned]
        bo: [step down]
        gale: [set Bren Health to 0: a fever]
        gale: [intervene Bren Health 5: the gods relent]
    """)


def _tie(play):
    for _ in play.lacks("throw-tiebreak/1"):
        play.say(f"""
            gale: [contest Josila vs Bren: the last word]
            ann: {GOSSIP}
            bo: {GLARE}
        """)
        hers, his = (roll["value"] for roll in play.rolls(play.gale)[-2:])
        if hers != his:
            play.say(f"""
                gale: [correct ROLL {hers - his:+}: a fairer count]
                ann: [tiebreak]
            """)
        play.end_fights()
