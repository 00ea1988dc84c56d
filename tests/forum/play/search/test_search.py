from urllib.parse import urlencode

import pytest

from events.projections.catch_up import start_rebuild
from tests.support.logs import finish_work

pytestmark = pytest.mark.both_databases


def found(who, q="", **filters):
    ids, following = [], f"/search?{urlencode({'q': q, **filters})}"
    while following:
        answer = who.api("GET", following)
        ids, following = ids + [post["id"] for post in answer["posts"]], answer["next"]
    return ids


def test_words_match_whatever_their_case_accents_and_endings(table):
    post = table.ann.post(table.thread, "Will drew the **swords** at the Café Noir. 東京の夜 नमस्ते")["id"]
    table.ann.post(table.thread, "Noir is no cafe.")
    for query in ("SWORD", "will", "“cafe noir”", "drew  sword", "東京", "नमस्ते", 'sword" OR', "cafe-noir"):
        assert found(table.bo, query) == ([] if "OR" in query.split() else [post]), query
    assert "<mark>swords</mark>" in table.bo.page("/search?q=sword")
    assert "punctuation" in table.bo.request("GET", "/search?q=*").json["message"]


def test_only_what_the_reader_may_see_now_is_found(table):
    post = table.ann.post(table.thread, "A lantern. [whisper GM]A heliotrope.[/whisper]")["id"]
    assert [found(who, "heliotrope") for who in (table.ann, table.gale, table.bo)] == [[post], [post], []]
    table.ann.api("PATCH", f"/posts/{post}", text="A candle.")
    assert [found(table.gale, word) for word in ("lantern", "heliotrope", "candle")] == [[], [], [post]]
    table.ann.api("DELETE", f"/posts/{post}")
    assert [found(who, "candle") for who in (table.bo, table.gale)] == [[], [post]]


def test_a_word_is_found_by_its_beginning_unless_it_is_in_quotes(table):
    text = "Generations of swordsmen, running. Драконы спят. 마법사가 용을 봤다. مَدِينَة ½"
    post = table.ann.post(table.thread, text)["id"]
    table.ann.post(table.thread, "A rune.")
    for query in ("generat", "sword", "runni", "running", "runs", "дракон", "마법사", "용", "مدينة", "½"):
        assert found(table.bo, query) == [post], query
    for query in ("sw", '"sword"', "ракон", '"generations swordsmen"'):
        assert found(table.bo, query) == [], query
    assert "<mark>Драконы</mark> спят" in table.bo.page("/search?q=дракон")


def test_a_phrase_is_found_late_in_a_long_post(table):
    post = table.ann.post(table.thread, "a b " * 9000 + "a red door")["id"]
    assert [found(table.bo, query) for query in ('"a red doors"', '"door red"')] == [[post], []]


def test_the_narrator_is_found_by_that_name(table):
    post = table.gale.post(table.thread, "Rain falls.", narrator=True)["id"]
    table.gale.post(table.thread, "Rain check?")
    assert found(table.bo, "Narrator") == found(table.bo, "narrator rain") == [post]
    assert found(table.bo, character="narrator") == [post]


def test_a_label_is_found_by_those_who_can_see_its_roll(table):
    text = "A goblin. [roll 1d6: Perception] [secret roll 1d6: Pilfer] [blind roll 1d6: Omen]"
    post = table.ann.post(table.thread, f"{text} [whisper bo]Hush [roll 1d6: Signal][/whisper]")["id"]

    def finders(query):
        return [who.name for who in (table.gale, table.ann, table.bo) if found(who, query) == [post]]

    assert finders("goblin percep") == finders("hush signal") == ["gale", "ann", "bo"]
    assert (finders("pilfer"), finders("omen"), finders("goblin signal")) == (["gale", "ann"], ["gale"], [])
    table.gale.post(table.thread, "[reveal 2]")
    assert finders("pilfer") == ["gale", "ann", "bo"]
    table.ann.api("PATCH", f"/posts/{post}", text="An orc.")
    assert (finders("orc perception"), finders("goblin")) == (["gale", "ann", "bo"], [])
    table.ann.api("DELETE", f"/posts/{post}")
    assert finders("perception") == ["gale"]


def test_a_label_that_is_edited_into_a_whisper_goes_with_it(table):
    post = table.ann.post(table.thread, "Rain. [roll 1d6: Pilfer]")["id"]
    assert found(table.bo, "rain pilfer") == [post]
    table.ann.api("PATCH", f"/posts/{post}", text="Rain. [whisper GM][roll 1d6: Pilfer][/whisper]")
    assert [found(who, "pilfer") for who in (table.ann, table.bo)] == [[post], []]


def test_filters_and_pages_span_games_and_survive_a_rebuild(table):
    other = table.ann.api("POST", "/games", name="Elsewhere", system="freeform")["id"]
    elsewhere = table.ann.api("POST", f"/games/{other}/threads", title="There")["id"]
    here = [table.bo.post(table.thread, "Rain." + " [roll 1d6]" * (n == 3))["id"] for n in range(12)]
    there = [table.ann.post(elsewhere, "Rain again.")["id"] for _ in range(11)]
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert sorted(found(table.ann, "rain")) == sorted(here + there)
    assert found(table.bo, "rain") == found(table.ann, "rain", game=table.game) == here[::-1]
    assert found(table.ann, author="ANN") == there[::-1]
    assert found(table.ann, "rain", rolled="true") == [here[3]]
    assert table.bo.request("GET", f"/search?q=rain&game={other}").status_code == 404


def test_what_has_no_words_of_its_own_is_indexed_with_the_rest(table):
    rolled = table.gale.post(table.thread, "[roll 1d6]", narrator=True)["id"]
    unnamed = table.gale.post(table.thread, "Mist.", npc="???")["id"]
    for title, text in (("Harbour", ""), ("Docks", "…")):
        table.gale.api("POST", f"/games/{table.game}/pages", title=title, text=text)
    finish_work(table.site, table.game)
    assert [found(table.bo, word) for word in ("narrator", "mist")] == [[rolled], [unnamed]]
