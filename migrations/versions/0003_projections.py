"""The story, the record and the search index's table."""

import sqlalchemy as sa
from alembic import op

revision = "0003_projections"
down_revision = "0002_append_only"


def upgrade() -> None:
    op.create_table(
        "record_conflicts",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build", "id", name="record_conflicts_pk"),
    )
    op.create_table(
        "record_entries",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("event", sa.Integer(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.Column("character", sa.Integer(), nullable=False),
        sa.Column("conflict", sa.Integer(), nullable=False),
        sa.Column("ledger", sa.Boolean(), nullable=False),
        sa.Column("override", sa.Boolean(), nullable=False),
        sa.Column("entry", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build", "position", "line", name="record_entries_pk"),
    )
    op.create_index(
        "record_entries_build_character_position_line_ix",
        "record_entries",
        ["build", "character", "position", "line"],
    )
    op.create_index(
        "record_entries_build_conflict_position_line_ix",
        "record_entries",
        ["build", "conflict", "position", "line"],
    )
    op.create_table(
        "record_rolls",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("event", sa.Integer(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("trust", sa.Text(), nullable=False),
        sa.Column("actor", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("act", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build", "number", name="record_rolls_pk"),
    )
    op.create_index("record_rolls_build_member_number_ix", "record_rolls", ["build", "member", "number"])
    op.create_index("record_rolls_build_post_ix", "record_rolls", ["build", "post"])
    op.create_table(
        "record_signs",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("sign", sa.Text(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build", "number", "sign", name="record_signs_pk"),
    )
    op.create_table(
        "record_tallies",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.Column("faces", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build", "member", "audience", name="record_tallies_pk"),
    )
    op.create_table(
        "search_passages",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=False),
        sa.Column("segment", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("speaker", sa.Integer(), nullable=False),
        sa.Column("rolled", sa.Boolean(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build", "post", "segment", name="search_passages_pk"),
    )
    op.create_table(
        "story_listings",
        sa.Column("build", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("recruiting", sa.Boolean(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("build", name="story_listings_pk"),
    )
    op.create_table(
        "story_posts",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("changed", sa.Integer(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.Column("post", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("build", "thread", "place", name="story_posts_pk"),
    )
    op.create_index("story_posts_build_id_ix", "story_posts", ["build", "id"])
    op.create_index("story_posts_build_time_ix", "story_posts", ["build", "time"])
    op.create_table(
        "story_seats",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build", "member", name="story_seats_pk"),
    )
    op.create_index("story_seats_account_ix", "story_seats", ["account"])
    op.create_table(
        "story_showings",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("picture", sa.Integer(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build", "picture", "member", "audience", name="story_showings_pk"),
    )
    op.create_table(
        "story_threads",
        sa.Column("build", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("posts", sa.Integer(), nullable=False),
        sa.Column("last_post", sa.Integer(), nullable=False),
        sa.Column("last_member", sa.Integer(), nullable=False),
        sa.Column("last_time", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("build", "id", name="story_threads_pk"),
    )
