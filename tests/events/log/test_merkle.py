"""The stored tree against RFC 6962's recursive definitions, at every small size."""

import pytest

from events.log.merkle import Tree, consistency_proof, includes, inclusion_proofs, leaf_hash, node_hash

LEAVES = [leaf_hash(bytes([n])) for n in range(34)]


def split(leaves):
    k = 1
    while k * 2 < len(leaves):
        k *= 2
    return k, leaves[:k], leaves[k:]


def root(leaves):
    return leaves[0] if len(leaves) == 1 else node_hash(*map(root, split(leaves)[1:]))


def subproof(m, leaves, whole=True):
    if m == len(leaves):
        return [] if whole else [root(leaves)]
    k, left, right = split(leaves)
    return (
        [*subproof(m, left, whole), root(right)] if m <= k else [*subproof(m - k, right, False), root(left)]
    )


def grow(size):
    tree, stored = Tree(), []
    for leaf in LEAVES[:size]:
        tree, hashes = tree.add(leaf)
        stored.append(hashes)
    return tree, lambda positions: {at: stored[at] for at in positions}


@pytest.mark.parametrize("size", range(1, len(LEAVES) + 1))
def test_roots_and_proofs_follow_the_rfc(size):
    tree, fetch = grow(size)
    assert tree.root() == root(LEAVES[:size])
    for at in range(size):
        assert consistency_proof(at + 1, size, fetch) == subproof(at + 1, LEAVES[:size])
        (proof,) = inclusion_proofs([at], size, fetch)
        assert includes(tree.root(), size, at, LEAVES[at], proof)
        assert not includes(tree.root(), size, at, LEAVES[at - 1], proof)
        assert not includes(tree.root(), size, at, LEAVES[at], [*proof, bytes(32)])
        for step in range(len(proof)):
            assert not includes(
                tree.root(), size, at, LEAVES[at], [*proof[:step], bytes(32), *proof[step + 1 :]]
            )
