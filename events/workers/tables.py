import sqlalchemy as sa

from events.store.tables import column, metadata

SWEEP = "sweep"
"""The chore that finds whatever work lost tasks have left undone."""

# When each chore is next to be sent.
schedule = sa.Table(
    "schedule", metadata, column("chore", sa.Text, key=True), column("due", sa.Double), info={"backup": False}
)
