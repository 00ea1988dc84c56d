"""Statements on the path of every page or post.

On SQLite, SQLAlchemy's work around a small statement costs three times what the statement does. These are
compiled once and handed to the driver.
"""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.visitors import replacement_traverse

from events.store import sqlite

QueryValues = Mapping[str, Any]


class Query:
    """Rows are plain tuples, in which a boolean may be a number. An expanding parameter takes a list."""

    def __init__(self, statement: sa.Select[Any] | sa.CompoundSelect[Any] | sa.UpdateBase) -> None:
        self._statement = statement
        self._for_lengths = lru_cache(maxsize=16)(self._expand)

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
            sql, constants, items = self._for_lengths(*[len(values[name]) for name in self._lists])
            bound = {**constants, **values}
            for name in self._lists:
                bound.update(zip(items[name], values[name], strict=True))
            return sqlite.execute(con, sql, bound)
        result = con.execute(self._statement, values)
        return list(result.all()) if result.returns_rows else [], result.rowcount

    @cached_property
    def _compiled(self) -> SQLCompiler:
        statement: Any = replacement_traverse(self._statement, {}, _spelt_out)
        compiled: SQLCompiler = statement.compile(dialect=dialect(paramstyle="named"))
        return compiled

    @cached_property
    def _lists(self) -> list[str]:
        return [name for bind, name in self._compiled.bind_names.items() if bind.required and bind.expanding]

    def _expand(self, *lengths: int) -> tuple[str, QueryValues, Mapping[str, list[str]]]:
        """The SQL for lists of these lengths, its constants, and the names of each list's items."""
        given = {name: None for bind, name in self._compiled.bind_names.items() if bind.required}
        lists = {name: [None] * length for name, length in zip(self._lists, lengths, strict=True)}
        expanded = self._compiled.construct_expanded_state(given | lists)
        constants = {name: value for name, value in expanded.parameters.items() if name not in given}
        return expanded.statement, constants, expanded.parameter_expansion


def _spelt_out(element: Any, **_: Any) -> Any:
    """SQLite plans a statement again on every run if a bound constant could decide for a partial index."""
    is_constant = isinstance(element, sa.BindParameter) and isinstance(element.value, str | int)
    return element.render_literal_execute() if is_constant else None
