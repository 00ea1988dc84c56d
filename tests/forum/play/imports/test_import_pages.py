import re
from io import BytesIO

from forum.play.imports.running import run_jobs
from tests.forum.play.imports.test_importing_threads import texts
from tests.support.cast import add_character, characters
from tests.support.exports import all_posts, chat, imported, spreadsheet


def uploaded(table, export):
    answer = table.gale.submit(
        f"/games/{table.game}/threads/import", export=(BytesIO(export), "Old days.csv")
    )
    assert answer.status_code == 303, answer.text
    return answer.location


def asked(page):
    """Each name's field, and what is chosen in it."""
    rows = re.findall(r'<span>([^<]+) <small>.*?name="(who-\w+)".*?value="([^"]+)" selected', page, re.S)
    return {name: (field, part) for name, field, part in rows}


def test_a_gm_says_who_each_name_is_and_that_is_remembered(table):
    add_character(table, table.ann, "Mara Vell")
    lines = [
        ("Mara", "One"),
        ("Mara", "Two"),
        ("bobby", "Three"),
        ('"Keya"', "Four"),
        ("Spam", "Buy"),
        ("DM", "Five"),
    ]
    path = uploaded(table, chat(*lines))
    names = asked(table.gale.page(path))
    guessed = {"Mara": "character:1", "bobby": "name", "Keya": "new", "Spam": "name", "DM": "narrator"}
    assert {name: part for name, (_, part) in names.items()} == guessed
    form = {names["bobby"][0]: "member:3", names["Spam"][0]: "out", "title": "The ford", "join": "on"}
    table.gale.submit(path, step="preview", **form)
    assert (preview := table.gale.page(path)).count("imported by") == 4
    assert "Buy" not in preview
    assert table.gale.submit(path, step="import", **form | {"title": "x" * 151}).status_code == 422
    table.gale.submit(path, step="import", **form)
    assert table.gale.browser.get(path).headers["Refresh"] == "2"
    run_jobs(table.site, "importing")
    assert "4 posts added" in table.gale.page(path)
    thread = imported(table, chat(*lines, ("Spam", "More"), ("bobby", "Six")))["thread"]
    assert texts(table.bo, thread) == ["One Two", "Three", "Four", "Five", "Six"]
    assert [post["imported"]["writer"] for post in all_posts(table.bo, thread)] == [
        "ann",
        "bo",
        None,
        None,
        "bo",
    ]
    assert [*characters(table)] == ["Mara Vell", "Keya"]


def test_a_reader_who_never_speaks_can_be_named(table):
    path = uploaded(table, spreadsheet(("Old GM", '[note="Robert"]A knife.[/note]')))
    table.gale.submit(path, step="import", **{asked(table.gale.page(path))["Robert"][0]: "member:3"})
    run_jobs(table.site, "importing")
    listed = table.bo.api("GET", f"/games/{table.game}/threads")["threads"][0]
    assert listed["title"] == "Old days"
    assert ["knife" in texts(each, listed["id"])[0] for each in (table.bo, table.ann)] == [True, False]


def test_the_page_asks_what_the_file_leaves_open(table):
    path = uploaded(table, b"author,date,text\nann,01/02/2021 10:00,Hi\n")
    assert "Which comes first?" in table.gale.page(path)
    table.gale.submit(path, date_order="day-first", zone="Europe/Paris")
    run_jobs(table.site, "reading")
    assert "2021-02-01T09:00:00Z" in table.gale.page(path)


def test_a_thousand_names_are_no_trouble(table):
    path = uploaded(table, spreadsheet(*((f"Name {number}", "Hi") for number in range(1000))))
    assert "100 quieter names" in (page := table.gale.page(path))
    assert table.gale.submit(path, step="preview", **dict(asked(page).values())).status_code == 303
