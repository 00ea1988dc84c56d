// A log's size and the start of its root, short enough to paste into a chat.

// Crockford's base32. At 120 bits, a host can't search for two histories that share a fingerprint.
const LETTERS = "0123456789abcdefghjkmnpqrstvwxyz";

export function fingerprint({ size, root }) {
  const bits = Array.from(root.slice(0, 15), (byte) => byte.toString(2).padStart(8, "0")).join("");
  const letters = bits.replace(/.{5}/g, (five) => LETTERS[parseInt(five, 2)]);
  return [size, ...letters.match(/.{4}/g)].join("-");
}

// The size and the clean form of a fingerprint as someone typed or pasted it, or null.
export function readFingerprint(typed) {
  const plain = typed.normalize("NFKC").toLowerCase().replace(/o/g, "0").replace(/[il]/g, "1");
  const [first, ...groups] = plain.match(/[a-z0-9]+/g) ?? [];
  const [, size, letters] = /^([1-9]\d{0,8}) ([^u]{24})$/.exec(`${first} ${groups.join("")}`) ?? [];
  return size ? { size: Number(size), text: [size, ...letters.match(/.{4}/g)].join("-") } : null;
}
