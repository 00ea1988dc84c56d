"""Statements on the path of every page or post.

On SQLite, SQLAlchemy's work around a small statement costs three times what the statement does. These are
compiled once and handed to the driver.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import dialect

from events.store import sqlite

QueryValues = Mapping[str, object]


class Query:
    """Rows are plain tuples, in which a boolean may be a number. No parameter may be a list."""

    def __init__(self, statement: sa.Select[Any] | sa.CompoundSelect[Any] | sa.UpdateBase) -> None:
        self._statement = statement

    def all(self, con: sa.Connection, values: QueryValues) -> list[Any]:
        return self._run(con, values)[0]

    def first(self, con: sa.Connection, values: QueryValues) -> Any:
        rows = self._run(con, values)[0]
        return rows[0] if rows else None

    def scalar(self, con: sa.Connection, values: QueryValues) -> Any:
        rows = self._run(con, values)[0]
        return rows[0][0] if rows else None

    def change(self, con: sa.Connection, values: QueryValues) -> int:
        """Gives the number of rows changed."""
        return self._run(con, values)[1]

    def _run(self, con: sa.Connection, values: QueryValues) -> tuple[list[Any], int]:
        if con.dialect.name == "sqlite":
            sql, constants = self._compiled
            return sqlite.execute(con, sql, {**constants, **values})
        result = con.execute(self._statement, values)
        return list(result.all()) if result.returns_rows else [], result.rowcount

    @cached_property
    def _compiled(self) -> tuple[str, QueryValues]:
        compiled = self._statement.compile(dialect=dialect(paramstyle="named"))
        given = {name for bind, name in compiled.bind_names.items() if bind.required}
        expanded = compiled.construct_expanded_state(dict.fromkeys(given))
        return expanded.statement, {name: v for name, v in expanded.parameters.items() if name not in given}
