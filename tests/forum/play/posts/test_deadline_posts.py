import re
from html import unescape

import pytest

from events.writing.deadlines import carry_out_deadline
from tests.events.audit.forging import archive_of, verified
from tests.forum.play.threads.scenes import race
from tests.forum.play.threads.turns import TURNS
from tests.support.clock import let_pass


def test_a_post_made_by_a_deadline_is_the_sites_and_not_the_gms(fursona, monkeypatch):
    race(fursona)
    gale, thread = fursona.gale, fursona.thread
    fursona.ann.post(thread, "[order attack]")
    gale.post(thread, "[deadline 1 hour]")
    let_pass(monkeypatch, 3601)
    carry_out_deadline(fursona.site, fursona.game)

    number, post = re.findall(
        r'<article [^>]*id="post-(\d+)"(.*?)</article>', gale.page(f"/threads/{thread}"), re.DOTALL
    )[-1]
    assert '"speaker">Deadline<' in post
    assert "by standing order" in post
    assert "gale" not in post
    assert "/edit" not in post
    assert gale.request("PATCH", f"/posts/{fursona.game}-{number}", text="Mine.").status_code == 403
    assert "latest by the site" in gale.page(f"/games/{fursona.game}")
    assert "The site, when a deadline passed, for Mara" in gale.page(f"/games/{fursona.game}/rolls/1")

    desk = f"/games/{fursona.game}/rolls"
    assert "Deadline in <a" in gale.page(desk)
    assert "Deadline,Mara" in gale.page(f"{desk}.csv")
    assert "No roll that you can see matches" in gale.page(f"{desk}?member=1")
    assert re.search(r"by standing order\.\s*<small>Deadline,", gale.page(f"/characters/{fursona.game}-1"))


def test_with_no_order_the_card_and_the_gms_home_say_who_is_overdue(fursona, monkeypatch):
    race(fursona)
    gale, thread = fursona.gale, fursona.thread
    gale.post(thread, "[attack as Warden] [deadline 90 minutes]")
    let_pass(monkeypatch, 5401)
    carry_out_deadline(fursona.site, fursona.game)
    page = fursona.bo.page(f"/threads/{thread}")
    assert ("overdue" in page, '"speaker">Deadline<' in page) == (True, False)
    assert "Mara is overdue" in gale.page("/")


def test_a_players_buttons_are_above_the_gms_reply_box_only_while_she_is_overdue(fursona, monkeypatch):
    def offered(person):
        page = person.page(f"/threads/{thread}").partition("<textarea")[0]
        return [
            bool(re.search(rf'{place}.*?value="\[attack[^"]* as Mara\]', page, re.DOTALL)) for place in places
        ]

    race(fursona)
    gale, thread, places = fursona.gale, fursona.thread, ('class="turn-bar"', 'id="owed"')
    gale.post(thread, "[attack as Warden] [deadline 1 hour]")
    assert offered(gale) == [False, False]
    let_pass(monkeypatch, 3601)
    carry_out_deadline(fursona.site, fursona.game)
    assert (offered(gale), offered(fursona.bo)) == ([True, True], [False, False])
    gale.post(thread, "[parry as Mara]")
    assert offered(gale) == [False, False]


@pytest.mark.parametrize(
    ("game", "tags", "listed"),
    [
        ("fursona", "", ["Warden's turn in conflict #1 (overdue)", "Mara is overdue in conflict #1"]),
        ("no preset", "[skip]", ["Goblin's turn (overdue)"]),
        (
            "5e attack",
            "[skip]",
            ["Ogre's turn (overdue)", "The turn of Ghoul 1 and 1 other (overdue)", "All your turns"],
        ),
    ],
)
def test_the_gms_home_lists_an_overdue_npc_once(app, monkeypatch, game, tags, listed):
    table, _, _ = TURNS[game](app)
    table.gale.post(table.thread, f"{tags} [deadline 1 hour]")
    let_pass(monkeypatch, 3601)
    carry_out_deadline(table.site, table.game)
    assert re.findall(r'<li><a href="/threads/[^>]*>([^<]*)', unescape(table.gale.page("/"))) == listed


def test_an_order_that_has_followed_a_rename_passes_everyones_audit(fursona, monkeypatch):
    race(fursona)
    gale, thread = fursona.gale, fursona.thread
    fursona.ann.post(thread, "[order attack Warden]")
    gale.post(thread, "[deadline 1 hour] [rename Warden: Gaoler] [parry as Gaoler]")
    let_pass(monkeypatch, 3601)
    carry_out_deadline(fursona.site, fursona.game)
    assert "Mara attacks Gaoler" in fursona.ann.page(f"/threads/{thread}")
    for person in (gale, fursona.ann, fursona.bo):
        assert verified(archive_of(fursona.site, fursona.game, person.account.id)).rolls == 2


def test_the_gm_is_told_of_a_winner_who_leaves_the_consequence_unstated(fursona, monkeypatch):
    race(fursona)
    gale, ann, thread = fursona.gale, fursona.ann, fursona.thread

    def told_after(seconds):
        let_pass(monkeypatch, seconds)
        carry_out_deadline(fursona.site, fursona.game)
        return "Mara is overdue in conflict #1" in gale.page("/")

    ann.post(thread, "[order attack]")
    gale.post(thread, "[deadline 1 hour] [flee as Warden]")
    assert "State the consequence in conflict #1" in ann.page("/")
    assert (told_after(3000), told_after(601)) == (False, True)
    page = ann.page(f"/threads/{thread}")
    assert (">overdue<" in page, '"speaker">Deadline<' in page) == (True, False)
    assert "The deadline was <time" in page
    assert "be carried out" not in ann.page(f"/games/{fursona.game}/conflicts/1")

    ann.post(thread, "[consequence: the gate opens]")
    assert not told_after(3601)
    gale.post(thread, "[reject #1: too easy]")
    assert (told_after(3000), told_after(601)) == (False, True)
    for person in (gale, ann, fursona.bo):
        assert verified(archive_of(fursona.site, fursona.game, person.account.id)).rolls == 0
