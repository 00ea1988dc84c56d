// Dice, derived as events/log/stream.py derives them.

import { enc, fromBase64, u32, utf8 } from "./bytes.js";

// `draw` gives the next die, and `drawn` has the sides and face of each so far. `index` is a number, and the rest is base64.
export async function streamOf({ secret, leaf, index, nonce, witnessNonce }) {
  const key = await crypto.subtle.importKey("raw", fromBase64(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const fields = [utf8("pbp1/dice"), fromBase64(leaf), u32(index), fromBase64(nonce), fromBase64(witnessNonce)];
  const drawn = [];
  let [block, read] = [null, 0];
  async function draw(sides) {
    // No word would ever suit such a die.
    if (!Number.isInteger(sides) || sides < 1 || sides > 2 ** 32) throw new RangeError(`a die of ${sides} sides`);
    for (;;) {
      if (read % 8 === 0) block = new DataView(await crypto.subtle.sign("HMAC", key, enc(...fields, u32(read / 8))));
      const word = block.getUint32(4 * (read++ % 8));
      if (word >= 2 ** 32 - (2 ** 32 % sides)) continue;
      drawn.push([sides, (word % sides) + 1]);
      return drawn.at(-1)[1];
    }
  }
  return { draw, drawn };
}
