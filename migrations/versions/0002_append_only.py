"""Triggers that keep the log append-only. The one change allowed is blanking prose that an erasure lists.

On SQLite, a batch alter of `events` or `parts` drops these, and has to make them again.
"""

from alembic import op

revision = "0002_append_only"
down_revision = "0001_log"

REFUSAL = "the log is append-only"

ERASURE = """
    OLD.kind IN ('words', 'prose', 'picture')
    AND NEW.salt IS NULL AND NEW.data IS NULL AND OLD.erased_by IS NULL
    AND NEW.game = OLD.game AND NEW.position = OLD.position AND NEW.number = OLD.number
    AND NEW.kind = OLD.kind
    AND EXISTS (
        SELECT 1 FROM parts AS erasure
        WHERE erasure.game = OLD.game AND erasure.position = NEW.erased_by AND erasure.number = 0
        AND {text} LIKE '{{"part":"erased/1",%[' || OLD.position || ',' || OLD.number || ']%'
    )
"""


def upgrade() -> None:
    connection = op.get_bind()
    for statement in _sqlite() if connection.dialect.name == "sqlite" else _postgresql():
        connection.exec_driver_sql(statement, execution_options={"no_parameters": True})


def _sqlite() -> list[str]:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    erasure = ERASURE.format(text="CAST(erasure.data AS TEXT)")
    return [
        f"CREATE TRIGGER events_stay BEFORE DELETE ON events {refuse}",
        f"CREATE TRIGGER events_never_change BEFORE UPDATE ON events {refuse}",
        f"CREATE TRIGGER parts_stay BEFORE DELETE ON parts {refuse}",
        f"CREATE TRIGGER parts_never_change BEFORE UPDATE ON parts WHEN NOT ({erasure}) {refuse}",
    ]


def _postgresql() -> list[str]:
    erasure = ERASURE.format(text="convert_from(erasure.data, 'UTF8')")
    return [
        f"CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '{REFUSAL}'; END $$",
        f"""CREATE FUNCTION only_erase() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF {erasure} THEN RETURN NEW; END IF;
            RAISE '{REFUSAL}';
        END $$""",
        "CREATE TRIGGER events_stay BEFORE UPDATE OR DELETE OR TRUNCATE ON events EXECUTE FUNCTION refuse()",
        "CREATE TRIGGER parts_stay BEFORE DELETE OR TRUNCATE ON parts EXECUTE FUNCTION refuse()",
        "CREATE TRIGGER parts_never_change BEFORE UPDATE ON parts FOR EACH ROW EXECUTE FUNCTION only_erase()",
    ]
