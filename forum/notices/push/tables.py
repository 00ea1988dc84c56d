import sqlalchemy as sa

from events.store.tables import column, metadata

# A device belongs to a sign-in, so whatever ends that ends its pushes.
devices = sa.Table(
    "push_devices",
    metadata,
    sa.Column("session", sa.ForeignKey("credentials.digest", ondelete="CASCADE"), primary_key=True),
    column("endpoint", sa.Text),
    # The entry of the allowed hosts that the endpoint falls under.
    column("service", sa.Text),
    column("p256dh", sa.Text),
    column("auth", sa.Text),
    # The site's host name as the browser knows it, which a push service is given as the sender.
    column("sender", sa.Text),
    # Why the last push didn't arrive, or empty.
    column("failure", sa.Text),
    column("due", sa.BigInteger),
    column("tries", sa.Integer),
    sa.UniqueConstraint("endpoint"),
    info={"backup": False},
)

# The notifications that wait to be pushed. A test is of the kind `test`, and of no game.
pushes = sa.Table(
    "pushes",
    metadata,
    sa.Column("session", sa.ForeignKey("push_devices.session", ondelete="CASCADE"), primary_key=True),
    column("game", sa.Text, key=True),
    column("position", sa.Integer, key=True),
    column("kind", sa.Text, key=True),
    column("time", sa.BigInteger),
    info={"backup": False},
)
