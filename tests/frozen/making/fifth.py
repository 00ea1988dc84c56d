"""Freeform on the 5e preset: actions, conditions, saves, and a character from a file."""

import json

from tests.rules.freeform.presets.tables import BRAM, OGRE
from tests.rules.sheet_files.characters import beyond


def play_fifth(play):
    play.fill("gale", "rules", {"rule-each-side-acts-together": "on"})
    play.fill("ann", "ready-made", {})
    play.say("gale: [approve Vex]")
    play.cast("bo", "Bram", BRAM)
    play.cast("gale", "Ogre", OGRE | {"counter-hp": 200})
    play.cast("gale", "Wolf", OGRE)
    play.say("""
        gale: An ogre steps out. [show Ogre]
        gale: [roll Perception for the party vs 12]
        ann: [roll Arcana vs 13]
        bo: [attack Ogre with Longsword]
        ann: [cast Fireball on Ogre]
        gale: [condition Vex poisoned until Constitution save DC 12]
        gale: [initiative Vex, Bram, Ogre, Wolf]
        gale: [place Vex at 40: ready] [place Ogre at 35: roused]
        gale: [place Bram at 30: late] [place Wolf at 25: later]
        gale: [turn Ogre: it roars]
        gale: [damage Bram 44]
        gale: [next all]
        ann: [heal Bram 1d4]
        gale: [damage Bram 6]
        gale: [condition Bram stable]
    """)
    play.take("ann", "save")
    play.end_fights()
    _import_character(play)


def _import_character(play):
    file = beyond(removedHitPoints=3, currencies={"gp": 15})
    answer = play.ann.app.test_client().post(
        f"/api{play.home}/characters/import",
        data=json.dumps(file),
        headers={"Authorization": f"Bearer {play.ann.token}"},
    )
    assert answer.status_code < 300, answer.text
    play.say("gale: [approve Orla]")
