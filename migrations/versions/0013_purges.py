"""The erasures whose traces are still in SQLite's files."""

import sqlalchemy as sa
from alembic import op

revision = "0013_purges"
down_revision = "0012_fold_index"


def upgrade() -> None:
    op.create_table(
        "purges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="purges_pk"),
        sqlite_autoincrement=True,
    )
    if op.get_bind().dialect.name == "sqlite":
        # An erasure raises its game's epoch, so this takes in all that came before.
        op.execute("INSERT INTO purges (game, size) SELECT id, size FROM games WHERE epoch > 0")
