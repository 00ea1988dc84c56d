"""Reacting to a post without making another."""

import re

import pytest

from events.imports.pictures import PictureImporter
from events.projections.catch_up import start_rebuild
from forum.people.accounts.deletion import delete_account
from forum.play.reactions.reactions import stamp_of
from tests.support.exports import chat, imported
from tests.support.logs import finish_work, log_size, number


def given(person, post):
    listed = person.api("GET", f"/posts/{post}/reactions")["reactions"]
    return {each["name"]: each["members"] for each in listed}


@pytest.mark.both_databases
def test_a_reaction_toggles_logs_nothing_and_goes_with_its_account(table):
    post = table.gale.post(table.thread, "The bridge falls.")["id"]
    size, path = log_size(table.site, table.game), f"/posts/{post}/reactions"
    for person, name in ((table.bo, "gasp"), (table.ann, "gasp"), (table.ann, "Gasp"), (table.ann, "cry")):
        person.api("PUT", f"{path}/{name}")
    assert table.ann.submit(path, remove="cry").status_code == 303
    assert table.ann.request("PUT", f"{path}/shrug").status_code == 422
    assert given(table.gale, post) == {"gasp": ["ann", "bo"]}
    assert log_size(table.site, table.game) == size
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert delete_account(table.site, table.ann.account)
    assert given(table.gale, post) == {"gasp": ["bo"]}


def test_an_open_page_hears_only_of_reactions_that_its_reader_may_see(table):
    def news(person, stamp):
        query = f"page=1&since={log_size(table.site, table.game)}&reacted={stamp}"
        return person.browser.get(f"/threads/{table.thread}/news?{query}").status_code

    secret = table.gale.post(table.thread, "[whisper @ann]Run.[/whisper]")["id"]
    both = table.gale.post(table.thread, "[whisper @ann]Left.[/whisper] [whisper @bo]Right.[/whisper]")["id"]
    stamp = re.search(r'data-reacted="(\d+)"', table.bo.page(f"/threads/{table.thread}"))[1]
    for post in (secret, both):
        table.ann.api("PUT", f"/posts/{post}/reactions/love")
        assert (given(table.bo, post), given(table.gale, post)) == ({}, {"love": ["ann"]})
    assert table.bo.request("PUT", f"/posts/{secret}/reactions/love").status_code == 404
    assert (news(table.bo, stamp), news(table.gale, stamp)) == (204, 200)
    table.gale.api("DELETE", f"/posts/{both}")
    assert given(table.ann, both) == {}


def test_an_open_page_hears_of_a_reaction_where_its_posts_are_out_of_order(table, monkeypatch):
    """An import's posts take their ids as they are logged, and their places when it ends."""

    def just_before_the_end(_):
        table.ann.post(table.thread, "Meanwhile.")
        return ()

    monkeypatch.setattr(PictureImporter, "warnings", just_before_the_end)
    imported(table, chat(("Old hand", "Long ago.")), thread=number(table.thread))
    above, below = (post["id"] for post in table.bo.api("GET", f"/threads/{table.thread}/posts")["posts"])
    assert number(above) > number(below)
    query = f"page=1&since={log_size(table.site, table.game)}&reacted={stamp_of({})}"
    news = f"/threads/{table.thread}/news?{query}"
    assert table.bo.browser.get(news).status_code == 204
    table.ann.api("PUT", f"/posts/{below}/reactions/love")
    assert table.bo.browser.get(news).status_code == 200


def test_an_idle_page_asks_for_news_without_its_posts_being_read_again(table, monkeypatch):
    table.ann.post(table.thread, "Quiet.")
    page = table.bo.page(f"/threads/{table.thread}")
    since, reacted = (re.search(rf'data-{name}="(\d+)"', page)[1] for name in ("since", "reacted"))
    news = f"/threads/{table.thread}/news?page=1&since={since}&reacted={reacted}"
    assert table.bo.browser.get(news).status_code == 204
    monkeypatch.delattr("forum.play.reactions.polling.read_page")
    assert table.bo.browser.get(news).status_code == 204
