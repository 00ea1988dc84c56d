"""Indexes that count unread and recent posts without reading them."""

import sqlalchemy as sa
from alembic import op

revision = "0015_post_indexes"
down_revision = "0014_newcomers"


def upgrade() -> None:
    op.drop_index("story_posts_build_time_ix", "story_posts")
    for columns in (["build", "time", "thread"], ["build", "thread", "member", "place"]):
        op.create_index(f"story_posts_{'_'.join(columns)}_ix", "story_posts", columns)
    narrow = sa.text("audience <> 'table'")
    op.create_index(
        "story_posts_narrow_ix",
        "story_posts",
        ["build", "thread", "place", "member", "audience", "id"],
        sqlite_where=narrow,
        postgresql_where=narrow,
    )
