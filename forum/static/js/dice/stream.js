// Dice, derived as events/log/stream.py derives them.

import { enc, fromBase64, u32, utf8 } from "./bytes.js";

// The face of a die for each of `sides`, in order. `index` is a number, and the rest is base64.
export async function derive({ secret, leaf, index, nonce, witnessNonce }, sides) {
  const key = await crypto.subtle.importKey("raw", fromBase64(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const fields = [utf8("pbp1/dice"), fromBase64(leaf), u32(index), fromBase64(nonce), fromBase64(witnessNonce)];
  const faces = [];
  for (let block = 0; faces.length < sides.length; block++) {
    const words = new DataView(await crypto.subtle.sign("HMAC", key, enc(...fields, u32(block))));
    for (let at = 0; at < 32 && faces.length < sides.length; at += 4) {
      const [word, die] = [words.getUint32(at), sides[faces.length]];
      // No word would ever suit such a die.
      if (!Number.isInteger(die) || die < 1 || die > 2 ** 32) throw new RangeError(`a die of ${die} sides`);
      if (word < 2 ** 32 - (2 ** 32 % die)) faces.push((word % die) + 1);
    }
  }
  return faces;
}
