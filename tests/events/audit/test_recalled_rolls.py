"""A ruling on an amended roll reads the rolls after it, of which a player's archive may lack some."""

import pytest

from tests.events.audit.forging import Forgery, archive_of, verified, wrong
from tests.rules.fursona.cast import MARA

POWER = "[spend Old Flame power]"


@pytest.mark.parametrize("amending", [POWER, f"[whisper gale]{POWER}[/whisper]"])
def test_every_archive_passes_and_a_forged_recollection_fails(fursona, site, amending):
    gale, ann, bo, thread = fursona.gale, fursona.ann, fursona.bo, fursona.thread
    ann.api(
        "POST",
        f"/games/{fursona.game}/forms/character",
        answers={k: str(v) for k, v in MARA.items()} | {"name": "Mara"},
    )
    gale.post(thread, "[approve Mara] [session start]")
    ann.post(thread, "[roll Athletics + Physical]")
    gale.post(thread, "[secret roll sum 1d20]")
    ann.post(thread, amending)
    ann.post(thread, "[roll Athletics + Physical]")
    gale.post(thread, "[correct #1 vs 2: steep] [void #3: no]")
    assert "Without roll 3, Mara" in bo.page(f"/threads/{thread}")

    archives = [archive_of(site, fursona.game, who.account.id) for who in (gale, ann, bo)]
    assert [verified(archive).rolls for archive in archives] == [4, 4, 4]
    log = Forgery(archives[0])
    ruling = len(log.events) - 1
    recalled = log.facts(ruling, "attempt-recalled")
    assert len(recalled) == (amending == POWER)
    for fact in recalled:
        del fact["attempt"]["pool"]["amendments"]
        assert wrong(log.signed(site.signer)).position == ruling
