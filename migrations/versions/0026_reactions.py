"""Reactions to posts."""

import sqlalchemy as sa
from alembic import op

revision = "0026_reactions"
down_revision = "0025_import_jobs"


def upgrade() -> None:
    op.create_table(
        "reactions",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("post", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("member", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="reactions_game_fk"),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="reactions_account_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", "thread", "post", "member", "name", name="reactions_pk"),
    )
    op.create_index("reactions_account_ix", "reactions", ["account"])
