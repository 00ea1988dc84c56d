"""What lets an audit take over the last one's rulings."""

import sqlalchemy as sa
from alembic import op

revision = "0028_audit_voucher"
down_revision = "0027_push"


def upgrade() -> None:
    op.add_column("audits", sa.Column("voucher", sa.LargeBinary()))
