// Checks RFC 6962 proofs, which come as lists of base64.

import { fromBase64, same, sha256 } from "./bytes.js";

export const leafHash = (header) => sha256([0], header);
const nodeHash = (left, right) => sha256([1], left, right);

// The size of a tree's left half.
const split = (size) => 2 ** (31 - Math.clz32(size - 1));

export async function includes(root, size, position, leaf, proof) {
  const rest = proof.map((hash) => fromBase64(hash));
  async function rootOf(size, position) {
    if (size === 1) return leaf;
    const [half, sibling] = [split(size), rest.pop() ?? []];
    return position < half
      ? nodeHash(await rootOf(half, position), sibling)
      : nodeHash(sibling, await rootOf(size - half, position - half));
  }
  if (!Number.isInteger(position) || position < 0 || position >= size) return false;
  return same(await rootOf(size, position), root) && !rest.length;
}

// Whether the tree `now` begins with the tree `old`. Each is a size and a root.
export async function extendsTree(old, now, proof) {
  const rest = proof.map((hash) => fromBase64(hash));
  // The old root and the new, of a subtree that has `kept` old leaves.
  async function roots(kept, size, leftmost) {
    if (kept === size) return Array(2).fill(leftmost ? old.root : (rest.pop() ?? []));
    const [half, sibling] = [split(size), rest.pop() ?? []];
    if (kept <= half) {
      const [before, after] = await roots(kept, half, leftmost);
      return [before, await nodeHash(after, sibling)];
    }
    const [before, after] = await roots(kept - half, size - half, false);
    return [await nodeHash(sibling, before), await nodeHash(sibling, after)];
  }
  if (!(old.size >= 1 && old.size <= now.size)) return false;
  const [before, after] = await roots(old.size, now.size, true);
  return same(before, old.root) && same(after, now.root) && !rest.length;
}
