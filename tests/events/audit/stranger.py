"""A verifier written from docs/log-format.md alone. It knows no rules, and imports nothing of the project."""

import hmac
import json
from base64 import b64decode, b64encode
from collections import Counter
from hashlib import sha256
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def parse(text):
    def once(pairs):
        assert len(dict(pairs)) == len(pairs)
        return dict(pairs)

    return json.loads(text, object_pairs_hook=once)


def u32(number):
    return number.to_bytes(4, "big")


def enc(*fields):
    return b"".join(u32(len(field)) + field for field in fields)


def digest(label, *fields):
    return b64encode(sha256(enc(label, *fields)).digest()).decode()


def root(leaves):
    if len(leaves) == 1:
        return leaves[0]
    half = 1 << (len(leaves) - 1).bit_length() - 1
    return sha256(b"\1" + root(leaves[:half]) + root(leaves[half:])).digest()


def check_note(note, origin, key, leaves):
    text = f"{origin}\n{len(leaves)}\n{b64encode(root(leaves)).decode()}\n"
    assert note.startswith(f"{text}\n")
    key_id = sha256(origin.encode() + b"\n\1" + key).digest()[:4]
    named = [b64decode(line.split()[2]) for line in note.split("\n") if line.startswith(f"— {origin} ")]
    own = [signed[4:] for signed in named if signed[:4] == key_id]
    assert own
    for signature in own:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, text.encode())


def words(secret, *fields):
    for j in count():
        block = hmac.digest(secret, enc(b"pbp1/dice", *fields, u32(j)), "sha256")
        yield from (int.from_bytes(block[at : at + 4], "big") for at in range(0, 32, 4))


def opened(result, field, commitment):
    nonce = b64decode(result.get(field, ""))
    assert (digest(b"pbp1/nonce", nonce) if nonce else None) == commitment
    return nonce


def by_tag(parts, kind):
    found = [part for part in parts if part["part"].startswith(f"{kind}/")]
    assert len({part["tag"] for part in found}) == len(found)
    return {part["tag"]: part for part in found}


def earlier_rolls(plan):
    """Those whose dice a correction shows again."""
    if plan["part"] == "plan/2":
        return [n for each in plan.get("outlines", []) for n in each.get("scoring", {}).get("earlier", [])]
    step = plan["move"].get("step", {})
    attempt = step["attempt"] if step.get("step") == "throw-missing/1" else None
    return [attempt["number"], *(each[0] for each in attempt.get("amendments", []))] if attempt else []


def check_shown(dice, plan, drawn_for):
    """False if it shows dice of an earlier roll that this archive lacks."""
    rolls, drawn = dice.get("rolls", []), [tuple(die) for die in dice.get("drawn", [])]
    faces = [face for roll in rolls for face in roll["faces"]]
    shown = [tuple(die[:2]) for roll in rolls for throw in roll["throws"] for die in throw["dice"]]
    drawn = drawn[: len(faces)] if dice.get("lapsed") else drawn
    assert faces == [face for _, face in drawn]
    if plan and plan["part"] == "plan/2":
        outlined = [(each["formula"], each.get("label")) for each in plan.get("outlines", [])]
        rolled = [(roll["formula"], roll.get("label")) for roll in rolls]
        assert rolled == (outlined[: len(rolls)] if dice.get("lapsed") else outlined)
    if not (earlier := earlier_rolls(plan) if plan else []):
        assert shown == drawn
        return True
    if any(drawn_for.get(number) is None for number in earlier):
        return False
    drawn_for[earlier[0]] = [*drawn_for[earlier[0]], *drawn]
    traced = Counter(shown) <= Counter(die for number in set(earlier) for die in drawn_for[number])
    assert traced or any(held is None for number, held in drawn_for.items() if number > earlier[0])
    return traced


def check_result(declared, leaf, commitments, parts, drawn_for):
    """`declared` and `parts` are the two events' parts. Gives how many rolls it derived."""
    nonces = [opened(parts[0], field, commitments.get(field)) for field in ("nonce", "witness_nonce")]
    plans, thrown, derived = by_tag(declared, "plan"), by_tag(parts, "dice"), 0
    for i, stake in enumerate(declared[0]["stakes"]):
        numbers = range(stake["number"], stake["number"] + stake.get("numbers", 1))
        drawn_for |= dict.fromkeys(numbers)
        if dice := thrown.pop(stake["tag"], None):
            spans_upgrade = declared[0]["revision"] < parts[0]["revision"]
            assert stake["tag"] in plans or dice["part"] == "dice/1" or spans_upgrade
            secret = b64decode(dice["secret"])
            assert digest(b"pbp1/secret", secret) == stake["commitment"]
            stream = words(secret, leaf, u32(i), *nonces)
            for sides, face in dice.get("drawn", []):
                assert face == next(x for x in stream if x < 2**32 - 2**32 % sides) % sides + 1
            drawn_for |= {number: [tuple(die) for die in dice.get("drawn", [])] for number in numbers}
            derived += len(numbers) * check_shown(dice, plans.get(stake["tag"]), drawn_for)
    assert not any(dice.get("drawn") or dice.get("rolls") for dice in thrown.values())
    return derived


def verify(archive):
    """Gives how many rolls' dice it derived. Raises if anything is wrong."""
    opening, *lines, ending = map(parse, archive.splitlines())
    leaves, gaps, erased, waiting, commitments, drawn_for = [], [], set(), {}, {}, {}
    rolls, derived, versions = 0, 0, []
    origin = key = None
    for position, line in enumerate(lines):
        header = parse(line["header"])
        assert header["position"] == position
        assert b64decode(header["previous"]) == b"".join(leaves[-1:])
        parts = []
        for index, (part, seal) in enumerate(zip(line["parts"], header["seals"], strict=True)):
            if part is None:
                gaps.append((position, index))
            else:
                assert digest(b"pbp1/seal", b64decode(part["salt"]), part["data"].encode()) == seal
                parts.append(parse(part["data"]))
        versions += [each["part"][-1] for each in parts if each["part"][:-2] in ("plan", "dice", "facts")]
        first = parts[0] if parts else {}
        match first.get("part"):
            case "game-opened/1" | "origin-started/1":
                if position:
                    check_note(first["previous_note"], origin, key, leaves)
                origin, key = first["origin"], b64decode(first["key"])
            case "declaration/1":
                waiting[position], commitments[position] = parts, {"nonce": first.get("commitment")}
                for stake in first["stakes"]:
                    assert stake["number"] == rolls + 1
                    rolls += stake.get("numbers", 1)
            case "witness-committed/1":
                commitments[first["declaration"]]["witness_nonce"] = first["commitment"]
            case "witness-sought/1":
                held = commitments[first["declaration"]]
                held["witness_nonce"] = None
                if first["member"] == waiting[first["declaration"]][0]["member"]:
                    held["nonce"] = None
            case "result/1":
                at = first["declaration"]
                derived += check_result(waiting.pop(at), leaves[at], commitments[at], parts, drawn_for)
            case "void/1":
                del waiting[first["declaration"]]
            case "erased/1":
                erased.update(map(tuple, first["parts"]))
        leaves.append(sha256(b"\0" + line["header"].encode()).digest())
    assert versions == sorted(versions)
    check_note(opening["note"], origin, key, leaves)
    assert erased == set(gaps) if opening["whole"] else erased <= set(gaps)
    left_out = sha256(b"".join(u32(position) + u32(index) for position, index in gaps)).digest()
    taker = u32(opening["reader"]), u32(opening["whole"])
    statement = enc(b"pbp1/archive", opening["note"].encode(), *taker, left_out)
    Ed25519PublicKey.from_public_bytes(key).verify(b64decode(ending["signature"]), statement)
    return derived
