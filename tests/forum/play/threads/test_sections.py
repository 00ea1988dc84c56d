"""Story threads stay above table talk and notes, however lately those were written in."""


def titles(person, game):
    return [
        (each["title"], each["section"]) for each in person.api("GET", f"/games/{game}/threads")["threads"]
    ]


def test_later_posts_in_other_sections_leave_the_story_first(fursona):
    gale, game = fursona.gale, fursona.game
    ((chapter, _),) = titles(gale, game)
    gale.post(fursona.thread, "Dusk.")
    for title, section in [("Banter", "ooc"), ("Lore", "reference")]:
        gale.post(gale.api("POST", f"/games/{game}/threads", title=title, section=section)["id"], "Words.")
    assert titles(fursona.ann, game) == [(chapter, "story"), ("Banter", "ooc"), ("Lore", "reference")]
    for page in (fursona.ann.page(f"/games/{game}"), fursona.ann.page("/")):
        assert page.index(chapter) < page.index("Banter") < page.index("Lore")


def test_an_author_moves_their_own_thread(fursona):
    ann = fursona.ann
    thread = ann.api("POST", f"/games/{fursona.game}/threads", title="Mine")["id"]
    assert ann.api("PATCH", f"/threads/{thread}", section="ooc")["section"] == "ooc"
    assert 'value="ooc" required checked' in ann.page(f"/threads/{thread}/settings")
