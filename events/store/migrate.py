"""Brings the database to this release's schema."""

import time
from importlib.resources import files

import sqlalchemy as sa

from events.errors import CannotStart
from events.store.database import Database

_MIGRATION_LOCK = 0x726F6C6C


def migrate(database: Database, revision: str = "heads") -> None:
    """Safe to run from several processes at once: they take turns, and each turn is one transaction."""
    if database.sqlite:
        _use_write_ahead_log(database)
    if revision == "heads" and _is_current(database):
        return
    # Alembic is slow to import, and most starts never need it.
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with database.write() as con:
        if not database.sqlite:
            if con.scalar(sa.text("SHOW server_encoding")) != "UTF8":
                raise CannotStart("The database (ROLLBOOK_DATABASE_URL) must have the encoding UTF8.")
            con.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if unknown := set(MigrationContext.configure(con).get_current_heads()) - known:
            raise CannotStart(
                f"The database is from a newer release of Rollbook: it has the migration {min(unknown)}. "
                "Install that release, or a later one."
            )
        config.attributes["connection"] = con
        command.upgrade(config, revision)


def _is_current(database: Database) -> bool:
    """A migration's file is named for its revision, and they sort in order."""
    newest = max(file.name for file in (files("migrations") / "versions").iterdir() if file.name[0].isdigit())
    with database.read() as con:
        if not sa.inspect(con).has_table("alembic_version"):
            return False
        applied = con.scalars(sa.text("SELECT version_num FROM alembic_version")).all()
    return applied == [newest.removesuffix(".py")]


def _use_write_ahead_log(database: Database) -> None:
    """SQLite doesn't wait for this one lock, but fails at once while another process holds it."""
    for tries_left in reversed(range(100)):
        try:
            with database.engine.connect() as con:
                con.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except sa.exc.OperationalError as error:
            if not tries_left or "locked" not in str(error.orig):
                raise
            time.sleep(0.1)
