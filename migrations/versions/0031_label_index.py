"""An index of the rolls' labels that were written outside their own post, for erasures."""

import sqlalchemy as sa
from alembic import op

revision = "0031_label_index"
down_revision = "0030_story_presets"


def upgrade() -> None:
    elsewhere = sa.text("label <> 0 AND label >> 20 <> post")
    op.create_index(
        "search_passages_elsewhere_ix",
        "search_passages",
        ["build", "label"],
        sqlite_where=elsewhere,
        postgresql_where=elsewhere,
    )
