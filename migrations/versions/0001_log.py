"""The log, and what keeps its place."""

import sqlalchemy as sa
from alembic import op

revision = "0001_log"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "builds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=True),
        sa.Column("stamp", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="builds_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("builds_game_ix", "builds", ["game"])
    op.create_index(
        "builds_game_name_stage_ix",
        "builds",
        ["game", "name", "stage"],
        unique=True,
        sqlite_where=sa.text("stage <> 'old'"),
        postgresql_where=sa.text("stage <> 'old'"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("frontier", sa.LargeBinary(), nullable=False),
        sa.Column("last", sa.LargeBinary(), nullable=False),
        sa.Column("epoch", sa.Integer(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="games_pk"),
    )
    op.create_table(
        "pending_secrets",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("secrets", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", "position", name="pending_secrets_pk"),
    )
    op.create_table(
        "requests",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game", "account", "key", name="requests_pk"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "snapshots",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", "size", name="snapshots_pk"),
    )
    op.create_table(
        "workers",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("seen", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="workers_pk"),
    )
    op.create_table(
        "events",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("header", sa.LargeBinary(), nullable=False),
        sa.Column("hashes", sa.LargeBinary(), nullable=False),
        sa.Column("roll", sa.Integer(), nullable=True),
        sa.Column("closes", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="events_game_fk"),
        sa.PrimaryKeyConstraint("game", "position", name="events_pk"),
    )
    op.create_index(
        "events_game_closes_ix",
        "events",
        ["game", "closes"],
        unique=True,
        sqlite_where=sa.text("closes IS NOT NULL"),
        postgresql_where=sa.text("closes IS NOT NULL"),
    )
    op.create_index(
        "events_game_roll_ix",
        "events",
        ["game", "roll"],
        unique=True,
        sqlite_where=sa.text("roll IS NOT NULL"),
        postgresql_where=sa.text("roll IS NOT NULL"),
    )
    op.create_table(
        "parts",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("salt", sa.LargeBinary(), nullable=True),
        sa.Column("data", sa.LargeBinary(), nullable=True),
        sa.Column("erased_by", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game", "position"], ["events.game", "events.position"], name="parts_game_fk"
        ),
        sa.PrimaryKeyConstraint("game", "position", "number", name="parts_pk"),
    )
    op.create_index(
        "parts_fold_ix",
        "parts",
        ["game", "position", "number"],
        sqlite_where=sa.text("kind = 'fold'"),
        postgresql_where=sa.text("kind = 'fold'"),
    )
    op.create_index(
        "parts_picture_ix",
        "parts",
        ["game", "position"],
        sqlite_where=sa.text("kind = 'picture'"),
        postgresql_where=sa.text("kind = 'picture'"),
    )
