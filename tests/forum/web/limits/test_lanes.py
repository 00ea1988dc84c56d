import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import Queue

import pytest

from forum.web.limits import policy
from forum.web.limits.declaring import lane_of
from forum.web.limits.lanes import Lane, Shares, SingleFile
from forum.web.limits.turns import RequestTurn, Traffic
from tests.support.servers import eventually


def test_someone_with_many_jobs_goes_to_the_back_after_each():
    lane, done, go = Lane("test", 1), Queue(), threading.Event()
    lane.add("ann", go.wait)
    for who in ("ann", "ann", "ann", "bo", "gale", "bo"):
        lane.add(who, partial(done.put, who))
    go.set()
    assert [done.get(timeout=20) for _ in range(6)] == ["bo", "gale", "ann", "bo", "ann", "ann"]


def test_one_person_never_has_two_of_a_lanes_threads():
    lane, done, go = Lane("test", 2), Queue(), threading.Event()
    for who, job in (("ann", go.wait), ("ann", partial(done.put, "ann")), ("bo", partial(done.put, "bo"))):
        lane.add(who, job)
    assert (done.get(timeout=20), done.empty()) == ("bo", True)
    go.set()
    assert done.get(timeout=20) == "ann"


def test_a_share_is_refused_only_to_someone_whose_own_requests_are_slow():
    shares = Shares(2, quick=0)
    first, _ = shares.take("ann"), shares.take("ann")
    assert (shares.take("ann") is None, shares.take("bo") is None) == (True, False)
    shares.give_back("ann", first)
    assert shares.take("ann") is not None


def test_a_request_that_is_quick_is_waited_for():
    shares = Shares(1, quick=20)
    threading.Timer(0.01, shares.give_back, ("ann", shares.take("ann"))).start()
    assert shares.take("ann") is not None


@pytest.mark.parametrize(("quick", "order"), [(20, ["first", "second"]), (0.01, ["second", "first"])])
def test_a_job_waits_for_the_one_before_only_while_that_is_quick(quick, order):
    line, done = SingleFile(quick), []
    second = threading.Thread(target=line.run, args=[partial(done.append, "second")], daemon=True)

    def first():
        second.start()
        eventually(lambda: line._waiting if quick == 20 else done)
        done.append("first")

    line.run(first)
    assert done == order


@pytest.mark.parametrize("quick", [0, 0.0005])
def test_each_job_in_single_file_runs_once(quick):
    line, done = SingleFile(quick), []

    def job(number):
        time.sleep(number % 3 / 2000)
        done.append(number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(line.run, [partial(job, number) for number in range(600)]))
    assert sorted(done) == list(range(600))


def test_a_writes_next_step_does_not_wait_for_a_slow_one_that_its_thread_took_on(monkeypatch):
    monkeypatch.setattr(policy, "IN_TURN", 0.2)
    traffic, begun, done = Traffic(in_turn=True), threading.Event(), threading.Event()
    mine, other = RequestTurn(traffic), RequestTurn(traffic)

    def slow():
        begun.set()
        done.wait()

    def first_step():
        other.queue(slow)
        eventually(lambda: traffic.writing._waiting)

    mine.queue(first_step)
    assert begun.wait(5)
    mine.queue(done.set)
    assert done.wait(5)


@pytest.mark.parametrize(
    ("endpoint", "reading", "writing"),
    [
        ("threads.show", None, None),
        ("posts.reply", None, None),
        ("accounts.login", None, "passwords"),
        ("images.upload", None, "pictures"),
        ("threads.whole", "views", "views"),
        ("api.archives_export_story", "files", "files"),
    ],
)
def test_a_route_has_the_lane_of_its_limit(app, endpoint, reading, writing):
    lane = partial(lane_of, app.view_functions[endpoint], guest=False)
    assert (lane(writes=False), lane(writes=True)) == (reading, writing)
