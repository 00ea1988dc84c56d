"""A host that forges dice, and signs its log again, is caught on the thread's page."""

from base64 import b64encode

import sqlalchemy as sa
from msgspec.structs import replace
from playwright.sync_api import expect

from events.game.deciding import TagRun
from events.game.reader import Reader
from events.log.hashing import commit_nonce
from events.log.parts import Planned
from events.projections.story import posts
from rules.outline import Outline, Scoring
from rules.scene import Scene
from rules.table.rolls import correcting
from rules.table.rolls.plain import Formula
from tests.support.browser import PHONE, assert_accessible
from tests.support.cast import add_character
from tests.support.hosts import copy_of, edit_parts, rebuild_tree
from tests.support.logs import allow_forgery
from tests.support.rolling import clear_storage, go, marks, send
from tests.support.signers import text

OTHER = b64encode(bytes(32)).decode()
NOT_DERIVED = "The dice in the log aren't"


def show_another_face(dice):
    die = dice["rolls"][0]["throws"][0]["dice"][0]
    die[1] = die[1] % 1000 + 1
    return die


def change_face(dice):
    dice["drawn"][0][1] = dice["rolls"][0]["faces"][0] = show_another_face(dice)[1]


def draw_nothing(dice):
    show_another_face(dice)
    dice["drawn"] = dice["rolls"][0]["faces"] = []


def shift_the_stream(dice):
    """The second roll's die is derived, and now stands for the first as well."""
    first, second = dice["rolls"]
    dice["drawn"].append(dice["drawn"][1])
    first["throws"], first["faces"] = second["throws"], [*first["faces"], *second["faces"]]


FORGERIES = [
    ("dice", change_face, NOT_DERIVED),
    ("dice", show_another_face, NOT_DERIVED),
    ("dice", draw_nothing, NOT_DERIVED),
    ("dice", shift_the_stream, NOT_DERIVED),
    ("dice", lambda dice: dice["rolls"][0].update(value=2000), "isn't what its dice come to"),
    ("dice", lambda dice: dice["rolls"][0].update(formula="1d1000+15"), "another roll than"),
    ("dice", lambda dice: dice.update(lapsed="failed", rolls=[]), "shows no dice. They begin"),
    ("dice", lambda dice: dice.update(lapsed="overtaken", rolls=[]), "the rolls that were posted"),
    ("dice", lambda dice: dice.update(secret=OTHER), "The site's secret isn't"),
    ("plan", lambda plan: plan.update(to="gms"), "withheld the plan"),
    ("result", lambda result: result.update(nonce=OTHER), "The random number in the log isn't"),
    ("result", lambda result: result.update(witness_nonce=OTHER), "The witness's random number"),
]


def caught(page, table, reason):
    assert "unsound" in marks(page, f"/threads/{table.thread}"), reason
    expect(page.locator(".act[data-check=unsound]").first).to_contain_text(reason)
    expect(page.locator(".alarm")).to_contain_text(reason)


def test_a_forged_log_fails_even_in_a_browser_that_never_saw_the_game(table, seat):
    page = seat(table.ann)
    send(page, table, "[roll 2#1d1000+5]")
    allow_forgery(table.site)
    for kind, change, reason in [*FORGERIES, ("dice", change_face, "changed after it was logged")]:
        clear_storage(page)
        put_back = copy_of(table.site)
        edit_parts(table.site, table.game, kind, change)
        if "after it was logged" not in reason:
            rebuild_tree(table.site, table.game)
        caught(page, table, reason)
        put_back()


def test_a_page_that_differs_from_the_log_fails_though_it_was_ticked_before(table, seat):
    mara = add_character(table, table.ann, "Mara")
    post = table.ann.post(table.thread, "[roll 1d20+100 # Climb]", character=mara)
    (face,), thread = post["rolls"][0]["faces"], f"/threads/{table.thread}"
    page, honest = seat(table.bo), table.bo.page(thread)
    assert marks(page, thread) == ["sound"]
    for true, false, what in [
        (f"<span>{face}</span>", "<span>21</span>", "the dice"),
        (f"{face + 100}</strong>", "121</strong>", "the outcome"),
        ('class="dice"', 'class="dice lone"', "the outcome"),
        (">Climb<", ">Swim<", "the label"),
        (">Mara: <", ">Tobin: <", "the name"),
        (">1d20+100<", ">1d20+101<", "the formula"),
        (">server roll<", "><", "the kind of roll"),
        (">server roll<", '>server roll</span><span class="kind">witnessed<', "the kind of roll"),
        ('id="post-', 'id="post-1', "a roll from another post"),
    ]:
        forged = honest.replace(true, false)
        page.route(
            f"**{thread}", lambda route, _, html=forged: route.fulfill(body=html, content_type="text/html")
        )
        assert marks(page, thread) == ["unsound"], what
        expect(page.locator(".act[data-check=unsound]")).to_contain_text(what)


def test_a_lone_die_shows_its_number_once(table, seat):
    table.ann.post(table.thread, "[roll 1d20] [roll 1d20+1] [roll 1d20 vs 10] [roll 1d6]")
    page = seat(table.bo)
    assert marks(page, f"/threads/{table.thread}") == ["sound"] * 4
    assert [each.is_visible() for each in page.locator(".outcome").all()] == [False, True, True, True]


def test_a_die_changed_in_the_database_raises_an_alarm_that_stays_in_view(table, seat):
    (face,) = table.ann.post(table.thread, "[roll 1d20]")["rolls"][0]["faces"]
    table.bo.post(table.thread, "And on.\n\n" * 60 + "[roll 1d4]")
    page = seat(table.bo, viewport=PHONE)
    assert marks(page, f"/threads/{table.thread}") == ["sound", "sound"]
    with table.site.database.write() as con:
        for row in con.execute(sa.select(posts)).all():
            changed = row.post.replace(b"[20,%d" % face, b"[20,%d" % (face % 20 + 1))
            con.execute(posts.update().where(posts.c.id == row.id).values(post=changed))
    copy_of(table.site)()
    assert marks(page, f"/threads/{table.thread}") == ["unsound", "sound"]
    page.locator(".composer textarea").first.scroll_into_view_if_needed()
    for warning in (".alarm-bar", ".alarm-reminder"):
        expect(page.locator(warning)).to_contain_text("“The Salt Road” failed a check")
    expect(page.locator(".alarm-bar")).to_be_in_viewport()
    assert_accessible(page)

    bare = seat(table.ann, "indexedDB.open = () => { throw new Error('off') }")
    assert marks(bare, f"/threads/{table.thread}") == ["unsound", "sound"]
    expect(bare.locator(".alarm-bar, .alarm-reminder")).to_have_count(2)


def plan_instead(monkeypatch, change):
    parts = TagRun.parts.fget
    forged = property(
        lambda run: [change(each) if isinstance(each, Planned) else each for each in parts(run)]
    )
    monkeypatch.setattr(TagRun, "parts", forged)


def fifteen(plan):
    step = replace(plan.step, formulas=(Formula("1d20+15"),))
    return replace(plan, step=step, outlines=(Outline("1d20+15"),))


def test_an_author_keeps_her_nonce_unless_the_plan_is_what_she_typed(table, seat, monkeypatch):
    page, opened = seat(table.ann), []
    page.on("request", lambda request: request.url.endswith("/open") and opened.append(request))
    forgeries = [
        (lambda plan: replace(plan, to="gms"), "doesn't say which dice will fall"),
        (lambda plan: replace(plan, outlines=()), "doesn't say which dice will fall"),
        (lambda plan: replace(plan, dice_to="gms"), "more secret than it was typed"),
        (
            lambda plan: replace(plan, sender=replace(plan.sender, blind=True)),
            "more secret than it was typed",
        ),
        (fifteen, "has 1d20+15 for a tag that asks for 1d20+5"),
    ]
    for key, (change, reason) in enumerate(forgeries):
        with monkeypatch.context() as patch:
            plan_instead(patch, change)
            assert reason in send(page, table, "[roll 1d20+5]", f"form{key}")["error"]
    assert opened == []


def test_an_author_keeps_her_nonce_if_the_logged_tag_is_cut_to_be_unreadable(table, seat, monkeypatch):
    page, store = seat(table.ann), Scene.store_text
    monkeypatch.setattr(Scene, "store_text", lambda scene, text, *to: store(scene, text.rstrip("]"), *to))
    plan_instead(monkeypatch, fifteen)
    assert "isn't in the post that was sent" in send(page, table, "[roll 1d20+5]")["error"]
    assert table.rolls(table.bo)[0]["status"] == "pending"


def test_a_roll_cannot_borrow_a_lucky_rolls_dice(table, seat, monkeypatch):
    faces = table.gale.post(table.thread, "[roll 3d6]")["rolls"][0]["faces"]
    borrowed = Outline("3d6", scoring=Scoring(("3d6",), kept=(tuple(faces),), earlier=(1,)))
    page = seat(table.ann)
    plan_instead(monkeypatch, lambda plan: replace(plan, outlines=(borrowed,)))
    assert "doesn't correct that roll" in send(page, table, "[roll 3d6]")["error"]
    assert table.rolls(table.bo)[1]["status"] == "pending"
    caught(seat(table.bo), table, "doesn't correct that roll")


def test_an_onlooker_catches_another_formula_than_the_tags(table, seat, monkeypatch):
    plan_instead(monkeypatch, fifteen)
    table.ann.post(table.thread, "[roll 1d20+5]")
    caught(seat(table.bo), table, "has 1d20+15 for a tag that asks for 1d20+5")


def test_nobody_witnesses_an_open_roll_whose_plan_is_withheld(table, seat, monkeypatch):
    table.gale.post(table.thread, "[roll 1d20]", witnessed=True)
    opens = Reader.opens
    with monkeypatch.context() as patch:
        patch.setattr(
            Reader, "opens", lambda who, part, at: not isinstance(part, Planned) and opens(who, part, at)
        )
        page = seat(table.ann)
        expect(page.get_by_text("doesn't show you which dice will fall")).to_be_visible()
        assert table.rolls(table.bo)[0]["status"] == "pending"
    go(page, page.url)
    assert "faces" in table.rolls(table.bo)[0]


def test_a_roll_that_is_called_witnessed_needs_its_witnesss_signature(table, seat):
    table.gale.post(table.thread, "[roll 5d20]", witnessed=True)
    table.ann.api("POST", f"/games/{table.game}/rolls/1/witness", commitment=text(commit_nonce(bytes(32))))
    table.ann.api("POST", f"/games/{table.game}/rolls/1/open", nonce=OTHER)
    page, thread = seat(table.bo), f"/threads/{table.thread}"
    assert marks(page, thread) == ["sound"]
    forged = table.bo.page(thread).replace("unsigned witness", "witnessed")
    page.route(f"**{thread}", lambda route: route.fulfill(body=forged, content_type="text/html"))
    caught(page, table, "its witness didn't sign it")


def test_a_correction_can_keep_only_the_dice_that_fell(table, seat, monkeypatch):
    game = table.gale.api("POST", "/games", name="Another", system="fursona")["id"]
    table = type(table)(
        game, table.gale.api("POST", f"/games/{game}/threads", title="Play")["id"], *[table.gale] * 3
    )
    faces = table.gale.post(table.thread, "[roll 3d6]")["rolls"][0]["faces"]
    honest, others = correcting.ThrowMissing, tuple(faces[0] % 5 + 1 for _ in range(3))
    monkeypatch.setattr(
        correcting,
        "ThrowMissing",
        lambda number, pool, label: honest(number, replace(pool, first=others), label),
    )
    table.gale.post(table.thread, "[correct #1 +1: one more]")
    caught(seat(table.gale), table, "aren't those of roll 1")


def test_a_log_cannot_go_back_to_a_form_that_needs_no_plan(table, seat, monkeypatch):
    def outdate(dice):
        (roll,) = dice["rolls"]
        dice["part"], roll["outcome"] = "dice/1", str(roll["value"])

    page = seat(table.ann)
    plan_instead(monkeypatch, lambda plan: replace(plan, to="gms"))
    table.bo.post(table.thread, "[roll 1d20]")
    allow_forgery(table.site)
    edit_parts(table.site, table.game, "dice", outdate)
    rebuild_tree(table.site, table.game)
    caught(page, table, "went back to an old form")
