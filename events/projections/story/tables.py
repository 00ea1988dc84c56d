import sqlalchemy as sa

from events.store.tables import column, metadata, where

NARROW = "audience <> 'table'"

posts = sa.Table(
    "story_posts",
    metadata,
    column("build", sa.Integer, key=True),
    # Posts that are being imported into an older thread wait under their import's position, negated.
    column("thread", sa.Integer, key=True),
    column("place", sa.Integer, key=True),
    column("id", sa.Integer),
    column("changed", sa.Integer),
    column("time", sa.BigInteger),
    column("member", sa.Integer),
    column("audience", sa.Text),
    column("post", sa.LargeBinary),
    sa.Index(None, "build", "id"),
    sa.Index(None, "build", "time", "thread"),
    # Unread posts are counted by taking a member's own, and the few that aren't for everyone, from them all.
    sa.Index(None, "build", "thread", "member", "place"),
    sa.Index(
        "story_posts_narrow_ix", "build", "thread", "place", "member", "audience", "id", **where(NARROW)
    ),
)
threads = sa.Table(
    "story_threads",
    metadata,
    column("build", sa.Integer, key=True),
    column("id", sa.Integer, key=True),
    column("posts", sa.Integer),
    column("last_post", sa.Integer),
    column("last_member", sa.Integer),
    column("last_time", sa.BigInteger),
)
seats = sa.Table(
    "story_seats",
    metadata,
    column("build", sa.Integer, key=True),
    column("member", sa.Integer, key=True),
    column("account", sa.Text),
    column("role", sa.Text),
    sa.Index(None, "account"),
)
listings = sa.Table(
    "story_listings",
    metadata,
    column("build", sa.Integer, key=True),
    column("public", sa.Boolean),
    column("recruiting", sa.Boolean),
    column("archived", sa.Boolean),
)
presets = sa.Table(
    "story_presets",
    metadata,
    column("build", sa.Integer, key=True),
    column("title", sa.LargeBinary),  # In UTF-8, since PostgreSQL's text can't hold every character.
)
showings = sa.Table(
    "story_showings",
    metadata,
    column("build", sa.Integer, key=True),
    column("picture", sa.Integer, key=True),
    column("member", sa.Integer, key=True),
    column("audience", sa.Text, key=True),
)
