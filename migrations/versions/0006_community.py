"""Applications, moderation and rate limits."""

import sqlalchemy as sa
from alembic import op

revision = "0006_community"
down_revision = "0005_search_index"


def upgrade() -> None:
    op.create_table(
        "rate_counters",
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("used", sa.Integer(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="rate_counters_pk"),
        info={"backup": False},
    )
    op.create_table(
        "applications",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.Column("declined", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="applications_account_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="applications_game_fk"),
        sa.PrimaryKeyConstraint("game", "account", name="applications_pk"),
    )
    op.create_index("applications_account_ix", "applications", ["account"])
    op.create_table(
        "moderation_log",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("admin", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=True),
        sa.Column("on_server", sa.Boolean(), nullable=False),
        sa.Column("deed", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["admin"], ["accounts.id"], name="moderation_log_admin_fk", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["subject"], ["accounts.id"], name="moderation_log_subject_fk", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("number", name="moderation_log_pk"),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("reporter", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="reports_game_fk"),
        sa.ForeignKeyConstraint(
            ["reporter"], ["accounts.id"], name="reports_reporter_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="reports_pk"),
        sa.UniqueConstraint("reporter", "game", "post", name="reports_reporter_game_post_uq"),
    )
    op.create_index("reports_reporter_ix", "reports", ["reporter"])
