"""The browser's cryptography agrees with Python's."""

import random
from base64 import b64encode

from events.log.checkpoint import Checkpoint, Signer
from events.log.hashing import commit_nonce, commit_secret, seal
from events.log.merkle import Tree, consistency_proof, inclusion_proofs, leaf_hash
from events.log.stream import Stream
from events.markup import clean
from tests.support.rolling import module


def b64(data):
    return b64encode(data).decode()


def each(page, name, call, cases):
    """The answers of `call`, in which `m` is a module, `c` a case and `b` reads base64."""
    setup = f"const m = {module(name)}, b = {module('bytes')}.fromBase64"
    return page.evaluate(f"async (all) => {{ {setup}; return Promise.all(all.map((c) => {call})) }}", cases)


def test_dice_seals_and_commitments_agree(table, seat):
    page, chance = seat(table.ann), random.Random(1)
    secret, nonce, witness = (bytes([byte]) * 32 for byte in (1, 2, 3))
    cases = [(secret, leaf_hash(b"example"), 0, nonce, b"", [2**31 + 1] * 3)]
    for _ in range(60):
        nonces = [chance.choice([b"", chance.randbytes(32)]) for _ in range(2)]
        sides = chance.choices([1, 2, 6, 20, 100, 10**6, 2**31 + 1], k=chance.randrange(40))
        cases.append((chance.randbytes(32), chance.randbytes(32), chance.randrange(100), *nonces, sides))
    seeds = [
        [{"secret": b64(s), "leaf": b64(leaf), "index": i, "nonce": b64(n), "witnessNonce": b64(w)}, sides]
        for s, leaf, i, n, w, sides in cases
    ]
    drawing = "async (s) => { for (const n of c[1]) await s.draw(n); return s.drawn.map((die) => die[1]) }"
    derived = each(page, "stream", f"m.streamOf(c[0]).then({drawing})", seeds)
    assert derived[0] == [2045753718, 1949858931, 830032355]
    assert derived == [[*map(Stream(*seed).draw, sides)] for *seed, sides in cases]

    data = "5d6 — ünï".encode() * 9000
    hashed = [["secret", b64(secret)], ["nonce", b64(nonce)], ["seal", b64(witness), b64(data)]]
    expected = [commit_secret(secret), commit_nonce(nonce), seal(witness, data)]
    assert each(page, "bytes", "m.commit(...c)", hashed) == [*map(b64, expected)]

    typed = ["a\r\nb\rc\n", "\ufeffx\ufffc\0", "\r\ufeff\n", "🎲 é"]
    assert each(page, "intent", "m.clean(c)", typed) == [*map(clean, typed)]


def spoiled(proof):
    """The proof with each hash changed, with its last one dropped, and with one added."""
    changed = [[*proof[:at], bytes(32), *proof[at + 1 :]] for at in range(len(proof))]
    return [*changed, *([proof[:-1]] if proof else []), [bytes(32), *proof]]


def test_proofs_of_every_small_tree_pass_and_fail_once_anything_is_changed(table, seat):
    page, tree, stored, roots = seat(table.ann), Tree(), {}, {}
    leaves = [leaf_hash(bytes([n])) for n in range(13)]
    for position, leaf in enumerate(leaves):
        tree, stored[position] = tree.add(leaf)
        roots[tree.size] = b64(tree.root())
    inside, extending = [], []
    for size, root in roots.items():
        for at in range(size):
            (proof,) = inclusion_proofs([at], size, lambda _: stored)
            for tried in [proof, *spoiled(proof)]:
                inside.append(([root, size, at, b64(leaves[at]), [*map(b64, tried)]], tried is proof))
            inside.append(([root, size, at + 1, b64(leaves[at]), [*map(b64, proof)]], False))
            proof = consistency_proof(at + 1, size, lambda _: stored)
            for tried in [proof, *spoiled(proof)]:
                extending.append(([at + 1, roots[at + 1], size, root, [*map(b64, tried)]], tried is proof))
            extending.append(([at + 1, b64(bytes(32)), size, root, [*map(b64, proof)]], False))
    for call, cases in [
        ("m.includes(b(c[0]), c[1], c[2], b(c[3]), c[4])", inside),
        ("m.extendsTree({size: c[0], root: b(c[1])}, {size: c[2], root: b(c[3])}, c[4])", extending),
    ]:
        assert each(page, "tree", call, [case for case, _ in cases]) == [holds for _, holds in cases]


def test_a_note_opens_only_as_its_key_signed_it_whoever_else_signed_too(table, seat):
    page, signer = seat(table.ann), Signer(bytes(32))
    note, key = signer.sign(Checkpoint("rollbook/g/1", 12, bytes(range(32)))), b64(signer.public)
    text, own = note.split("\n\n")
    others = f"— witness.example {b64(bytes(76))}\n— rollbook/g/1 {b64(bytes(68))}\n"
    cases = [[each, key] for each in (note, note + others, f"{text}\n\n{others}{own}")]
    cases += [[each, key] for each in (note + "\n", f"{text}\n\n{others}", f"{note}{own[:-9]}AAAAAAA=\n")]
    cases += [[note, b64(Signer(bytes([1]) * 32).public)]]
    cases += [
        [note.replace(old, new), key] for old, new in [("\n12\n", "\n13\n"), ("g/1", "g/2"), ("AAEC", "AAED")]
    ]
    opened = each(
        page, "receipt", "m.openNote(...c).then((o) => [o.origin, o.size, [...o.root]], () => null)", cases
    )
    assert opened == [["rollbook/g/1", 12, [*range(32)]]] * 3 + [None] * 7


def test_a_fingerprint_is_read_however_a_chat_mangled_it(table, seat):
    page, made = seat(table.ann), "120-000g-40r4-0m30-e209-185g-r38e"
    assert each(page, "fingerprint", "m.fingerprint({size: 120, root: b(c)})", [b64(bytes(range(32)))]) == [
        made
    ]
    typed = [made.upper(), f" `{made}`\n", made.replace("-", " – "), made.replace("0", "O").replace("1", "l")]
    read = each(page, "fingerprint", "m.readFingerprint(c)?.text ?? null", [*typed, made[:-2], made[4:], ""])
    assert read == [made] * 4 + [None] * 3
