import errno
import json
import logging

import pytest

from events.workers.tasks import Chore, worker_app
from forum.hosting.logs import JsonLines

SECRET = "the butler did it"


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(JsonLines())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def fail():
    try:
        {}[SECRET]
    except KeyError as error:
        raise ValueError(SECRET) from error


def test_a_failed_request_is_logged_by_its_stack_and_not_by_what_it_held(app, lines):
    app.add_url_rule("/fail/<code>", "fail", lambda code: fail())
    assert app.test_client().get(f"/fail/{SECRET}").status_code == 500
    (line,) = lines()
    assert [error["type"] for error in line["errors"]] == ["ValueError", "KeyError"]
    assert line["errors"][0]["stack"][-1].endswith(" fail")
    assert "butler" not in str(line)


def test_so_is_a_failed_task(site, lines):
    worker_app(site, [Chore("fail", 1, fail)]).tasks["rollbook.fail"].apply()
    (line,) = lines()
    assert "rollbook.fail" in line["message"]
    assert "butler" not in str(line)


def test_a_line_keeps_the_machines_reasons_and_drops_passwords(lines):
    full = OSError(errno.ENOSPC, SECRET)
    logging.getLogger("events").warning("At %s:\n%s", "redis://:hunter2@host/0", full)
    assert lines()[0]["message"] == "At redis://host/0:\nOSError: No space left on device"
