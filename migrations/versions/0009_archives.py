"""Audits, and the links that claim an imported game's seats."""

import sqlalchemy as sa
from alembic import op

revision = "0009_archives"
down_revision = "0008_notifications"


def upgrade() -> None:
    op.create_table(
        "audits",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=False),
        sa.Column("requested", sa.Boolean(), nullable=False),
        sa.Column("claimed", sa.BigInteger(), nullable=False),
        sa.Column("finished", sa.BigInteger(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("report", sa.LargeBinary(), nullable=True),
        sa.Column("size", sa.Integer(), nullable=True),
        sa.Column("root", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="audits_game_fk"),
        sa.PrimaryKeyConstraint("game", name="audits_pk"),
    )
    op.create_table(
        "seat_links",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="seat_links_game_fk"),
        sa.PrimaryKeyConstraint("game", "member", name="seat_links_pk"),
        sa.UniqueConstraint("code", name="seat_links_code_uq"),
    )
