"""An import's options, under that name."""

from alembic import op

revision = "0029_import_options"
down_revision = "0028_audit_voucher"


def upgrade() -> None:
    op.alter_column("import_jobs", "orders", new_column_name="options")
