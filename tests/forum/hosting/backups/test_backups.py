import shutil
import sqlite3
import tracemalloc
from contextlib import ExitStack, closing
from io import BytesIO
from zipfile import ZipFile

import pytest
import sqlalchemy as sa
from PIL import Image

from events.audit.database import audit_game
from events.game.changes import OriginStarted
from events.settings import Settings
from events.site import Site
from events.store import migrate as migrating
from events.store.migrate import migrate
from events.store.tables import games, parts
from events.workers.pulse import report_alive
from events.writing.pictures import Encoded, add_picture
from forum.app import create_app
from forum.hosting.backups import copying
from forum.hosting.backups.restoring import restore
from forum.hosting.backups.saving import back_up, left_out
from forum.hosting.backups.staging import DATABASE
from forum.hosting.running.keys import require_own_keys
from forum.people.accounts import credentials
from forum.people.mail.outbox import send_later
from forum.people.mail.tables import outbox
from rules.refusal import Refused
from tests.support.logs import allow_forgery, log_size, logged
from tests.support.people import Person
from tests.support.servers import environment, rollbook


def quietly(done, total):
    pass


@pytest.fixture
def empty_site(tmp_path, request):
    def make(engine="sqlite", name="new"):
        database = ""
        if engine == "postgresql":
            template = request.getfixturevalue("postgres_template")
            database = request.getfixturevalue("postgres").new_database(template)
        site = stack.enter_context(closing(Site(Settings.read(environment(tmp_path / name, database)))))
        migrate(site.database)
        return site

    with ExitStack() as stack:
        yield make


@pytest.fixture
def backup(table, tmp_path):
    table.ann.post(table.thread, "The gate creaks. [roll 3d20]")
    return back_up(table.site, tmp_path / "backup.zip", quietly)


def move_to(site, *people):
    app = create_app(site)
    for person in people:
        person.app, person.site, person.token = app, site, credentials.issue(site, person.account, "token")


def changed(backup, statement):
    """The backup with one change to its database."""
    folder = backup.with_name("unpacked")
    shutil.unpack_archive(backup, folder)
    with closing(sqlite3.connect(folder / DATABASE)) as con:
        con.executescript(statement)
    return shutil.make_archive(backup.with_name("changed"), "zip", folder)


@pytest.mark.both_databases
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_site_comes_back_whole_on_either_engine_under_a_new_origin(table, empty_site, tmp_path, target):
    Image.new("RGB", (40, 30), "teal").save(png := BytesIO(), "PNG")
    bearer = {"Authorization": f"Bearer {table.ann.token}"}
    picture = (
        table.ann.app.test_client()
        .post(f"/api/games/{table.game}/images", data=png.getvalue(), headers=bearer)
        .json
    )
    post = table.ann.post(
        table.thread, f"Lanterns gutter. [roll 3d20] [whisper gale]Psst[/whisper] {picture['markdown']}"
    )
    table.ann.api("PUT", f"/posts/{post['id']}/reactions/gasp")

    def as_bo_sees_it():
        return (
            table.rolls(table.bo),
            table.bo.api("GET", f"/threads/{table.thread}/posts"),
            table.bo.request("GET", f"/images/{picture['id']}").data,
            table.bo.api("GET", "/search?q=lanterns"),
            table.bo.api("GET", f"/posts/{post['id']}/reactions")["reactions"][0],
        )

    old, before, size = table.site, as_bo_sees_it(), log_size(table.site, table.game)
    assert before[2].startswith(b"RIFF")
    assert "gutter" in str(before[3])
    new = empty_site(target)
    require_own_keys(new)
    assert restore(new, back_up(old, tmp_path, quietly), quietly) == (1, [])
    require_own_keys(new)
    move_to(new, table.gale, table.ann, table.bo)
    assert as_bo_sees_it() == before
    (origin,) = logged(new, table.game, size)[0].all(OriginStarted)
    assert (origin.reason, origin.key) == ("restore", old.signer.public)
    assert table.ann.post(table.thread, "[roll 1d6]")["rolls"][0]["number"] == 2
    table.ann.api("POST", "/games", name="Another", system="freeform")
    assert audit_game(new, table.game)[0].restores == [size]
    with pytest.raises(sa.exc.DBAPIError, match="append-only"), new.database.write() as con:
        con.execute(parts.delete())


@pytest.mark.both_databases
def test_posts_made_during_a_backup_are_wholly_in_it_or_wholly_out(table, empty_site, tmp_path):
    def while_posting(done, total):
        table.ann.post(table.thread, "[roll 1d6]")

    restore(new := empty_site(), back_up(table.site, tmp_path, while_posting), quietly)
    assert len(table.rolls(table.bo)) > 5
    assert audit_game(new, table.game)[0].rolls == 0


def test_no_sign_in_token_invite_or_waiting_letter_comes_back(table, empty_site, tmp_path):
    code = table.gale.api("POST", f"/games/{table.game}/invites")["code"]
    cookie = table.ann.browser.get_cookie("rollbook").value
    with table.site.database.write() as con:
        send_later(con, "ann@example.org", "Your turn", "Old news")
    restore(new := empty_site(), back_up(table.site, tmp_path, quietly), quietly)

    app, thread = create_app(new), f"/api/threads/{table.thread}/posts"
    browser = app.test_client()
    browser.set_cookie("rollbook", cookie)
    assert browser.get("/games/new").status_code == 302
    assert browser.get(thread, headers={"Authorization": f"Bearer {table.ann.token}"}).status_code == 401
    assert Person(app, "cy").request("POST", f"/invites/{code}").status_code == 404
    with new.database.read() as con:
        assert not copying.has_rows(con, outbox)
    table.ann.app = app
    del table.ann.browser
    assert "At the gate" in table.ann.page(f"/threads/{table.thread}")


def test_a_backup_from_an_older_release_is_migrated(backup, table, empty_site, tmp_path, monkeypatch):
    later = tmp_path / "release/migrations"
    shutil.copytree(migrating.files("migrations"), later)
    with table.site.database.read() as con:
        heads = tuple(con.scalars(sa.text("SELECT version_num FROM alembic_version")))
    (later / "versions/9999.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {heads}\ndef upgrade():\n"
        "    op.execute('CREATE TABLE mottoes (name TEXT)')\n"
        "    op.execute('INSERT INTO mottoes SELECT name FROM accounts')\n"
    )
    monkeypatch.setattr(migrating, "files", lambda _: later)
    restore(new := empty_site(), backup, quietly)
    with new.database.read() as con:
        assert sorted(con.scalars(sa.text("SELECT name FROM mottoes"))) == ["ann", "bo", "gale"]


def test_what_is_not_a_whole_backup_of_a_known_release_restores_nothing(backup, empty_site, tmp_path):
    whole, new, bad = backup.read_bytes(), empty_site(), tmp_path / "bad.zip"
    for content in (b"", b'{"archive": "rollbook/1"}', whole[:-500], whole[:900] + b"\0\1\2" + whole[903:]):
        bad.write_bytes(content)
        with pytest.raises(Refused, match="isn't a whole backup"):
            restore(new, bad, quietly)
    with pytest.raises(Refused, match="newer release"):
        restore(new, changed(backup, "INSERT INTO alembic_version VALUES ('9999')"), quietly)
    with new.database.read() as con:
        assert not copying.has_rows(con, games)
    assert not list(new.settings.data.glob("[.k]*"))


def test_a_restore_never_goes_over_data_keys_or_a_running_site(backup, table, empty_site):
    with pytest.raises(Refused, match="has data already"):
        restore(table.site, backup, quietly)
    report_alive(running := empty_site(name="running"), "worker")
    with pytest.raises(Refused, match="is running"):
        restore(running, backup, quietly)
    public = (shared := empty_site(name="shared")).signer.public
    with pytest.raises(Refused, match="another site's"):
        restore(shared, backup, quietly)
    assert Site(shared.settings).signer.public == public
    with shared.database.read() as con:
        assert not copying.has_rows(con, games)


def test_one_unreadable_game_does_not_keep_the_rest_from_coming_back(table, empty_site, tmp_path):
    require_own_keys(table.site)
    sound = table.bo.api("POST", "/games", name="Another", system="freeform")["id"]
    allow_forgery(table.site)
    with table.site.database.write() as con:
        con.execute(parts.update().where(parts.c.game == table.game, parts.c.position == 1).values(data=b"?"))
    new = empty_site()
    assert restore(new, back_up(table.site, tmp_path, quietly), quietly) == (2, [table.game])
    assert audit_game(new, sound)[0].restores == [2]


def test_the_commands_keep_every_file_private_and_replace_none(table, env, tmp_path):
    file, new = tmp_path / "site.zip", environment(tmp_path / "new")
    assert "nothing to back up" in rollbook("backup", file, env=new).stderr
    assert rollbook("backup", file, env=env).returncode == 0
    assert ZipFile(file).namelist() == [DATABASE, "keys/signing.key", "keys/sessions.key"]
    with pytest.raises(Refused, match="exists already"):
        back_up(table.site, file, quietly)
    assert rollbook("restore", file, env=new).stdout.startswith("Restored 1 game.")
    assert {path.stat().st_mode & 0o077 for path in [file, *(tmp_path / "new").rglob("*")]} == {0}


@pytest.mark.both_databases
def test_pictures_are_copied_whole_and_never_held_in_memory_together(table, empty_site):
    for shade in range(40):
        add_picture(table.ann.actor(table.game), Encoded(9, 9, bytes([shade]) * 500_000))
    pictures = sa.select(parts.c.data).where(parts.c.kind == "picture").order_by(parts.c.position)
    with table.site.database.read() as source, empty_site().database.write() as target:
        tracemalloc.start()
        try:
            copying.copy_rows(source, target, quietly, left_out())
            _, most = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        copied = target.scalars(pictures).all()
        assert (len(copied), copied == source.scalars(pictures).all()) == (40, True)
    assert most < sum(map(len, copied)) / 2
