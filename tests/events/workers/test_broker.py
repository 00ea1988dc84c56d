"""The way from a web server to a worker: what it trusts, and how much it holds."""

import json
import sys
import time
from contextlib import closing, nullcontext
from dataclasses import replace

import pytest

from events.settings import Settings
from events.site import Site
from events.workers.broker import LONGEST_QUEUE, celery_app, chore_task, queue_length, send
from events.writing.posts import publish
from events.writing.writer import Actor
from forum.hosting.running.condition import read_condition
from tests.support.certificates import FLAWS, Authority
from tests.support.logs import builds_of, log_size, number
from tests.support.servers import ROLLBOOK, eventually, redis_server, running

STALLING_WORKER = """
import os, pathlib, time
from events.workers.tasks import Chore
from events.workers.worker import run_worker
from forum.hosting.running.startup import open_site

site = open_site()

def stall():
    (site.settings.data / f"stalled-{time.monotonic_ns()}").touch()
    while not (site.settings.data / "go").exists():
        time.sleep(0.05)

run_worker(site, [Chore(f"stall-{n}", 1, stall) for n in range(4)], timer=False)
"""


@pytest.mark.parametrize("trust", ["system", "named"])
def test_a_task_reaches_a_worker_over_tls(table, env, tmp_path, monkeypatch, trust):
    authority = Authority(tmp_path)
    trusted = authority.trusted if trust == "system" else {}
    options = "ssl_cert_reqs=CERT_REQUIRED" if trusted else f"ssl_ca_certs={authority.file}"
    for name, value in trusted.items():
        monkeypatch.setenv(name, value)
    with redis_server(certificate=authority.issue()) as url:
        env = env | trusted | {"ROLLBOOK_REDIS_URL": f"{url}?{options}"}
        with closing(Site(Settings.read(env))) as site:
            publish(Actor(site, table.game, table.ann.account.id), number(table.thread), "[roll 1d20]")
        assert read_condition(site).queued == 1
        with running(ROLLBOOK, "worker", env=env):
            eventually(lambda: builds_of(site, table.game)["record"].size == log_size(site, table.game))
        site.close()


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_wrong_certificate_is_refused_and_health_says_why(site, tmp_path, monkeypatch, flaw):
    authority = Authority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    why = {"unknown authority": "issuer", "another name": "mismatch", "expired": "expired"}[flaw]
    with redis_server(certificate=authority.issue(flaw)) as url:
        for options in ("", f"?ssl_ca_certs={authority.file}"):
            site.settings = replace(site.settings, redis=url + options)
            condition = read_condition(site)
            (problem,) = (each for each in condition.problems if "Check Redis" in each)
            assert (condition.queued, "certificate verify failed" in problem, why in problem) == (
                None,
                True,
                True,
            )


def test_a_worker_refuses_a_wrong_certificate_and_its_output_says_why(env, tmp_path):
    with (
        redis_server(certificate=Authority(tmp_path).issue()) as url,
        (tmp_path / "log").open("w") as log,
        running(ROLLBOOK, "worker", env=env | {"ROLLBOOK_REDIS_URL": url}, stderr=log),
    ):
        eventually(lambda: "certificate verify failed" in (tmp_path / "log").read_text())


@pytest.mark.parametrize("broker", ["folder", "redis"])
def test_what_a_stalled_worker_leaves_undone_stays_in_the_queue_where_it_is_capped_and_seen(
    site, env, broker
):
    with redis_server() if broker == "redis" else nullcontext("") as url:
        site.settings = replace(site.settings, redis=url)
        worker = running(sys.executable, "-c", STALLING_WORKER, env=env | {"ROLLBOOK_REDIS_URL": url})
        with celery_app(site.settings) as app, worker:
            send(app, [(chore_task(f"stall-{n}"), ()) for n in range(4)])
            eventually(lambda: len(list(site.settings.data.glob("stalled-*"))) == 4)
            for _ in range(2):
                send(app, [(chore_task("stall-0"), ())] * LONGEST_QUEUE)
                time.sleep(0.3)
            condition = read_condition(site)
            assert condition.queued == LONGEST_QUEUE
            assert any("queue is full" in problem for problem in condition.problems)
            (site.settings.data / "go").touch()
            eventually(lambda: queue_length(app) == 0)


def test_a_task_that_a_worker_does_not_have_is_dropped_without_an_error(table, env, tmp_path):
    with celery_app(table.site.settings) as app, (tmp_path / "log").open("w") as log:
        send(app, [(chore_task("since-removed"), ())])
        table.ann.post(table.thread, "[roll 1d6]")
        with running(ROLLBOOK, "worker", env=env | {"ROLLBOOK_LOG_LEVEL": "info"}, stderr=log):
            size = log_size(table.site, table.game)
            eventually(lambda: builds_of(table.site, table.game)["record"].size == size)
    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [line["level"] for line in lines if "since-removed" in line["message"]] == ["info"]
    assert "error" not in {line["level"] for line in lines}
