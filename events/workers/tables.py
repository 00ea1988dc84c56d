import sqlalchemy as sa

from events.store.tables import column, metadata

# When each chore is next to be sent.
schedule = sa.Table(
    "schedule", metadata, column("chore", sa.Text, key=True), column("due", sa.Double), info={"backup": False}
)
