import sqlalchemy as sa

from events.store.tables import column, metadata

# Each game's place in the workers' round, and what its latest audit found.
audits = sa.Table(
    "audits",
    metadata,
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
    column("due", sa.BigInteger),
    column("requested", sa.Boolean),
    # Until when a worker has it. The value is also that worker's proof of its claim.
    column("claimed", sa.BigInteger),
    sa.Column("finished", sa.BigInteger),
    sa.Column("problem", sa.Text),
    sa.Column("report", sa.LargeBinary),
    # The log as the last sound audit found it, which every later one must find again.
    sa.Column("size", sa.Integer),
    sa.Column("root", sa.LargeBinary),
    # Lets the next audit take over this one's rulings.
    sa.Column("voucher", sa.LargeBinary),
)
