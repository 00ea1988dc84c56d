"""An index that holds the upper levels of each log's Merkle tree."""

import sqlalchemy as sa
from alembic import op

revision = "0016_tall_hashes"
down_revision = "0015_post_indexes"


def upgrade() -> None:
    tall = sa.text("length(hashes) > 96")
    op.create_index(
        "events_tall_ix", "events", ["game", "position", "hashes"], sqlite_where=tall, postgresql_where=tall
    )
