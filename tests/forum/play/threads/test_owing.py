"""Where a notification lands, and what the page keeps in reach."""

import html
import re

import pytest

from rules.offer import Offer
from tests.forum.notices.notifications.doing import work
from tests.forum.play.threads.turns import AGAINST_TWO, TURNS
from tests.support.fights import add_ready_made, begin_fight, fifth_edition
from tests.support.logs import number
from tests.support.people import Table


def landing(person, kind):
    work(person.site)
    url = next(n["url"] for n in person.api("GET", "/notifications")["notifications"] if n["kind"] == kind)
    return person.browser.get(url).location


def bar(table, person, page=1):
    found = re.search(
        r'<section class="turn-bar".*?</section>', person.page(f"/threads/{table.thread}?page={page}"), re.S
    )
    return html.unescape(found[0]) if found else ""


def group(table, person, name):
    page = html.unescape(person.page(f"/threads/{table.thread}"))
    return re.search(rf'(?:data-group|aria-label)="{name}".*?(?:</details>|</div>)', page, re.S)[0]


def test_a_turn_lands_on_the_first_unread_post_of_its_own_thread(app):
    table, ann, _ = TURNS["fursona"](app)
    for n in range(20):
        table.bo.post(table.thread, f"Post {n}")
    newer = table.gale.api("POST", f"/games/{table.game}/threads", title="Elsewhere")["id"]
    table.bo.post(newer, "The newest post of all.")
    assert landing(ann, "turn") == f"/threads/{table.thread}?page=1#unread"
    assert f'href="/threads/{table.thread}/unread">Mara&#39;s turn in conflict #1' in ann.page("/")
    assert "Attack Warden" in bar(table, ann)
    assert landing(ann, "turn") == f"/threads/{table.thread}?page=2#unread"
    assert 'turn-bar" aria' not in ann.page(f"/threads/{newer}")
    ann.page(f"/threads/{table.thread}?page=2")
    assert landing(ann, "turn") == f"/threads/{table.thread}?page=last#latest"


def test_a_mention_lands_on_what_is_unread_before_it_and_never_past_it(table):
    table.gale.post(table.thread, "A door opens.")
    mention = table.gale.post(table.thread, "What now, @ann?")["id"]
    assert landing(table.ann, "mention") == f"/threads/{table.thread}?page=1#unread"
    table.ann.page(f"/threads/{table.thread}")
    table.gale.post(table.thread, "It shuts.")
    assert landing(table.ann, "mention") == f"/posts/{mention}"


def test_the_bar_is_only_for_whoever_owes(app):
    table, ann, _ = TURNS["fursona"](app)
    assert ["Warden's turn" in bar(table, table.gale), "Mara's turn" in bar(table, ann)] == [True, True]
    assert bar(table, table.bo) == ""


def test_the_bar_keeps_the_last_weapon_and_foe_and_turns_from_a_foe_who_is_down(app):
    table, ann, _ = TURNS["5e attack"](app)
    ann.post(table.thread, "[attack ogre with dagger]")
    assert "[attack Ogre with Dagger as Vex, end turn]" in bar(table, ann)
    for n in range(20):
        table.bo.post(table.thread, f"Post {n}")
    assert "[attack Ogre with Dagger as Vex, end turn]" in bar(table, ann, page=2)
    table.gale.post(table.thread, "[damage Ogre 500]")
    assert "[attack Ghoul 1 with Dagger as Vex, end turn]" in bar(table, ann)


YARD = "[map Yard 9x9 fog] [fog clear A1-C3] [move %s A1]"


def test_the_bar_aims_only_at_a_foe_in_sight_and_tells_nothing_of_the_others(app):
    table, ann, _ = TURNS["5e attack"](app)

    def after(tags):
        table.gale.post(table.thread, tags)
        return re.findall(r"\[attack (.*?) with", bar(table, ann))

    def offers():
        return ann.api("GET", f"/games/{table.game}/actions?thread={number(table.thread)}")

    assert after(YARD % "Vex") == []
    assert after("[move Ogre B2]") == ["Ogre"]
    never_placed = offers(), bar(table, ann)
    assert after("[move Ghoul 1 H8]") == ["Ogre"]
    assert (offers(), bar(table, ann)) == never_placed
    ann.post(table.thread, "[attack ogre with dagger]")
    assert after("[move Ghoul 2 C3] [token Ogre hide]") == ["Ghoul 2"]
    assert after("[map off]") == ["Ogre"]


@pytest.mark.parametrize(
    ("system", "hero"), [("fursona", "Mara"), ("firan", "Josila"), ("further", "Ysolde")]
)
def test_every_system_suggests_the_foe_who_is_in_sight(app, system, hero):
    table, ann, _ = TURNS[system](app)
    placed = f"{YARD % hero} [move Rook 1 H8] [move Rook 2 B2]"
    table.gale.post(table.thread, f"[end #1: enough] {AGAINST_TWO[system]} {placed}")
    assert set(re.findall(r"Rook \d", bar(table, ann))) == {"Rook 2"}


def test_a_token_is_offered_beside_the_rolls(app):
    table, ann, _ = TURNS["fursona"](app)
    ann.post(table.thread, "[attack]")
    assert "[spend Old Flame power as Mara]" in group(table, ann, "Mara rolls")


def test_an_epic_point_is_offered_beside_the_attack(app):
    table, ann, _ = TURNS["further"](app)
    assert "epic" not in group(table, ann, "Ysolde in combat #1")
    table.gale.post(table.thread, "[award Ysolde 1 epic]")
    assert (tag := "[attack + epic #1 as Ysolde]") in group(table, ann, "Ysolde in combat #1")
    assert number(ann.post(table.thread, tag)["id"])


@pytest.mark.parametrize(("preset", "action"), [("forged", "Push yourself"), ("fate", "Invoke an aspect")])
def test_an_action_that_only_spends_is_offered_beside_the_checks(app, preset, action):
    table = Table.of(app, "freeform", preset=preset)
    name = add_ready_made(table, table.ann)["name"]
    assert f">{action}</button><small>Costs" in group(table, table.ann, f"{name}'s checks")


def test_an_offer_has_to_say_what_it_does():
    with pytest.raises(TypeError, match="does"):
        Offer("Duel", "Strike", "strike")
    with pytest.raises(ValueError, match="what it does"):
        Offer("Duel", "Strike", "strike", does=" ")


def test_a_mob_is_one_turn_while_several_of_it_owe_one(app):
    table, _, _ = TURNS["fursona"](app)
    gale, thread = table.gale, table.thread
    gale.post(thread, "[end #1: enough] [mob Warden 3: Rook]")
    gale.post(thread, "[conflict Athletics + Physical: Mara vs mob Rook]")

    def listed():
        return re.findall(r">([\w ]+)'s turn in conflict #2<", html.unescape(gale.page("/")))

    assert listed() == ["Every Rook"]
    assert "more" not in bar(table, gale)
    gale.post(thread, "[attack as Rook 1]")
    assert listed() == ["Every Rook"]
    gale.post(thread, "[attack as Rook 2]")
    assert listed() == ["Rook 3"]


def test_a_winner_is_named_above_her_side_and_states_the_consequence_from_the_bar(app):
    table, ann, _ = TURNS["fursona"](app)
    table.gale.post(table.thread, "[flee as Warden]")
    assert 'value="[consequence' in bar(table, ann)
    card = ann.page(f"/threads/{table.thread}").partition('class="sides"')[2]
    assert re.findall(r">(Wins|Mara|Warden)<", card)[:3] == ["Wins", "Mara", "Warden"]


def test_once_every_foe_is_down_the_gm_is_asked_to_end_the_fight_and_nobody_to_attack(app):
    begin_fight(table := fifth_edition(app, ghouls=2))
    table.gale.post(table.thread, "[damage mob Ghoul 500]")
    assert ("End the fight" in bar(table, table.gale), "<button" in bar(table, table.ann)) == (False, True)
    table.gale.post(table.thread, "[damage Ogre 500]")
    assert ('value="[end #1]"' in bar(table, table.gale), "<button" in bar(table, table.ann)) == (True, False)
    assert "Every foe is down" in table.gale.page("/")
