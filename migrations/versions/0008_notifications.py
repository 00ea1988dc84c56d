"""Notifications, email, webhooks and away status."""

import sqlalchemy as sa
from alembic import op

revision = "0008_notifications"
down_revision = "0007_reading_and_drafts"


def upgrade() -> None:
    op.create_table(
        "mail_outbox",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("recipient", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="mail_outbox_pk"),
    )
    op.create_table(
        "notification_cursors",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game", name="notification_cursors_pk"),
    )
    op.create_table(
        "absences",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("back", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(["account"], ["accounts.id"], name="absences_account_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("account", name="absences_pk"),
    )
    op.create_table(
        "mail_addresses",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("confirmed", sa.Text(), nullable=False),
        sa.Column("unconfirmed", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("asked", sa.BigInteger(), nullable=False),
        sa.Column("asks", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="mail_addresses_account_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account", name="mail_addresses_pk"),
    )
    op.create_table(
        "notification_preferences",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("every_post", sa.Boolean(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="notification_preferences_account_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account", name="notification_preferences_pk"),
    )
    op.create_table(
        "notifications",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Integer(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.Column("unsent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.id"], name="notifications_account_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("account", "game", "position", "kind", name="notifications_pk"),
    )
    op.create_index("notifications_account_time_ix", "notifications", ["account", "time"])
    op.create_index("notifications_game_subject_ix", "notifications", ["game", "subject"])
    op.create_index("notifications_time_ix", "notifications", ["time"])
    op.create_index(
        "notifications_unread_ix",
        "notifications",
        ["account", "game", "thread"],
        sqlite_where=sa.text("unread"),
        postgresql_where=sa.text("unread"),
    )
    op.create_index(
        "notifications_unsent_ix",
        "notifications",
        ["account"],
        sqlite_where=sa.text("unsent"),
        postgresql_where=sa.text("unsent"),
    )
    op.create_table(
        "webhooks",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="webhooks_game_fk"),
        sa.PrimaryKeyConstraint("game", name="webhooks_pk"),
    )
    op.create_table(
        "webhook_announcements",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["webhooks.game"], name="webhook_announcements_game_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", "position", name="webhook_announcements_pk"),
    )
