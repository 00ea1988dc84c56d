"""The devices that are sent pushes, and the pushes that wait."""

import sqlalchemy as sa
from alembic import op

revision = "0027_push"
down_revision = "0026_reactions"


def upgrade() -> None:
    op.create_table(
        "push_devices",
        sa.Column("session", sa.LargeBinary(), nullable=False),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("p256dh", sa.Text(), nullable=False),
        sa.Column("auth", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session"], ["credentials.digest"], name="push_devices_session_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("session", name="push_devices_pk"),
        sa.UniqueConstraint("endpoint", name="push_devices_endpoint_uq"),
    )
    op.create_table(
        "pushes",
        sa.Column("session", sa.LargeBinary(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session"], ["push_devices.session"], name="pushes_session_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("session", "game", "position", "kind", name="pushes_pk"),
    )
