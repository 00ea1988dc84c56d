import errno
import os
import signal
import socket
import threading

import psutil
import pytest
import requests

from events.errors import CannotStart
from forum.hosting.running import children
from forum.hosting.running.server import require_free
from tests.support.servers import ROLLBOOK, eventually, free_port, listening, running, serving


def test_the_host_may_be_a_name(site, env):
    port = free_port()

    def answer():
        try:
            return requests.get(f"http://127.0.0.1:{port}/livez").text
        except requests.ConnectionError:
            return ""

    options = ("--host", "localhost", "--port", str(port), "--processes", "1", "--no-worker")
    with running(ROLLBOOK, "serve", *options, env=env):
        assert eventually(answer) == "ok\n"


def test_a_killed_web_process_is_forked_again_from_a_parent_that_holds_no_connection(site, env):
    with serving(env, "serve", "--processes", "1", "--no-worker") as server:
        parent = psutil.Process(server.pid)
        (first,) = parent.children()
        # SQLite's locks belong to a process, so a connection that crossed a fork could corrupt the file.
        assert not [file for file in parent.open_files() if ".sqlite" in file.path]
        first.kill()
        (second,) = eventually(lambda: [child for child in parent.children() if child != first])
        assert second.cmdline() == parent.cmdline()
        eventually(lambda: listening(int(server.url.rpartition(":")[2])))
        assert requests.get(f"{server.url}/healthz").status_code == 200
        os.killpg(server.pid, signal.SIGINT)
        assert (server.wait(5), second.is_running()) == (0, False)


def test_a_refusal_to_listen_names_the_option_at_fault():
    with pytest.raises(CannotStart, match="--host must be an address"):
        require_free("..", free_port())
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CannotStart) as refusal:
        require_free("127.0.0.1", taken.getsockname()[1])
    assert str(refusal.value).endswith("(Address already in use). Try another --port.")


def test_a_worker_that_cannot_be_started_is_tried_again(monkeypatch):
    tries = threading.Semaphore(0)

    def out_of_memory(*_, **__):
        tries.release()
        raise OSError(errno.ENOMEM, "")

    monkeypatch.setattr(os, "fork", out_of_memory)
    monkeypatch.setattr(children, "PAUSE", 0.01)
    with children.supervised(print):
        assert [tries.acquire(timeout=5) for _ in range(2)] == [True, True]
