import errno
import json
import logging
import socket
import ssl

import pytest

from events.workers.tasks import Chore, worker_app
from forum.app import create_app
from forum.hosting.running.logs import JsonLines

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


def test_a_failed_request_is_logged_by_its_stack_and_not_by_what_it_held(site, lines):
    app = create_app(site)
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


def test_a_bad_certificate_or_host_name_is_logged_as_that(lines):
    for error in ssl.SSLError(1, "certificate verify failed"), socket.gaierror(-2, "Name not known"):
        logging.getLogger("forum").warning("%s", error)
    assert [line["message"] for line in lines()] == [
        "SSLError: certificate verify failed",
        "gaierror: Name not known",
    ]


def test_an_exception_that_is_logged_as_the_message_keeps_its_text_to_itself(lines):
    logging.getLogger("library").error(ValueError(SECRET))
    assert lines()[0]["message"] == "ValueError"


def test_a_request_is_logged_by_its_route_and_a_probe_not_at_all(site, lines, caplog):
    caplog.set_level(logging.INFO, "forum")
    client = create_app(site).test_client()
    client.get("/healthz")
    client.get("/invites/butler")
    (line,) = lines()
    assert (line["route"], line["status"], "butler" in str(line)) == ("/invites/<code:code>", 404, False)
