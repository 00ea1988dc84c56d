"""Unread posts and drafts."""

import sqlalchemy as sa
from alembic import op

revision = "0007_reading_and_drafts"
down_revision = "0006_community"


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("voice", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account"], ["accounts.id"], name="drafts_account_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account", "game", "thread", name="drafts_pk"),
    )
    op.create_table(
        "unread_gaps",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("stop", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="unread_gaps_account_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account", "game", "thread", "start", name="unread_gaps_pk"),
    )
