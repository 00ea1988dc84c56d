import json
import re
from io import BytesIO

import pytest
import sqlalchemy as sa
from PIL import Image

from events.archive.importing import import_archive
from events.audit.replaying import compare_with_replay
from events.projections.catch_up import start_rebuild
from events.store.log import read_head
from events.writing.forgetting import forget_member
from forum.notices.notifications.following import follow_logs
from forum.notices.notifications.news import News
from forum.people.inbox.tables import notifications
from forum.play.imports.tables import import_chunks
from rules.registry import SYSTEMS
from tests.events.audit.forging import archive_of, site_at, verified
from tests.events.transcripts.test_discourse import post, topic
from tests.support.cast import add_character, characters, upload
from tests.support.exports import START, all_posts, chat, imported, send, spreadsheet, zipped
from tests.support.logs import finish_work, log_size, projected
from tests.support.people import Table

FRUIT = r"\b(Apple|Pear|Fig|Plum|ford)\b"
CHECK = {"embeds": [{"title": "Keya makes an Initiative check!", "description": "1d20 (11) + 1 = `12`"}]}


def texts(person, thread):
    return [" ".join(re.sub("<[^>]*>", "", post["html"]).split()) for post in all_posts(person, thread)]


def attaching(name):
    return {"attachments": [{"url": name, "fileName": name}]}


def png(colour="teal"):
    Image.new("RGB", (9, 6), colour).save(picture := BytesIO(), "PNG")
    return picture.getvalue()


def test_a_post_keeps_its_name_and_date_and_is_the_gms_word(table):
    job = imported(table, chat(("ann", "**Hello**"), ("Stranger", "||boo||")))
    first, second = all_posts(table.bo, job["thread"])
    assert (first["name"], first["time"], first["author"]) == ("ann", START.timestamp(), "gale")
    assert (first["imported"]["writer"], second["imported"]["writer"]) == ("ann", None)
    assert "<strong>Hello</strong>" in first["html"]
    assert "spoiler" in second["html"]
    assert table.bo.page(f"/threads/{job['thread']}").count("imported by") == 2
    listed = table.bo.api("GET", f"/games/{table.game}/threads")["threads"][0]
    assert (listed["title"], listed["posts"], listed["unread"]) == ("the-ford", 2, 0)
    with table.site.database.read() as con:
        assert con.scalar(sa.select(sa.func.count()).select_from(import_chunks)) == 0
    assert list((table.site.settings.data / "imports").iterdir()) == []


def test_imported_text_rolls_nothing_and_tells_nobody(table, monkeypatch):
    add_character(table, table.ann, "Mara")
    follow_logs(table.site)
    with table.site.database.write() as con:
        con.execute(notifications.delete())
    told, apply = [], News.apply
    monkeypatch.setattr(News, "apply", lambda news, step: (apply(news, step), told.extend(news.announced)))
    live = "@ann @bo [roll 1d20] [retire Mara] \ufffc0\ufffc"
    thread = imported(table, chat(("Mara", live), ("Avrae", "", CHECK)))["thread"]
    follow_logs(table.site)
    with table.site.database.read() as con:
        assert con.execute(notifications.select()).all() == told == []
    assert table.rolls(table.gale) == []
    assert characters(table)["Mara"] == (2, "active")
    said, rolled = all_posts(table.ann, thread)
    assert "[roll 1d20]" in said["html"]
    assert (rolled["rolls"], rolled["imported"]["unchecked_rolls"][0]["total"]) == ([], 12)
    assert "Imported roll, unchecked" in rolled["html"]
    assert table.gale.post(thread, "[roll 1d6]")["rolls"][0]["number"] == 1


def test_a_private_passage_is_for_its_known_readers_and_otherwise_the_gms(table):
    text = 'Rain. [note="ann"]A knife.[/note] [note="Zed"]A rope.[/note]'
    thread = imported(table, spreadsheet(("Old GM", text)))["thread"]
    finish_work(table.site, table.game)
    for person, known in ((table.gale, {"knife", "rope"}), (table.ann, {"knife"}), (table.bo, set())):
        archive = archive_of(table.site, table.game, person.account.id)
        verified(archive)
        for held in (
            texts(person, thread)[0],
            archive.decode(),
            person.page(f"/games/{table.game}/export/story"),
        ):
            assert set(re.findall("A (knife|rope)", held)) == known
        assert {
            word for word in ("knife", "rope") if person.api("GET", f"/search?q={word}")["posts"]
        } == known


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_tupperbox_voice_becomes_one_character(app, system):
    table = Table.of(app, system)
    lines = [('"Keya [she]"', "Hello"), ('"Keya [she]"', "Again")]
    imported(table, chat(*lines[:1]))
    assert imported(table, chat(*lines))["warnings"] == []
    assert characters(table, table.ann) == {"Keya she": (0, "active")}
    for person in (table.gale, table.ann):
        verified(archive_of(table.site, table.game, person.account.id))


@pytest.mark.both_databases
def test_a_longer_export_adds_only_what_is_new_after_the_play_since(table):
    lines = [("ann", "One"), ("bo", "Two"), ("bo", "Three"), ("bo", "Four"), ("ann", "Five")]
    thread = imported(table, chat(*lines[:3]), join="true")["thread"]
    table.ann.post(thread, "Live")
    assert [imported(table, chat(*lines), join="true")["posts"] for _ in range(2)] == [2, 0]
    table.ann.api("DELETE", f"/posts/{all_posts(table.ann, thread)[-1]['id']}")
    table.ann.post(thread, "Later")
    assert texts(table.bo, thread) == ["One", "Two Three", "Live", "Four", "Deleted by ann.", "Later"]
    assert table.bo.api("GET", f"/threads/{thread}")["unread"] == 2
    finish_work(table.site, table.game)
    with table.site.database.read() as con:
        compare_with_replay(con, read_head(con, table.game), -1, lambda: None)
    before = projected(table.site, table.game)
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert projected(table.site, table.game) == before


def test_nobody_edits_an_imported_post_and_only_its_writer_or_a_gm_deletes_it(table):
    thread = imported(table, chat(("ann", "One"), ("Zed", "Two")))["thread"]
    hers, other = (f"/posts/{post['id']}" for post in all_posts(table.ann, thread))
    assert [
        each.request("PATCH", hers, text="[roll 1d6]").status_code for each in (table.gale, table.ann)
    ] == [403] * 2
    tries = [(table.bo, hers), (table.ann, other), (table.ann, hers), (table.gale, other)]
    assert [person.request("DELETE", post).status_code for person, post in tries] == [403, 403, 200, 200]
    verified(archive_of(table.site, table.game, table.bo.account.id))


def test_deleting_an_account_erases_its_own_words_and_leaves_other_peoples(table):
    lines = (
        ("ann", "Apple"),
        ("Zed", "Pear", attaching("a.png")),
        ("gale", "Fig", attaching("b.png")),
        ("DM", "Plum"),
    )
    thread = imported(table, zipped({"chat.json": chat(*lines), "a.png": png(), "b.png": png("red")}))[
        "thread"
    ]
    pictures = re.findall(r'<img src="(\S+)" width="9"', table.bo.page(f"/threads/{thread}"))
    for leaver, left, answers in (
        (table.ann, {"Pear", "Fig", "Plum", "ford"}, [200, 200]),
        (table.gale, {"Pear", "ford"}, [200, 404]),
    ):
        list(forget_member(leaver.actor(table.game), lambda *_: True))
        finish_work(table.site, table.game)
        verified(archive := archive_of(table.site, table.game, table.bo.account.id))
        for held in (archive.decode(), table.bo.page(f"/threads/{thread}")):
            assert set(re.findall(FRUIT, held)) == left
        assert set(re.findall(FRUIT, str(projected(table.site, table.game)))) <= left
        assert [table.bo.request("GET", each).status_code for each in pictures] == answers
    list(forget_member(table.bo.actor(table.game), lambda *_: True))
    finish_work(table.site, table.game)
    assert "Pear" not in str(projected(table.site, table.game))


def test_a_private_conversation_is_for_the_gms_unless_they_say_otherwise(table):
    export = chat(("ann", "Psst")).replace(b'"the-ford"', b'"aside", "type": "GuildPrivateThread"')
    jobs = imported(table, export), imported(table, export, thread=0, private="false")
    seen = [
        (table.bo.request("GET", f"/threads/{job['thread']}").status_code, len(job["warnings"]))
        for job in jobs
    ]
    assert seen == [(404, 1), (200, 0)]


def test_a_private_picture_is_shown_to_its_readers_alone(table):
    export = chat(("Zed", "Rain.\nPrivate to ann: look", attaching("trap.png")))
    thread = imported(table, zipped({"chat.json": export, "trap.png": png()}))["thread"]
    [picture] = re.findall(r'<img src="(\S+)" width="9"', table.ann.page(f"/threads/{thread}"))
    assert [each.request("GET", picture).status_code for each in (table.ann, table.bo)] == [200, 404]
    verified(archive := archive_of(table.site, table.game, table.bo.account.id))
    assert "trap" not in archive.decode() + table.bo.page(f"/threads/{thread}")


def test_two_forums_numbers_arent_mistaken_for_each_other_and_a_renamed_topic_is_known(table):
    inn = [post(1, "One", topic_slug="inn")]
    road = [post(1, "Uno", topic_slug="road", username="Zed", created_at="2020-01-01T10:00:00Z")]
    renamed = [post(n, text, topic_slug="tavern") for n, text in ((1, "One"), (2, "Two"))]
    first, other, again = (
        imported(table, json.dumps(topic(*posts)))["thread"] for posts in (inn, road, renamed)
    )
    assert (again, texts(table.bo, first)) == (first, ["One", "Two"])
    assert [(each["name"], each["imported"]["writer"]) for each in all_posts(table.bo, other)] == [
        ("Zed", None)
    ]


def test_spreadsheets_that_overlap_add_each_row_once(table):
    heading, *rows = spreadsheet(*(("Zed", word) for word in "abcde")).splitlines(keepends=True)
    thread = imported(table, b"".join([heading, *rows[:3]]))["thread"]
    assert imported(table, b"".join([heading, *rows[1:]]))["thread"] == thread
    assert texts(table.bo, thread) == [*"abcde"]


def test_an_archive_carries_imported_threads_to_another_site(table, tmp_path, sqlite_template):
    imported(table, chat(("ann", "One")))
    imported(table, chat(("ann", "One"), ("bo", "Two")))
    archive = archive_of(table.site, table.game, table.gale.account.id)
    with site_at(tmp_path / "other", sqlite_template) as other:
        import_archive(other, BytesIO(archive), "", "")
        assert projected(other, table.game)["story_posts"] == projected(table.site, table.game)["story_posts"]


def test_pictures_come_from_the_zip_and_no_others_are_opened(table):
    upload(table, table.gale)
    secret = log_size(table.site, table.game) - 1
    paths = ["media\\map.png", "media/map.png", "media/bad.png", "media/huge.png", "media/none.png"]
    files = [{"attachments": [{"url": path, "fileName": path[6:]}]} for path in paths]
    export = chat(
        ("ann", f"![x](/images/{table.game}-{secret})"),
        *(("ann", "", f) for f in files),
    )
    packed = {
        "a/chat.json": export,
        "a\\media\\Map.png": png(),
        "a/media/bad.png": b"no",
        "../../x.png": png(),
    }
    job = imported(table, zipped(packed | {"a/media/huge.png": bytes(20_000_001)}))
    shown = re.findall(r'<img src="(\S+)" width="9" height="6"', table.bo.page(f"/threads/{job['thread']}"))
    assert len(shown) == 2
    assert table.bo.request("GET", *set(shown)).status_code == 200
    assert table.bo.request("GET", f"/images/{table.game}-{secret}").status_code == 404
    bad, huge, missing = job["warnings"]
    assert "isn't a JPEG" in bad
    assert "larger than 20 MB" in huge
    assert "1 picture" in missing
    list(forget_member(table.ann.actor(table.game), lambda *_: True))
    assert table.gale.request("GET", shown[0]).status_code == 404


def test_a_bad_file_is_refused_and_leaves_nothing(table):
    size = log_size(table.site, table.game)
    for export, cause in [
        (b"", "empty"),
        (chat(("ann", "One"), ("bo", "Two"))[:-60], "cut off"),
        (zipped({"a.png": b""}), "no JSON or CSV"),
        (zipped({"a.csv": b"", "b.csv": b""}), "several exports"),
        (zipped({"a.csv": b"x"})[:-30], "damaged"),
        (zipped({"a.csv": b"x"})[:-6] + b"\xff" + bytes(5), "damaged"),
        (zipped({"a.csv": b"x"}).replace(b"a.csv", b"\0.csv"), "no JSON or CSV"),
        (b"author,date,text\nann,01/02/2021 10:00,Hi\n", "“date_order” as day-first"),
    ]:
        answer = send(table, export)
        assert (answer.status_code, log_size(table.site, table.game)) == (422, size), cause
        assert cause in str(answer.json)
    with table.site.database.read() as con:
        assert con.execute(import_chunks.select()).all() == []


def test_a_guest_reads_what_was_imported_since_the_game_was_public_and_no_private_passage(table, app):
    earlier = imported(table, chat(("ann", "Apple")))["thread"]
    table.gale.api("PATCH", f"/games/{table.game}", public=True)
    later = imported(table, spreadsheet(("Zed", 'Pear [note="ann"]Plum[/note]')))["thread"]
    guest = app.test_client()
    assert guest.get(f"/api/threads/{earlier}/posts").status_code == 404
    verified(archive := archive_of(table.site, table.game, ""))
    for held in (guest.get(f"/threads/{later}").text, archive.decode()):
        assert set(re.findall(r"\b(Apple|Pear|Plum|Zed)\b", held)) == {"Pear", "Zed"}


def test_a_message_with_more_private_passages_than_a_post_can_hold_takes_two(table):
    text = " ".join(f'Open{n} [note="ann"]Shut{n}[/note]' for n in range(25))
    thread = imported(table, spreadsheet(("Zed", text)))["thread"]
    assert len(hers := texts(table.ann, thread)) == 2
    assert re.findall(r"(?:Open|Shut)\d+", " ".join(hers)) == re.findall(r"(?:Open|Shut)\d+", text)
    assert "Shut" not in " ".join(texts(table.bo, thread))
    verified(archive_of(table.site, table.game, table.bo.account.id))


def test_the_heading_that_old_rolls_share_is_said_once(table):
    blow = "**To Hit**: 1d20 (12) + 5 = `17`\n**Damage**: 1d4 (3) = `3`"
    embed = {"title": "Keya attacks!", "fields": [{"name": "Rat", "value": blow}]}
    job = imported(table, chat(("Avrae", "", {"embeds": [embed]})))
    (shown,) = texts(table.ann, job["thread"])
    assert shown.replace("&nbsp;", " ") == (
        "Keya attacks! Rat · To Hit 1d20 (12) + 5 = 17 Rat · Damage 1d4 (3) = 3 Imported rolls, unchecked"
    )
