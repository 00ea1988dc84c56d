import time

import pytest
import sqlalchemy as sa

from events.imports import importing
from forum.play.imports import chores, running
from forum.play.imports.running import run_jobs
from forum.play.imports.tables import import_chunks, import_jobs
from tests.events.audit.forging import archive_of, verified
from tests.forum.play.imports.test_importing_threads import texts
from tests.support.cast import add_character, characters
from tests.support.exports import chat, imported, send
from tests.support.logs import finish_work, logged
from tests.support.servers import rollbook

LINES = [("ann" if number % 2 else '"Keya"', f"Line{number}") for number in range(7)]
WORDS = [text for _, text in LINES]


class Killed(BaseException):
    pass


def cut_off(table, monkeypatch, batches):
    """Gives the job, whose worker died after logging that many batches of two."""
    job, turns = send(table, chat(*LINES)).json, iter(range(1, 9))

    def work(*_):
        if next(turns) == batches:
            raise Killed

    monkeypatch.setattr(running, "SILENCE", 0)
    monkeypatch.setattr(running._Attempt, "_keep_alive", lambda _: None)
    with monkeypatch.context() as patch:
        patch.setattr(importing, "MOST_SEGMENTS", 2)
        patch.setattr(importing, "work", work)
        with pytest.raises(Killed):
            run_jobs(table.site, "importing")
    return job


def everything(table, person):
    threads = person.api("GET", f"/games/{table.game}/threads")["threads"]
    return [text for thread in threads for text in texts(person, thread["id"])], len(threads)


@pytest.mark.parametrize(("earlier", "batches"), [(0, 3), (1, 1), (1, 3)])
def test_nobody_sees_a_cut_off_import_and_it_goes_on_without_doubles(table, monkeypatch, earlier, batches):
    thread = imported(table, chat(LINES[0]))["thread"] if earlier else table.thread
    job = cut_off(table, monkeypatch, batches)
    hidden = logged(table.site, table.game)[-2].position
    table.bo.post(thread, "Live")
    finish_work(table.site, table.game)
    for person in (table.gale, table.ann):
        assert everything(table, person) == ([*WORDS[:earlier], "Live"], 1 + earlier)
        assert person.api("GET", "/search?q=Line1")["posts"] == []
        assert person.request("GET", f"/posts/{table.game}-{hidden}").status_code == 404
        verified(archive := archive_of(table.site, table.game, person.account.id))
        person.page("/")
    assert b"Line1" not in archive
    run_jobs(table.site, "importing")
    done = table.gale.api("GET", job["url"])
    assert texts(table.ann, done["thread"]) == ([WORDS[0], "Live", *WORDS[1:]] if earlier else WORDS)
    verified(archive := archive_of(table.site, table.game, table.gale.account.id))
    assert archive.count(b"Line1") == 1


def test_a_cancelled_import_stays_hidden_when_the_file_is_imported_in_another_way(table, monkeypatch):
    table.gale.api("DELETE", cut_off(table, monkeypatch, 2)["url"])
    assert characters(table) == {}
    imported(table, chat(*LINES), join="true")
    assert everything(table, table.gale) == (WORDS, 2)
    verified(archive_of(table.site, table.game, table.gale.account.id))


def test_a_character_made_during_an_import_gets_none_of_its_posts_or_secrets(table, monkeypatch):
    once = [lambda: add_character(table, table.bo, "Mara")]
    monkeypatch.setattr(importing, "work", lambda *_: once and once.pop()())
    thread = imported(table, chat(('"Keya"', "Open [private]Shut[/private]")))["thread"]
    assert characters(table) == {"Mara": (3, "active"), "Keya": (0, "active")}
    assert (texts(table.bo, thread), everything(table, table.gale)[1]) == (["Open"], 2)
    assert b"Shut" not in archive_of(table.site, table.game, table.bo.account.id)
    for person in (table.gale, table.bo):
        verified(archive_of(table.site, table.game, person.account.id))


def test_an_import_fails_if_its_gm_steps_down(table, monkeypatch):
    job = cut_off(table, monkeypatch, 1)
    table.gale.api("PATCH", f"/games/{table.game}/members/2", role="gm")
    table.ann.api("PATCH", f"/games/{table.game}/members/1", role="player")
    run_jobs(table.site, "importing")
    assert "no longer a GM" in table.ann.api("GET", job["url"])["problem"]
    assert everything(table, table.ann) == ([], 1)


@pytest.mark.both_databases
def test_an_upload_that_nobody_answers_for_is_removed_after_a_day(table):
    waiting, queued = (send(table, chat(*LINES)).json["id"] for _ in range(2))
    with table.site.database.write() as con:
        con.execute(import_jobs.update().values(changed=int(time.time()) - chores.DAY - 1))
        con.execute(import_jobs.update().where(import_jobs.c.id == waiting).values(stage="waiting"))
    chores.forget_abandoned(table.site)
    with table.site.database.read() as con:
        assert con.scalars(sa.select(import_chunks.c.job)).all() == [queued]


def test_the_command_imports_a_file(table, env, tmp_path):
    (file := tmp_path / "chat.json").write_bytes(chat(*LINES))
    done = rollbook("import-thread", table.game, file, "--gm", "gale", env=env)
    assert done.stdout.startswith("Added 7 posts to "), done.stderr
    assert everything(table, table.ann) == (WORDS, 2)
