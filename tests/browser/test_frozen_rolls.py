"""A browser checks the rolls that release 0.2.0 stored, and accuses nobody."""

import pytest

from tests.frozen.playing_on import finish_rolls
from tests.frozen.test_campaigns import GAMES, unpacked
from tests.frozen.visitors import visitors
from tests.support.hosts import edit_parts, hosting, rebuild_tree
from tests.support.logs import allow_forgery
from tests.support.rolling import doubts, marks

KNOWN_GAPS = ("from before the log said how dice are scored.", "whether they should have changed nothing.")
EVERY_GAME = [
    name if name.endswith("-late") else pytest.param(name, marks=pytest.mark.long) for name in GAMES
]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with (
        visitors(unpacked(tmp_path_factory.mktemp("data")), ["gwen"]) as people,
        hosting(people["gwen"].client.application) as address,
    ):
        yield address


@pytest.mark.parametrize("name", EVERY_GAME)
def test_each_old_roll_is_ticked_or_says_what_only_an_audit_can_check(url, tabs, name):
    for reader in ("gwen", "ann"):
        page = tabs(url, reader)
        found = marks(page, f"/threads/{GAMES[name]['thread']}/whole")
        assert [each for each in doubts(page) if not each.endswith(KNOWN_GAPS)] == []
        assert {"sound", "partial"} & set(found)
        assert page.locator(".alarm").count() == 0


@pytest.mark.parametrize(
    "system",
    ["fursona", *(pytest.param(s, marks=pytest.mark.long) for s in ("firan", "further", "freeform"))],
)
def test_a_roll_that_was_pending_during_the_upgrade_accuses_nobody(tmp_path, tabs, system):
    game = GAMES[f"{system}-pending"]
    rollers = {roll.get(role, "gwen") for roll in game["pending"] for role in ("author", "witness")}
    with (
        visitors(unpacked(tmp_path), rollers) as people,
        hosting(people["gwen"].client.application) as address,
    ):
        finish_rolls(people, game)
        page = tabs(address, "ann")
        marks(page, f"/threads/{game['thread']}/whole")
        assert [each for each in doubts(page) if not each.endswith(KNOWN_GAPS)] == []
        assert page.locator(".alarm").count() == 0


def test_an_old_correction_shows_only_dice_that_were_derived(tmp_path, tabs):
    """Roll 3 of that game keeps the dice of an earlier roll, and the host turns the first into a 6."""

    def raise_a_kept_die(dice):
        roll = dice.get("rolls", [{}])[0]
        if roll and [face for _, face, *_ in roll["throws"][0]["dice"][:8]] == [3, 3, 2, 1, 5, 1, 4, 4]:
            roll["throws"][0]["dice"][0][1] = 6 if len(roll["faces"]) < 8 else 3

    game = GAMES["further-late"]
    with visitors(unpacked(tmp_path), ["gwen"]) as people:
        app = people["gwen"].client.application
        allow_forgery(site := app.extensions["rollbook"])
        edit_parts(site, game["id"], "dice", raise_a_kept_die)
        rebuild_tree(site, game["id"])
        with hosting(app) as address:
            page = tabs(address, "ann")
            marks(page, f"/threads/{game['thread']}/whole")
            assert "Roll 3: The dice that this roll keeps aren't" in page.inner_text(".alarm")
