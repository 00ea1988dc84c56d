"""Each game's preset, for the directory to filter by. The rebuild that follows an upgrade fills it."""

import sqlalchemy as sa
from alembic import op

revision = "0030_story_presets"
down_revision = "0029_import_options"


def upgrade() -> None:
    op.create_table(
        "story_presets",
        sa.Column("build", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("title", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build", name="story_presets_pk"),
    )
