import sqlalchemy as sa

from events.store.tables import column, metadata

accounts = sa.Table(
    "accounts",
    metadata,
    column("id", sa.Text, key=True),
    column("name", sa.Text),
    # The name without case or accents, so that nobody can pass for someone else.
    column("folded", sa.Text),
    column("password", sa.Text),
    column("admin", sa.Boolean),
    column("created", sa.BigInteger),
    sa.UniqueConstraint("folded"),
)

# Sign-ins and API tokens. Only a hash of each secret is kept.
credentials = sa.Table(
    "credentials",
    metadata,
    column("digest", sa.LargeBinary, key=True),
    sa.Column("account", sa.ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False, index=True),
    column("kind", sa.Text),
    column("created", sa.BigInteger),
    sa.Column("expires", sa.BigInteger),
)
