"""`site` is on SQLite. A test marked `both_databases` runs on PostgreSQL too."""

import shutil
from contextlib import closing

import pytest
from argon2 import PasswordHasher, profiles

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
def templates(tmp_path_factory):
    """Loaded once, as in a server. What a process remembers of a macro would keep each test's app alive."""
    with closing(Site(Settings.read(environment(tmp_path_factory.mktemp("templates"))))) as site:
        return create_app(site).jinja_env


@pytest.fixture
def app(site, templates, monkeypatch):
    """Its new passwords get the cheapest hash. A server's get the real one."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
    made = create_app(site)
    made.jinja_env = templates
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
