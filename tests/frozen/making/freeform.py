"""Freeform with no preset, and what lies on any table: clocks, tables, cards, polls, items and maps."""

from tests.rules.freeform.cast import GOBLIN, MARA, TOBIN
from tests.support.maps import prepare_map


def play_freeform(play):
    play.fill("gale", "rules", {"rule-add-the-d20-sheet": "on"})
    play.cast("ann", "Mara", MARA)
    play.cast("bo", "Tobin", TOBIN)
    play.cast("gale", "Goblin", GOBLIN)
    play.gale.post(play.thread, "Halt!", character=3)
    play.say(f"""
        ann: [roll Longsword adv vs 15] [damage Goblin 1d4]
        bo: [spend Slots 1: Burning Hands] [rest]
        bo: [secret roll 1d20+2]
        gale: [reveal ROLL] [correct ROLL +1: he is blessed]
        gale: [clock Alarm 4] [clock Dawn 6] [tick Alarm 2] [clock remove Dawn]
        gale: [table new Weather: 1-4 Sun; 5-6 Rain for 1d4 days] [table new Loot: a key; a coin]
        ann: [table Weather]
        gale: [table remove Loot]
        gale: [give the party 2 healing potions, a rope, 101 arrows]
        ann: [secret item add a ring]
        ann: [take rope] [item note rope: frayed] [split arrows] [item show ring]
        gale: {prepare_map(play)}
        gale: [fog clear A1-D6] [move Goblin F2] [token Goblin size 2]
        ann: [move Mara B2]
        gale: [map off]
        gale: [map Crypt]
    """)
    _cards(play)
    _polls(play)
    _initiative(play)


def _cards(play):
    play.say("""
        gale: [deck Omens: 6x Storm] [deck Spare with tarot] [deck remove Spare]
        gale: [deal 2 to Mara]
        ann: [play Storm] [pass Storm to Tobin]
        bo: [discard hand] [draw]
        gale: [discard table] [shuffle]
    """)


def _polls(play):
    play.say("""
        gale: [poll Which way? Left, Right, Back (2 days)]
        gale: [poll deadline 3 days] [poll majority]
        ann: [vote Left]
        bo: [vote Right]
        gale: [poll decide Right]
        ann: [secret poll Do we camp?]
        ann: [vote Yes]
        ann: [poll close]
    """)
    play.wait(1)
    play.say("""
        ann: [poll result]
        bo: [poll Ale or tea?]
        bo: [poll cancel]
        gale: [poll Who keeps watch? Mara, Tobin]
        bo: [vote Mara]
    """)


def _initiative(play):
    play.say("""
        gale: [initiative: the bridge] [initiative Goblin]
        gale: [void ROLL: it was asleep]
        gale: [initiative Goblin]
        ann: [initiative]
        bo: [initiative]
        gale: [place Mara at 40: ready] [place Tobin at 35: warned] [place Goblin at 30: late]
        gale: [turn Mara: she saw it first]
        ann: [delay after Goblin]
        gale: [skip]
        gale: [turn Mara: again] [deadline 1 day]
    """)
    play.wait(25)
    play.say("""
        gale: [deadline 2 days] [deadline off] [turn Tobin: his moment]
        ann: [next]
        gale: [leave Goblin: it runs]
        bo: [next]
        gale: [end]
    """)
