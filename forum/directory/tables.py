import sqlalchemy as sa

from events.store.tables import column, metadata

applications = sa.Table(
    "applications",
    metadata,
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
    sa.Column("account", sa.ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True, index=True),
    column("text", sa.Text),
    column("created", sa.BigInteger),
    # When a GM said no; 0 while it waits.
    column("declined", sa.BigInteger),
)
