"""Declaring, opening, witnessing and voiding, as an API client does them."""

import json
import secrets
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from events.game.protocol import Closing
from events.log.checkpoint import open_note
from events.log.hashing import commit_nonce, seal
from events.log.merkle import includes, leaf_hash
from events.log.stream import Stream
from events.writing import opening
from events.writing.games import set_options
from tests.support.logs import log_size, logged
from tests.support.people import Person

both_databases = pytest.mark.both_databases


class Nonce:
    def __init__(self):
        self.bytes = secrets.token_bytes(32)
        self.nonce, self.commitment = (b64encode(b).decode() for b in (self.bytes, commit_nonce(self.bytes)))


def declare(table, author, text="[roll 8d6]", **more):
    mine = Nonce()
    return mine, author.post(table.thread, text, commitment=mine.commitment, **more)


def step(table, person, name, number=1, **body):
    return person.request("POST", f"/games/{table.game}/rolls/{number}/{name}", **body)


def opened(receipt):
    """The parts of a receipt that checks out, by kind, and the first event's leaf."""
    checkpoint, parts = open_note(receipt["note"], b64decode(receipt["key"])), {}
    for event in receipt["events"]:
        header, proof = b64decode(event["header"]), [*map(b64decode, event["proof"])]
        assert includes(checkpoint.root, checkpoint.size, event["position"], leaf_hash(header), proof)
        parts.setdefault("leaf", leaf_hash(header))
        for part, sealed in zip(event["parts"], json.loads(header)["seals"], strict=True):
            if part:
                assert seal(b64decode(part["salt"]), b64decode(part["data"])) == b64decode(sealed)
                data = json.loads(b64decode(part["data"]))
                parts[data["part"].partition("/")[0]] = data
    return parts


def faces_from(receipt, *nonces):
    parts = opened(receipt)
    stream = Stream(b64decode(parts["dice"]["secret"]), parts["leaf"], 0, *nonces)
    return [stream.draw(6) for _ in range(8)]


def pending(table, reader):
    return reader.api("GET", f"/games/{table.game}/pending")["pending"]


@both_databases
def test_a_declared_roll_waits_for_its_nonce_and_its_dice_follow_from_it(table):
    mine, post = declare(table, table.ann)
    declared = opened(post["receipt"])
    assert (declared["text"]["text"], declared["declaration"]["commitment"]) == (
        "[roll 8d6]",
        mine.commitment,
    )
    assert "dice" not in declared
    assert post["rolls"][0]["status"] == "pending"
    assert [(p["number"], p["waits_for"], p["my_turn"]) for p in pending(table, table.bo)] == [
        (1, "author", False)
    ]

    assert step(table, table.ann, "open", nonce=Nonce().nonce).status_code == 422
    assert step(table, table.bo, "open", nonce=mine.nonce).status_code == 422
    answer = step(table, table.ann, "open", nonce=mine.nonce).json
    assert answer["post"]["rolls"][0]["faces"] == faces_from(answer["receipt"], mine.bytes)
    assert 'data-kind="declared"' in answer["post"]["html"]

    assert step(table, table.ann, "open", nonce=mine.nonce).json == answer
    assert step(table, table.gale, "void").status_code == 422
    assert pending(table, table.ann) == []


@both_databases
def test_a_commitment_or_a_key_is_good_for_one_declaration(table):
    keyed = {"Idempotency-Key": "one"}
    mine, post = declare(table, table.ann, headers=keyed)
    size, path = log_size(table.site, table.game), f"/threads/{table.thread}/posts"

    def again(text="[roll 8d6]", **more):
        return table.ann.request("POST", path, text=text, **more)

    assert again(commitment=mine.commitment).json == post
    assert again(headers=keyed).json["rolls"] == post["rolls"]
    assert again("[roll 9d6]", commitment=mine.commitment).status_code == 409
    assert again(headers=keyed, commitment=Nonce().commitment).status_code == 409
    assert again(commitment=mine.commitment, witnessed=True).status_code == 409
    assert log_size(table.site, table.game) == size


@both_databases
def test_opening_and_voiding_at_once_close_a_roll_once(table):
    for number in range(1, 4):
        mine, _ = declare(table, table.ann)
        steps = [(table.ann, "open"), (table.gale, "void"), (table.ann, "open"), (table.gale, "void")]
        with ThreadPoolExecutor(4) as pool:
            sent = [pool.submit(step, table, *each, number, nonce=mine.nonce) for each in steps]
        assert {each.result().status_code for each in sent} <= {200, 422}
    assert sum(bool(event.one(Closing)) for event in logged(table.site, table.game)) == 3


def test_an_edit_declares_only_its_new_rolls(table):
    post, mine = table.ann.post(table.thread, "[roll 1d20]"), Nonce()
    edited = table.ann.api(
        "PATCH", f"/posts/{post['id']}", text="[roll 1d20] [roll 8d6]", commitment=mine.commitment
    )
    assert [stake["number"] for stake in opened(edited["receipt"])["declaration"]["stakes"]] == [2]
    answer = step(table, table.ann, "open", 2, nonce=mine.nonce).json
    faces = [roll["faces"] for roll in answer["post"]["rolls"]]
    assert faces == [post["rolls"][0]["faces"], faces_from(answer["receipt"], mine.bytes)]


@both_databases
def test_a_void_shows_for_good_and_reveals_no_secret(table):
    mine, _ = declare(table, table.ann)
    assert [step(table, each, "void").status_code for each in (table.ann, table.bo)] == [403, 403]
    assert "Void this roll" not in table.ann.page(f"/games/{table.game}/rolls/1")
    assert "Void this roll" in table.gale.page(f"/games/{table.game}/rolls/1")
    assert table.gale.submit(f"/games/{table.game}/rolls/1/void").status_code == 303

    late = step(table, table.ann, "open", nonce=mine.nonce).json
    assert late["post"]["rolls"][0]["status"] == "void"
    parts = opened(table.gale.api("GET", f"/games/{table.game}/rolls/1/receipt"))
    assert "dice" not in parts
    assert "suspect" not in parts["void"]


@both_databases
def test_the_author_of_a_witnessed_roll_opens_last_so_no_witness_can_choose_its_dice(table):
    mine, _ = declare(table, table.ann, witnessed=True)
    theirs = Nonce()
    assert step(table, table.ann, "open", nonce=mine.nonce).status_code == 422
    assert step(table, table.ann, "witness", commitment=theirs.commitment).status_code == 422

    committed = opened(step(table, table.bo, "witness", commitment=theirs.commitment).json["receipt"])
    assert b64decode(committed["witness-committed"]["leaf"]) == committed["leaf"]
    assert step(table, table.bo, "witness", commitment=theirs.commitment).status_code == 200
    assert step(table, table.bo, "witness", commitment=Nonce().commitment).status_code == 422
    assert step(table, table.gale, "witness", commitment=Nonce().commitment).status_code == 422
    assert step(table, table.gale, "waive").status_code == 422
    assert step(table, table.ann, "open", nonce=mine.nonce).status_code == 422

    for _ in range(2):
        assert (
            step(table, table.bo, "open", nonce=theirs.nonce).json["post"]["rolls"][0]["status"] == "pending"
        )
    answer = step(table, table.ann, "open", nonce=mine.nonce).json
    assert answer["post"]["rolls"][0]["faces"] == faces_from(answer["receipt"], mine.bytes, theirs.bytes)
    assert opened(answer["receipt"])["result"]["witness"] == committed["witness-committed"]["member"]
    assert 'data-kind="witnessed"' in answer["post"]["html"]


def test_a_void_is_a_possible_discard_once_a_witness_has_committed(table):
    for _ in range(2):
        declare(table, table.gale, witnessed=True)
    step(table, table.bo, "witness", 2, commitment=Nonce().commitment)
    shown = [step(table, table.gale, "void", number).json["post"]["html"] for number in (1, 2)]
    assert ["dice may have been seen first" in html for html in shown] == [False, True]


def test_a_witnessed_server_roll_falls_when_its_witness_opens(table):
    set_options(table.gale.actor(table.game), witness_gms=True)
    assert table.gale.post(table.thread, "[roll 8d6]")["rolls"][0]["status"] == "pending"
    theirs = Nonce()
    step(table, table.bo, "witness", commitment=theirs.commitment)
    answer = step(table, table.bo, "open", nonce=theirs.nonce).json
    assert answer["post"]["rolls"][0]["faces"] == faces_from(answer["receipt"], b"", theirs.bytes)


@both_databases
def test_a_roll_whose_witness_is_waived_goes_on_as_the_lesser_kind(table):
    table.gale.post(table.thread, "[roll 8d6]", witnessed=True)
    assert step(table, table.gale, "waive").status_code == 422
    assert table.bo.submit(f"/games/{table.game}/rolls/1/waive").status_code == 303
    page = table.ann.page(f"/games/{table.game}/rolls/1")
    assert "bo let it go on without one" in page
    assert 'data-status="done" data-kind="server"' in page

    mine, _ = declare(table, table.gale, witnessed=True)
    step(table, table.bo, "waive", 2)
    assert step(table, table.ann, "witness", 2, commitment=Nonce().commitment).status_code == 422
    assert 'data-kind="declared"' in step(table, table.gale, "open", 2, nonce=mine.nonce).json["post"]["html"]
    assert pending(table, table.ann) == []


def test_a_receipt_holds_only_the_parts_that_its_holder_may_open(table):
    mine, _ = declare(table, table.ann, "Hello. [secret roll 8d6 # poison] [whisper gale]the well[/whisper]")
    step(table, table.ann, "open", nonce=mine.nonce)

    def held_by(reader):
        events = reader.api("GET", f"/games/{table.game}/rolls/1/receipt")["events"]
        return b"".join(b64decode(part["data"]) for event in events for part in event["parts"] if part)

    for secret in (b"poison", b"the well", b"8d6", b'"drawn"', b'"secret":'):
        assert [secret in held_by(each) for each in (table.gale, table.ann, table.bo)] == [True, True, False]


def test_an_outsider_gets_no_receipt_and_takes_no_step(table, app):
    mine, _ = declare(table, table.ann, witnessed=True)
    stranger, home = Person(app, "cy"), f"/games/{table.game}"
    for path in ("checkpoint", "consistency?old=1&new=2", "origins", "pending", "rolls/1/receipt"):
        assert stranger.request("GET", f"{home}/{path}").status_code == 404
    body = {"nonce": mine.nonce, "commitment": mine.commitment}
    for public, status in ((False, 404), (True, 403)):
        set_options(table.gale.actor(table.game), public=public)
        for name in ("open", "witness", "waive", "pass-on", "void"):
            assert step(table, stranger, name, **body).status_code == status


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "rolls/1/open", {"nonce": "c2hvcnQ="}, 422),
        ("POST", "rolls/2/void", {}, 404),
        ("GET", "consistency?old=3&new=2", {}, 422),
        ("GET", "consistency?old=1&new=999", {}, 422),
        ("GET", "checkpoint?since=999", {}, 200),
    ],
)
def test_numbers_and_nonces_out_of_range_get_a_plain_answer(table, method, path, body, status):
    declare(table, table.ann)
    assert table.ann.request(method, f"/games/{table.game}/{path}", **body).status_code == status


def test_one_member_can_leave_only_so_many_rolls_pending(table, monkeypatch):
    monkeypatch.setattr(opening, "MOST_PENDING", 1)
    declare(table, table.ann)
    assert (
        "pending" in table.ann.refused(table.thread, "[roll 1d6]", commitment=Nonce().commitment)["message"]
    )
    declare(table, table.bo)
