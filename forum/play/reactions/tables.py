import sqlalchemy as sa

from events.store.tables import column, metadata

reactions = sa.Table(
    "reactions",
    metadata,
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
    column("thread", sa.Integer, key=True),
    column("post", sa.Integer, key=True),
    column("member", sa.Integer, key=True),
    column("name", sa.Text, key=True),
    sa.Column("account", sa.ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False),
    sa.Index(None, "account"),
)
