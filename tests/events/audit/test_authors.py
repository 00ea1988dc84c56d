"""A changed server lets a member sign, with their own key, what then shows as someone else's."""

import pytest
from msgspec.structs import replace

from events.game.changes import BannerSet, PostDeleted, SpeechColourSet
from events.reading.threads import find_post
from events.writing import drafts, posts
from rules.audience import both, key
from tests.events.audit.forging import Forgery, archive_of, verified, wrong
from tests.support.cast import add_character
from tests.support.logs import log_size, number
from tests.support.signers import Signer


def archives(table):
    return [archive_of(table.site, table.game, each.account.id) for each in (table.gale, table.ann)]


def assert_last_event_fails(table, reason):
    for archive in archives(table):
        found = wrong(archive)
        assert (found.position, reason in str(found)) == (log_size(table.site, table.game) - 1, True)


def test_a_gm_cant_edit_a_players_post_under_a_signature_of_their_own(table, monkeypatch):
    ann, gale = (Signer(each, table.game).added() for each in (table.ann, table.gale))
    post = table.ann.post(table.thread, "I refuse.")["id"]
    ann.sign_all()
    for module in (drafts, posts):
        monkeypatch.setattr(module, "own_post", lambda view, at: replace(find_post(view, at), member=1))
    table.gale.api("PATCH", f"/posts/{post}", text="I agree.")
    gale.sign_all()
    for archive in archives(table):
        assert "it edits a post that isn't its member's" in str(wrong(archive))


@pytest.mark.parametrize("change", [{"speaker": 1}, {"narrator": True}, {"overdue": True}, {"post": 1}])
def test_an_edit_keeps_its_posts_voice_and_needs_a_post(table, change):
    add_character(table, table.gale, "Grub")
    post = table.gale.post(table.thread, "Hello.")["id"]
    table.gale.api("PATCH", f"/posts/{post}", text="Goodbye.")
    log = Forgery(archives(table)[0])
    log.part(-1, "post").update(change)
    log.part(-1, "segment")["to"] = both(
        log.part(-1, "post")["to"], key("post", log.part(-1, "post")["post"])
    )
    assert "it edits a post that isn't its member's" in str(wrong(log.signed(table.site.signer)))


@pytest.mark.parametrize(
    ("who", "voice"),
    [
        ("gale", {"speaker": 1}),
        ("bo", {"speaker": 1}),
        ("bo", {"speaker": 2}),
        ("bo", {"speaker": 3}),
        ("bo", {"narrator": True}),
        ("gale", {"speaker": 2, "narrator": True}),
    ],
)
def test_a_post_is_in_a_voice_of_its_members_own(table, who, voice):
    add_character(table, table.ann, "Mara")
    add_character(table, table.gale, "Grub")
    getattr(table, who).post(table.thread, "I surrender.")
    for archive in archives(table):
        log = Forgery(archive)
        log.part(-1, "post").update(voice)
        assert "in a voice that its member didn't have" in str(wrong(log.signed(table.site.signer)))


def test_someone_who_was_removed_cant_post(table):
    table.gale.api("PATCH", f"/games/{table.game}/members/3", role="gone")
    table.ann.post(table.thread, "I was never here.")
    log = Forgery(archives(table)[0])
    log.part(-1, "post")["member"], log.part(-1, "text")["to"] = 3, "member:3"
    assert "in a voice that its member didn't have" in str(wrong(log.signed(table.site.signer)))


def test_a_player_cant_delete_anothers_post(table):
    post = number(table.ann.post(table.thread, "I refuse.")["id"])
    deletion = PostDeleted(f"thread:{number(table.thread)}", 3, post)
    table.bo.actor(table.game).write("delete", lambda writer: writer.append("change", deletion))
    assert_last_event_fails(table, "deleted by neither its author nor a GM")


def test_a_deletion_cant_be_kept_from_the_posts_readers(table):
    post = number(table.ann.post(table.thread, "I refuse.")["id"])
    deletion = PostDeleted("gms", 1, post)
    table.gale.actor(table.game).write("delete", lambda writer: writer.append("change", deletion))
    assert "it deletes no post of that thread" in str(wrong(archives(table)[0]))


def test_a_post_may_be_edited_and_deleted_after_its_character_has_changed_hands(table):
    mara = add_character(table, table.ann, "Mara")
    first, second = (table.ann.post(table.thread, "Hello.", character=mara)["id"] for _ in range(2))
    table.gale.post(table.thread, "[hand Mara to bo]")
    table.ann.api("PATCH", f"/posts/{first}", text="Goodbye.")
    table.ann.api("DELETE", f"/posts/{first}")
    table.gale.api("DELETE", f"/posts/{second}")
    assert [verified(each).events for each in archives(table)] == [log_size(table.site, table.game)] * 2


def test_a_player_cant_voice_a_passing_npc_and_no_edit_renames_one(table):
    post = table.gale.post(table.thread, "Hello.", npc="Tom")["id"]
    table.gale.api("PATCH", f"/posts/{post}", text="Goodbye.")
    table.ann.post(table.thread, "I surrender.")
    for position in (-2, -1):
        log = Forgery(archives(table)[0])
        log.part(position, "segment")["npc"] = "The King"
        assert "its passing NPC" in str(wrong(log.signed(table.site.signer)))


@pytest.mark.parametrize("change", [BannerSet("table", 3, 1), SpeechColourSet("table", 3, 1, "red")])
def test_a_player_cant_set_the_banner_or_anothers_speech_colour(table, change):
    add_character(table, table.ann, "Mara")
    table.bo.actor(table.game).write("forge", lambda writer: writer.append("change", change))
    assert "is set by" in str(wrong(archives(table)[0]))
