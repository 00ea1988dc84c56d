"""The fix for a missing or fallen target is the same action, with all that was typed in it."""

import pytest

from tests.forum.play.threads.turns import AGAINST_TWO, TURNS

MENDED = {
    "fursona": {
        "[attack]": "[attack %s]",
        '[secret attack -1 "fog" #2 as Mara: a dive]': '[secret attack %s -1 "fog" #2 as Mara: a dive]',
        "[attack #2: a dive]": "[attack %s #2: a dive]",
        '[attack #2 -1 "fog"]': '[attack #2 %s -1 "fog"]',
    },
    "firan": {
        "[roll Charisma + gossip]": "[roll Charisma + gossip vs %s]",
        '[roll Cha -2 "dull as rain" in #2: a hint]': '[roll Cha -2 "dull as rain" vs %s in #2: a hint]',
        "[roll Cha as Josila]": "[roll Cha vs %s as Josila]",
    },
    "further": {
        '[attack + Cutlass - "fog": a lunge]': '[attack %s + Cutlass - "fog": a lunge]',
        "[attack: a lunge]": "[attack %s: a lunge]",
    },
}


@pytest.mark.parametrize("system", MENDED)
def test_each_fix_adds_a_foe_and_can_be_posted(app, system):
    table, ann, _ = TURNS[system](app)
    table.gale.post(table.thread, f"[end #1: enough] {AGAINST_TWO[system]}")
    for typed, mended in MENDED[system].items():
        fixes = ann.refused(table.thread, typed)["fixes"][:2]
        assert fixes == [mended % "Rook 1", mended % "Rook 2"]
        ann.api("POST", f"/threads/{table.thread}/preview", text=fixes[1])
    assert len(ann.post(table.thread, fixes[0])["rolls"]) == 1


def test_a_foe_who_has_gone_is_replaced(app):
    table, ann, _ = TURNS["further"](app)
    table.gale.post(table.thread, f"[end #1: enough] {AGAINST_TWO['further']} [flee as Rook 1]")
    refused = ann.refused(table.thread, "[attack rook 1 + Cutlass]")
    assert refused["fixes"][0] == "[attack Rook 2 + Cutlass]"
