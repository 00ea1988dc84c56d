"""`site` is on SQLite. A test marked `both_databases` runs on PostgreSQL too."""

import shutil
from contextlib import closing
from unittest.mock import patch

import pytest
from argon2 import PasswordHasher, profiles
from flask import Flask

from events.settings import Settings
from events.site import Site
from events.store.migrate import migrate
from forum.app import create_app
from forum.people.accounts import passwords
from tests.support.people import Table
from tests.support.push import push_service
from tests.support.servers import Postgres, environment


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "engine" in metafunc.fixturenames:
        metafunc.parametrize("engine", ["sqlite", "postgresql"])


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


def _migrated(data, database=""):
    with closing(Site(Settings.read(environment(data, database)))) as site:
        migrate(site.database)
    return site.settings.database.database


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return _migrated(tmp_path_factory.mktemp("template"))


@pytest.fixture(scope="session")
def postgres_template(postgres, tmp_path_factory):
    return _migrated(tmp_path_factory.mktemp("template"), postgres.new_database())


@pytest.fixture
def env(engine, tmp_path, request):
    """The environment of a new, empty site, for this process and for `rollbook` commands alike."""
    data = tmp_path / "data"
    data.mkdir(mode=0o700)
    if engine == "sqlite":
        shutil.copy(request.getfixturevalue("sqlite_template"), data)
        return environment(data)
    template = request.getfixturevalue("postgres_template")
    return environment(data, request.getfixturevalue("postgres").new_database(template))


@pytest.fixture
def site(env, monkeypatch):
    for name, value in env.items():
        if name.startswith("ROLLBOOK_"):
            monkeypatch.setenv(name, value)
    with closing(Site(Settings.read(env))) as opened:
        yield opened


@pytest.fixture(scope="session")
def first_app(tmp_path_factory):
    """It lends each test's app its routes and templates, which take longer to compile than most tests do."""
    with closing(Site(Settings.read(environment(tmp_path_factory.mktemp("first"))))) as site:
        return create_app(site)


@pytest.fixture
def app(site, first_app, monkeypatch):
    """Its new passwords get the cheapest hash. A server's get the real one."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
    with patch.object(Flask, "add_url_rule", lambda *_, **__: None):
        made = create_app(site)
    made.url_map, made.view_functions = first_app.url_map, first_app.view_functions
    made.jinja_env = first_app.jinja_env
    return made


@pytest.fixture
def table(app):
    return Table.of(app, "freeform")


@pytest.fixture
def fursona(app):
    return Table.of(app, "fursona")


@pytest.fixture
def service():
    with push_service() as mock:
        yield mock
