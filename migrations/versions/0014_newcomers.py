"""Applications from people who have no account yet."""

import sqlalchemy as sa
from alembic import op

revision = "0014_newcomers"
down_revision = "0013_purges"


def upgrade() -> None:
    op.create_table(
        "newcomers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("password", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="newcomers_pk"),
        sa.UniqueConstraint("folded", name="newcomers_folded_uq"),
    )
    # The key changes, which SQLite can do only by making the table again.
    op.execute("CREATE TEMPORARY TABLE earlier_applications AS SELECT * FROM applications")
    op.drop_table("applications")
    op.create_table(
        "applications",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("applicant", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=True),
        sa.Column("newcomer", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created", sa.BigInteger(), nullable=False),
        sa.Column("declined", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="applications_account_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["newcomer"], ["newcomers.id"], name="applications_newcomer_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="applications_game_fk"),
        sa.PrimaryKeyConstraint("game", "applicant", name="applications_pk"),
    )
    for name in ("applicant", "account", "newcomer"):
        op.create_index(f"applications_{name}_ix", "applications", [name])
    op.execute(
        "INSERT INTO applications (game, applicant, account, text, created, declined) "
        "SELECT game, account, account, text, created, declined FROM earlier_applications"
    )
    op.execute("DROP TABLE earlier_applications")
