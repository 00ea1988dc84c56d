"""Finds a long game's ledger and rulings without reading its other entries."""

import sqlalchemy as sa
from alembic import op

revision = "0011_entry_indexes"
down_revision = "0010_hosting"


def upgrade() -> None:
    for flag in ("ledger", "override"):
        op.create_index(
            f"record_entries_{flag}_ix",
            "record_entries",
            ["build", "position", "line"],
            sqlite_where=sa.text(f"{flag} = 1"),
            postgresql_where=sa.text(flag),
        )
