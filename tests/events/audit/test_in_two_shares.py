"""An audit that takes over another's rulings on the first events finds just what one alone does."""

import os
import random
import resource
import subprocess
import sys
from contextlib import nullcontext
from functools import partial, reduce
from io import BytesIO
from operator import getitem

import pytest

from events.archive import verify
from events.archive.verify import verify_archive, verify_file
from events.audit import past
from events.audit.findings import Wrong
from events.second_core import meanwhile
from tests.events.audit.forging import Forgery, archive_of, wrong
from tests.events.audit.mutating import numbers_in
from tests.events.audit.wandering import campaign, shut_out


@pytest.fixture
def shared(tmp_path, monkeypatch):
    monkeypatch.setattr(verify, "is_worth_sharing", lambda _: True)

    def run(archive):
        (path := tmp_path / "archive.jsonl").write_bytes(archive)
        with path.open("rb") as file:
            return verify_file(file, (), (), None)

    return run


@pytest.fixture
def in_this_process(monkeypatch):
    def at_once(job):
        try:
            result = job()
        except Wrong:
            result = None
        return nullcontext(lambda: result)

    monkeypatch.setattr(verify, "meanwhile", at_once)


@pytest.fixture
def archive(table):
    for _ in range(6):
        table.ann.post(table.thread, "[roll 1d6+1000]")
    return archive_of(table.site, table.game, table.gale.account.id)


@pytest.mark.parametrize(
    "game", ["fursona", *(pytest.param(each, marks=pytest.mark.long) for each in ("firan", "5e", "freeform"))]
)
def test_wherever_it_is_split_each_readers_report_and_state_are_the_same(
    game, tmp_path, sqlite_template, shared, in_this_process, monkeypatch
):
    with campaign(tmp_path, sqlite_template, game, 0, 60) as table:
        shut_out(table)
        archives = [
            archive_of(table.site, table.game, p.account.id) for p in (table.gale, table.ann, table.bo)
        ]
    alone = [verify_archive(BytesIO(each))[:-1] for each in archives]
    monkeypatch.setattr(verify, "verify_archive", None)
    monkeypatch.setattr(past, "MOST_IN_MEMORY", 1)
    for share in (0.3, 0.6, 1):
        monkeypatch.setattr(verify, "_FIRST_SHARE", share)
        assert [shared(each)[:-1] for each in archives] == alone


def test_a_forged_roll_in_either_share_is_named_as_one_audit_names_it(site, archive, shared, in_this_process):
    for result in range(6, 17, 2):
        log = Forgery(archive)
        log.part(result, "dice")["rolls"][0]["value"] += 1
        with pytest.raises(Wrong) as caught:
            shared(forged := log.signed(site.signer))
        assert (caught.value.position, str(caught.value)) == (result, str(wrong(forged)))


def outcome(audit, archive):
    try:
        return audit(archive).report
    except Wrong as error:
        return str(error)


@pytest.mark.long
@pytest.mark.parametrize("game", ["fursona", "5e"])
def test_one_or_two_numbers_changed_anywhere_come_to_what_one_audit_makes_of_them(
    game, tmp_path, sqlite_template, shared, in_this_process, monkeypatch
):
    with campaign(tmp_path, sqlite_template, game, 0, 30) as table:
        archives = [archive_of(table.site, table.game, p.account.id) for p in (table.gale, table.ann)]
    chance, failures = random.Random(0), 0
    for archive in archives * 25:
        log = Forgery(archive)
        parts = [part["data"] for event in log.events for part in event["parts"] if part]
        numbers = [(part, path) for part in parts for path, _ in numbers_in(part) if "preset" not in path]
        for part, path in chance.sample(numbers, chance.randint(1, 2)):
            reduce(getitem, path[:-1], part)[path[-1]] += 1
        monkeypatch.setattr(verify, "_FIRST_SHARE", chance.uniform(0.2, 0.9))
        alone = outcome(lambda data: verify_archive(BytesIO(data)), forged := log.signed(table.site.signer))
        assert outcome(shared, forged) == alone
        failures += isinstance(alone, str)
    assert failures > 25


def test_rulings_on_another_file_count_for_nothing(site, archive, shared, tmp_path, monkeypatch):
    (honest := tmp_path / "honest.jsonl").write_bytes(archive)
    monkeypatch.setattr(verify, "meanwhile", lambda job: nullcontext(lambda: job.func(honest, job.args[1])))
    log = Forgery(archive)
    log.part(6, "dice")["rolls"][0]["value"] += 1
    with pytest.raises(Wrong, match="Event 6 "):
        shared(log.signed(site.signer))


def test_another_process_really_takes_its_share(archive, shared, monkeypatch):
    alone = verify_archive(BytesIO(archive)).report
    monkeypatch.setattr(verify, "verify_archive", None)
    assert shared(archive).report == alone


def test_a_forgery_in_the_share_of_a_process_that_dies_is_still_named(site, archive, shared, monkeypatch):
    monkeypatch.setattr(verify, "meanwhile", lambda _: meanwhile(partial(os._exit, 9)))
    log = Forgery(archive)
    log.part(6, "dice")["rolls"][0]["value"] += 1
    with pytest.raises(Wrong, match="Event 6 "):
        shared(log.signed(site.signer))


def command(*arguments, **how):
    """`rollbook verify`, which keeps past rolls in a file as it does for a large archive."""
    code = (
        "from events.audit import past; past.MOST_IN_MEMORY = 1; from forum.hosting.cli import main; main()"
    )
    run = [sys.executable, "-B", "-c", code, "verify", *arguments]
    return subprocess.run(run, capture_output=True, check=False, **how)


def test_an_archive_can_come_through_a_pipe(archive):
    done = command("-", input=archive)
    assert (done.returncode, b"passes its audit" in done.stdout) == (0, True)


def test_a_full_disk_neither_passes_an_archive_nor_accuses_it(archive, tmp_path):
    (path := tmp_path / "archive.jsonl").write_bytes(archive)
    done = command(path, preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000)))
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)
    assert done.stderr.startswith(b"The audit couldn't finish")
