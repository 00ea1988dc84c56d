"""A spoiler that is titled with another player's name was meant for them alone."""

from tests.support.cast import add_character


def test_a_spoiler_for_another_player_is_offered_a_whisper_or_another_title(table):
    add_character(table, table.bo, "Tobin Ash")
    assert "[whisper Tobin]a" in str(table.ann.refused(table.thread, "[spoiler=Tobin]a[/spoiler]"))
    for title, to in [
        ("Tobin Ash", "Tobin Ash"),
        ('"For tobin ash"', "tobin ash"),
        ("@bo & Gale", "@bo, Gale"),
    ]:
        refused = table.ann.refused(table.thread, f"I nod. [spoiler={title}]The key[/spoiler] I go.")
        whisper, spoiler = refused["fixes"][:2]
        assert whisper == f"[whisper {to}]The key[/whisper]"
        assert spoiler == f"[spoiler=About {to}]The key[/spoiler]"
        assert "whisper" in table.ann.post(table.thread, whisper)["html"]
        assert "<summary>About" in table.ann.post(table.thread, spoiler)["html"]


def test_any_other_title_makes_a_spoiler(table):
    add_character(table, table.ann, "Mara")
    add_character(table, table.bo, "Tobin")
    for title in ("Map", "Mara", "Tobin's song"):
        assert "<summary>" in table.ann.post(table.thread, f"[spoiler={title}]a[/spoiler]")["html"]
    for text in ("`%s`", "```\n%s\n```", "[whisper bo]%s[/whisper]"):
        assert "Tobin" in table.ann.post(table.thread, text % "[spoiler=Tobin]a[/spoiler]")["html"]


def test_a_name_that_is_taken_later_stops_no_edit(table):
    post = table.ann.post(table.thread, "[spoiler=Tobin]a[/spoiler]")
    add_character(table, table.bo, "Tobin")
    assert "ab" in table.ann.api("PATCH", f"/posts/{post['id']}", text="[spoiler=Tobin]ab[/spoiler]")["html"]
