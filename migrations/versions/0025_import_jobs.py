"""Threads that are being imported, and their files."""

import sqlalchemy as sa
from alembic import op

revision = "0025_import_jobs"
down_revision = "0024_desk"


def upgrade() -> None:
    op.create_table(
        "import_jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("changed", sa.BigInteger(), nullable=False),
        sa.Column("orders", sa.LargeBinary(), nullable=False),
        sa.Column("summary", sa.LargeBinary()),
        sa.Column("outcome", sa.LargeBinary()),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("alive", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="import_jobs_game_fk"),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="import_jobs_account_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="import_jobs_pk"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_chunks",
        sa.Column("job", sa.Integer(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["job"], ["import_jobs.id"], name="import_chunks_job_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("job", "file", "number", name="import_chunks_pk"),
    )
