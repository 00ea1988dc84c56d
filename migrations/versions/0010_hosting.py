"""When chores are due, and which keys are the site's own."""

import sqlalchemy as sa
from alembic import op

revision = "0010_hosting"
down_revision = "0009_archives"


def upgrade() -> None:
    op.create_table(
        "key_fingerprints",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="key_fingerprints_pk"),
    )
    op.create_table(
        "schedule",
        sa.Column("chore", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("chore", name="schedule_pk"),
    )
