"""The fiction comes first, and the mechanics open for whoever wants them."""

import pytest

from tests.browser.test_presets import four_against_six
from tests.support.browser import PHONE
from tests.support.fights import fifth_edition
from tests.support.rolling import marks

SWINGS = (
    "She sets her back to the pillar and lets the ogre come. Then she steps in under its arm.",
    "“Here, you great lump!” Cleo shouts. She swings for the back of its knee.",
    "Bram wipes the grave dust from his eyes. He has had enough of this place.",
)
BITTEN = ("Cleo", "Dara", "Cleo", "Dara", "Cleo")


@pytest.fixture
def table(app):
    return fifth_edition(app, ghouls=5)


def test_a_round_of_four_against_six_is_under_2500_pixels_on_a_phone(app, table, seat):
    wizard, *fighters = four_against_six(app, table)
    for player, prose, name in zip(reversed(fighters), SWINGS, ("Dara", "Cleo", "Bram"), strict=True):
        player.post(table.thread, f"{prose}\n\n[attack Ogre with Longsword as {name}, end turn]")
    spell = "Vex rolls a bead of light between her fingers. “Down!” she calls, and lets it fly."
    wizard.post(table.thread, f"{spell}\n\n[use Fireball on mob Ghoul, Ogre as Vex, end turn]", character=1)
    bites = "\n".join(f"[use Bite on {who} as Ghoul {n}, end turn]" for n, who in enumerate(BITTEN, 1))
    table.gale.post(
        table.thread,
        f"The ghouls come out of the smoke, still burning.\n\n{bites}\n\n"
        "Behind them the ogre lifts its club.\n\n[use Club on Cleo as Ogre, end turn]",
        narrator=True,
    )
    for reader in (wizard, table.gale):
        page = seat(reader, viewport=PHONE)
        assert marks(page, f"/threads/{table.thread}") == ["sound"] * 10
        first, *_, last = (post.bounding_box() for post in page.locator("article.post").all()[-5:])
        assert last["y"] + last["height"] - first["y"] < 2500
    assert "Round 2" in page.locator(".conflict").text_content()
