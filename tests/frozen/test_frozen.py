"""What earlier releases stored, made by freeze.py. If one of these fails, mend the code and not the files."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from events.archive.importing import import_archive
from events.audit.database import audit_game
from forum.hosting.backups.restoring import restore
from forum.hosting.running.startup import open_site
from forum.people.accounts.accounts import add_account
from tests.frozen.contents import SHARED, empty_tables, missing_types
from tests.frozen.reader import Reader
from tests.support.people import PASSWORD

HERE = Path(__file__).parent


@pytest.fixture(params=["0.1.0", "0.2.0", "0.3.0"])
def release(request):
    return HERE / request.param


@pytest.fixture
def expected(release):
    games = json.loads((release / "expected.json").read_text(encoding="utf-8"))
    assert all(game["facts"]["rolls"] for game in games.values())
    return games


@pytest.fixture
def contents(release):
    """The types that the release could write, and the tables that it backed up."""
    if release.name in ("0.1.0", "0.2.0"):
        return {"types": {}, "tables": []}
    return json.loads((release / "contents.json").read_text())


def assert_whole(site, expected, contents):
    assert missing_types(site, contents["types"]) == []
    assert empty_tables(site, contents["tables"]) == []
    for game, was in expected.items():
        if values := was.get("values"):
            now = Reader(site, was["gm"]).values(game)
            assert {path: now.get(path) for path in values} == values
    assert_as_it_was(site, expected)


def assert_as_it_was(site, expected):
    for game, was in expected.items():
        assert Reader(site, was["gm"]).facts(game) == was["facts"]
        assert audit_game(site, game)[0].derived > 0


def test_a_data_folder_opens(release, expected, contents, tmp_path, monkeypatch):
    shutil.unpack_archive(release / "data.zip", tmp_path)
    for key in tmp_path.glob("keys/*"):
        key.chmod(0o600)
    monkeypatch.setenv("ROLLBOOK_DATA", str(tmp_path))
    monkeypatch.delenv("ROLLBOOK_DATABASE_URL", raising=False)
    with closing(open_site()) as site:
        assert_whole(site, expected, contents)


@pytest.mark.both_databases
def test_a_backup_restores(release, expected, contents, site):
    assert restore(site, release / "backup.zip", lambda *_: None) == (len(expected), [])
    # A restore drops these, which have most likely been announced since.
    kept = [table for table in contents["tables"] if table != "webhook_announcements"]
    assert_whole(site, expected, contents | {"tables": kept})


def test_archives_pass_their_audit_and_import(release, expected, contents, site):
    accounts = {name: add_account(site, name, PASSWORD) for name in {was["gm"] for was in expected.values()}}
    for game, was in expected.items():
        with (release / f"{game}.jsonl").open("rb") as archive:
            import_archive(site, archive, accounts[was["gm"]].id, was["gm"])
    assert missing_types(site, contents["types"]) == []
    assert_as_it_was(site, expected)


def test_a_type_or_table_that_a_site_lacks_is_named(fursona):
    fursona.gale.post(fursona.thread, "[roll 3d6]")
    types = {"fursona": ["roll-pool/2", "swap/2"], "firan": ["roll-pool/2"], SHARED: ["post/1", "void/1"]}
    lacking = [("fursona", "swap/2"), ("firan", "roll-pool/2"), (SHARED, "void/1")]
    assert missing_types(fursona.site, types) == lacking
    assert empty_tables(fursona.site, ["accounts", "reactions"]) == ["reactions"]
