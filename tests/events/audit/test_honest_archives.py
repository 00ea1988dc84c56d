import json

import pytest
from msgspec.structs import asdict

from events.audit.signers import Signers
from events.log.sizes import LONGEST_LINE
from tests.events.audit import stranger
from tests.events.audit.forging import Forgery, verified, wrong


def test_a_gms_archive_is_checked_in_full_and_says_what_rests_on_trust(played):
    report = asdict(verified(played.of["gale"]))
    counts = {"rolls": 11, "derived": 9, "server": 7, "pending": 1, "void": 1, "erased": 2}
    assert {name: count for name, count in report.items() if count} == counts | {
        "events": played.size,
        "decisions": 23,
        "tags": 12,
        "signers": Signers(earlier=report["signers"].earlier, witnesses={"unsigned": 1}),
    }


@pytest.mark.parametrize(("name", "sealed"), [("ann", 2), ("bo", 2)])
def test_a_players_archive_verifies_and_counts_what_is_sealed_from_them(played, name, sealed):
    report = verified(played.of[name])
    assert (report.rolls, report.sealed, report.derived) == (11, sealed, 9 - sealed)
    assert stranger.verify(played.of[name]) == report.derived


def test_an_archive_holds_just_what_its_taker_may_see(played):
    def holders(secret):
        return [name for name, archive in played.of.items() if secret.encode() in archive]

    assert holders("amethyst") == holders("777777") == ["gale", "ann"]
    assert holders("Heliotrope") == holders("999999") == holders("888888") == ["gale", "bo"]
    assert holders("slander") == []
    blind = Forgery(played.of["bo"]).events[played.at.blind + 1]["parts"]
    assert [part["data"]["part"] for part in blind if part] == ["result/1"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda clean: clean.replace(b"\n", b"\r\n"),
        lambda clean: clean.replace(b"\n", b"\r"),
        lambda clean: b"\xef\xbb\xbf" + clean,
        lambda clean: clean.rstrip(),
        lambda clean: clean + b"\n",
        lambda clean: "\n".join(
            json.dumps(json.loads(line), sort_keys=True) for line in clean.splitlines()
        ).encode(),
    ],
)
def test_an_archive_saved_another_way_reads_like_the_clean_one(played, saved):
    assert verified(saved(played.of["ann"])) == verified(played.of["ann"])


@pytest.mark.parametrize("junk", [b"", b"hello", b"\xff\xfe{\0", b"[" * 100_000, b'{"archive":"rollbook/2"}'])
def test_what_is_not_an_archive_is_told_so(junk):
    assert "isn't a Rollbook archive" in str(wrong(junk))


def test_a_first_line_past_the_limit_is_refused_unread():
    assert "first line is too long" in str(wrong(b"x" * (LONGEST_LINE + 1)))
