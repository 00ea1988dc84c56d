"""A page that is remembered is never stale, and never another reader's."""

from flask import get_template_attribute

from events.view import open_view
from forum.play.posts.composer import Composer
from tests.support.cast import add_character
from tests.support.logs import number


def test_each_reader_gets_their_own_page_of_the_same_log(table):
    table.gale.post(table.thread, "All hear this. [whisper ann]The key is under the mat.[/whisper]")
    pages = [who.page(f"/threads/{table.thread}") for who in (table.gale, table.ann, table.bo) * 2]
    assert ["under the mat" in page for page in pages] == [True, True, False] * 2
    assert ["Narrator</option>" in page for page in pages] == [True, False, False] * 2


def test_a_page_follows_an_edit_a_deletion_and_a_change_of_role(table):
    post, path = table.ann.post(table.thread, "First words.")["id"], f"/threads/{table.thread}"
    assert "First words." in table.bo.page(path)
    table.ann.api("PATCH", f"/posts/{post}", text="Second words.")
    assert "Second words." in table.bo.page(path)
    table.ann.api("DELETE", f"/posts/{post}")
    assert "Second words." not in table.bo.page(path)
    table.gale.api("PATCH", f"/games/{table.game}/members/3", role="gm")
    assert "Second words." in table.bo.page(path)


def test_the_remembered_parts_of_the_reply_box_read_nothing_of_a_request(app, fursona):
    add_character(fursona, fursona.ann, "Mara")
    with app.app_context(), open_view(fursona.site, fursona.game, fursona.ann.account.id) as view:
        composer = Composer(view, number(fursona.thread))
        for name in ("text", "key", "known", "saved", "added", "editing", "preview", "refusal"):
            setattr(composer, name, Untouchable())
        aids = ("toolbar", "owed_offers", "offers", "rare_offers", "sheet")
        drawn = "".join(get_template_attribute("play/posts/_aids.html", aid)(composer) for aid in aids)
    assert "Mara" in drawn


class Untouchable:
    def __str__(self):
        raise AssertionError("this belongs to one request")

    __bool__ = __str__
