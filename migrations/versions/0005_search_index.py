"""Each engine's own full-text index over `search_passages`, stemmed for English and with no stop words."""

from alembic import op

revision = "0005_search_index"
down_revision = "0004_accounts"


def upgrade() -> None:
    for statement in _sqlite() if op.get_bind().dialect.name == "sqlite" else _postgresql():
        op.execute(statement)


def _sqlite() -> list[str]:
    # The rowid is worked out from the key, since a table's own rowids may change in a backup.
    row = "({0}.build << 32) | ({0}.post << 5) | {0}.segment, {0}.terms"
    add = f"INSERT INTO search_index (rowid, terms) VALUES ({row.format('NEW')});"
    remove = f"INSERT INTO search_index (search_index, rowid, terms) VALUES ('delete', {row.format('OLD')});"
    return [
        "CREATE VIRTUAL TABLE search_index USING fts5(terms, content='', tokenize='porter ascii')",
        f"CREATE TRIGGER search_index_add AFTER INSERT ON search_passages BEGIN {add} END",
        f"CREATE TRIGGER search_index_change AFTER UPDATE ON search_passages BEGIN {remove} {add} END",
        f"CREATE TRIGGER search_index_remove AFTER DELETE ON search_passages BEGIN {remove} END",
    ]


def _postgresql() -> list[str]:
    return [
        "CREATE TEXT SEARCH DICTIONARY rollbook (TEMPLATE = snowball, LANGUAGE = english)",
        "CREATE TEXT SEARCH CONFIGURATION rollbook (COPY = simple)",
        "ALTER TEXT SEARCH CONFIGURATION rollbook ALTER MAPPING FOR asciiword WITH rollbook",
        "CREATE INDEX search_index ON search_passages USING gin (to_tsvector('rollbook', terms))",
    ]
