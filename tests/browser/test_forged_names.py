"""A changed server acts in a member's name, and hides that it is unsigned. The thread's page catches it."""

from msgspec.structs import replace
from playwright.sync_api import expect

from events.game.changes import MemberSeated
from events.log.hashing import commit_nonce
from events.reading import acts, posts, signatures
from events.reading.threads import find_post
from events.writing import drafts
from events.writing import posts as writing
from forum.play.posts import drawing
from forum.play.signing import api
from rules.audience import TABLE
from tests.support.browser import PHONE, assert_accessible
from tests.support.cast import add_character
from tests.support.hosts import edit_parts, rebuild_tree
from tests.support.logs import allow_forgery, number
from tests.support.rolling import checked_marks, send
from tests.support.signers import Signer, text

UNSIGNED = "The page shows it as signed, but its author didn't sign it."


def hush(monkeypatch):
    """The site marks nothing, and tells nobody of what is unsigned in their name."""
    for module in (posts, acts):
        monkeypatch.setattr(module, "deed_standing", lambda *_: "signed")
    monkeypatch.setattr(api, "own_unsigned", lambda *_: [])


def test_a_post_an_edit_a_ruling_and_a_void_in_anothers_name_are_caught(table, seat, monkeypatch):
    ann, bo = seat(table.ann), seat(table.bo, viewport=PHONE)
    send(ann, table, "Hers alone. [roll 1d20]", "first")
    edited = send(ann, table, "I keep my gold.", "second")
    table.ann.api("PATCH", f"/posts/{edited['id']}", text="I give up my gold.", version=edited["version"])
    table.ann.post(table.thread, "I surrender.")
    table.gale.post(table.thread, "[void #1: It never happened]")
    key = Signer(table.gale, table.game).added()
    table.gale.post(table.thread, "[roll 1d6]", commitment=text(commit_nonce(b"n" * 32)))
    table.gale.api("POST", f"/games/{table.game}/signatures", signatures=key.statements()[-1:])
    table.gale.api("POST", f"/games/{table.game}/rolls/2/void")
    expect(checked_marks(bo, table).locator(".standing")).to_have_text([*["· unsigned"] * 3, "unsigned void"])
    expect(bo.locator(".alarm")).to_have_count(0)
    hush(monkeypatch)
    Signer(table.gale, table.game).added()  # A page is kept until the log moves.

    for page in (ann, bo):
        flagged = (
            checked_marks(page, table)
            .locator("article.post")
            .evaluate_all("posts => posts.map(post => post.querySelector('.unproven')?.title ?? '')")
        )
        void = "The page shows the void of roll 2 as signed, but its member didn't sign it."
        assert flagged == ["", UNSIGNED, UNSIGNED, UNSIGNED, void]
        expect(page.locator(".alarm")).to_contain_text(UNSIGNED)
    assert_accessible(bo)


def test_a_signed_post_that_is_shown_under_another_name_is_caught(table, seat, monkeypatch):
    mara, gale = add_character(table, table.ann, "Mara"), seat(table.gale)
    sent = [number(send(gale, table, "I surrender.", key, narrator=key == "b")["id"]) for key in "abc"]
    forgeries = [{"name": "ann"}, {"author": "ann"}, {"speaker": mara, "name": "Mara"}]
    honest, shown_as = posts.see_post, dict(zip(sent, forgeries, strict=True))

    def forged(view, post, *more):
        return replace(honest(view, post, *more), **shown_as[post.id])

    monkeypatch.setattr(drawing, "see_post", forged)
    page = checked_marks(seat(table.bo), table)
    assert page.locator(".unproven").evaluate_all("flags => flags.map(flag => flag.title)") == [
        *["The page shows it as by ann, but the log has it as by gale."] * 2,
        "The page and the log differ on which character it is written as.",
    ]
    expect(page.locator(".alarm")).to_contain_text("as by ann")


def test_a_post_that_another_member_edited_and_signed_is_caught(table, seat, monkeypatch):
    post = send(seat(table.ann), table, "I refuse.")["id"]
    gale = Signer(table.gale, table.game).added()
    for module in (drafts, writing):
        monkeypatch.setattr(module, "own_post", lambda view, at: replace(find_post(view, at), member=1))
    table.gale.api("PATCH", f"/posts/{post}", text="I agree.")
    gale.sign_all()
    page = checked_marks(seat(table.bo), table)
    expect(page.locator("article.post")).to_contain_text("I agree.")
    expect(page.locator(".alarm")).to_contain_text("another member edited it")


def test_a_post_that_is_logged_as_the_sites_cant_be_shown_under_a_members_name(table, seat):
    ann, thread = seat(table.ann), f"/threads/{table.thread}"

    def post_as_site(writer):
        draft = drafts.read_text("freeform", "I surrender.")
        prepared = drafts.prepare_post(writer, number(table.thread), draft, drafts.Voice(), overdue=True)
        writing.log_post(writer, "I surrender.", prepared)

    table.gale.actor(table.game).write("pretend", post_as_site)
    expect(checked_marks(ann, table).locator(".speaker")).to_have_text("Deadline")
    expect(ann.locator(".alarm")).to_have_count(0)
    forged = table.ann.page(thread).replace(">Deadline<", ">bo<").replace("posted by the site · ", "")
    ann.route(f"**{thread}", lambda route: route.fulfill(body=forged, content_type="text/html"))
    expect(checked_marks(ann, table).locator(".alarm")).to_contain_text(
        "The page shows it as by bo, but the log has it as by the site."
    )


def test_a_new_name_passes_and_one_that_is_held_back_is_said_to_be_unchecked(table, seat, monkeypatch):
    send(seat(table.ann), table, "Hers alone.")

    def rename(writer):
        renamed = replace(writer.state.game.members[2], name=writer.store_text("Ånn <&>", TABLE))
        writer.append("change", MemberSeated(TABLE, 2, renamed))

    table.ann.actor(table.game).write("rename", rename)
    page = checked_marks(seat(table.bo), table)
    expect(page.locator(".speaker")).to_have_text("Ånn <&>")
    expect(page.locator(".alarm, .unproven, .nameless")).to_have_count(0)
    monkeypatch.setattr(signatures, "position_of", lambda _: 0)
    page = checked_marks(seat(table.gale), table)
    expect(page.locator(".nameless")).to_have_text("name unchecked")
    expect(page.locator(".alarm")).to_have_count(0)


def test_a_key_that_is_kept_from_its_members_browsers_signs_nothing(table, seat, monkeypatch):
    ann, thief = seat(table.ann), Signer(table.ann, table.game).added()
    table.ann.post(table.thread, "I surrender.")
    thief.sign_all()
    monkeypatch.setattr(api, "see_keys", lambda view: signatures.see_keys(view)[:-1])
    expect(checked_marks(ann, table).locator(".alarm")).to_contain_text(UNSIGNED)


def test_a_signed_post_that_the_host_rewrites_fails_in_a_browser_that_never_saw_the_game(table, seat):
    send(seat(table.ann), table, "I refuse.")
    allow_forgery(table.site)
    edit_parts(table.site, table.game, "segment", lambda part: part.update(source="I agree."))
    rebuild_tree(table.site, table.game)
    expect(checked_marks(seat(table.bo), table).locator(".alarm")).to_contain_text(UNSIGNED)


def test_a_host_cant_pass_a_post_off_as_older_than_signing(table, seat, monkeypatch):
    ann = seat(table.ann)
    table.ann.post(table.thread, "I surrender.")
    hush(monkeypatch)
    thread = f"/threads/{table.thread}"
    forged = table.ann.page(thread).replace("data-first-key", "data-nothing")
    ann.route(f"**{thread}", lambda route: route.fulfill(body=forged, content_type="text/html"))
    expect(checked_marks(ann, table).locator(".alarm")).to_contain_text(UNSIGNED)
