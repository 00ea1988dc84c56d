"""On SQLite, lets a replay read its parts from one index, and not from among the prose.

PostgreSQL's index stays as it was, since a part can be longer than an entry there may be.
"""

from alembic import op

revision = "0012_fold_index"
down_revision = "0011_entry_indexes"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        op.execute("DROP INDEX parts_fold_ix")
        op.execute(
            "CREATE INDEX parts_fold_ix ON parts (game, position, number, kind, data) WHERE kind = 'fold'"
        )
