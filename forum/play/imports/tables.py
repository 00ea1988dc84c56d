import sqlalchemy as sa

from events.store.tables import column, metadata

# A file on its way into a game. What it leaves there is in the log, and this row lasts a day.
import_jobs = sa.Table(
    "import_jobs",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("game", sa.ForeignKey("games.id"), nullable=False),
    sa.Column("account", sa.ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False),
    column("stage", sa.Text),
    column("changed", sa.BigInteger),
    column("options", sa.LargeBinary),
    sa.Column("summary", sa.LargeBinary),
    sa.Column("outcome", sa.LargeBinary),
    column("problem", sa.Text),
    column("done", sa.Integer),
    column("total", sa.Integer),
    # How often a worker has taken it up, and when the latest last gave a sign of life.
    column("attempt", sa.Integer),
    column("alive", sa.BigInteger),
    sqlite_autoincrement=True,
    info={"backup": False},
)

# In the database, since the worker may be on another machine.
import_chunks = sa.Table(
    "import_chunks",
    metadata,
    sa.Column("job", sa.ForeignKey("import_jobs.id", ondelete="CASCADE"), primary_key=True),
    column("file", sa.Text, key=True),
    column("number", sa.Integer, key=True),
    column("data", sa.LargeBinary),
    info={"backup": False},
)
