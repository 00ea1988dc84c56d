"""Brings the database to this release's schema."""

from importlib.resources import files

import sqlalchemy as sa

from events.errors import CannotStart
from events.store.database import Database

_MIGRATION_LOCK = 0x726F6C6C


def migrate(database: Database) -> None:
    """Safe to run from several processes at once: they take turns."""
    # Alembic is slow to import, and the web processes never need it.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    if database.sqlite:
        with database.engine.connect() as con:
            con.exec_driver_sql("PRAGMA journal_mode = WAL")
    with database.write() as con:
        if not database.sqlite:
            con.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = con
        try:
            command.upgrade(config, "heads")
        except CommandError as error:
            raise CannotStart(f"The database is from a newer release of Rollbook ({error}).") from None
