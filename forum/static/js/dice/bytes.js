// Bytes, and the hashes of docs/log-format.md.

export const utf8 = (text) => new TextEncoder().encode(text);
export const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
export const fromBase64 = (text = "") => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
export const same = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);
export const u32 = (number) => Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);

export function join(...pieces) {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((at, piece) => (joined.set(piece, at), at + piece.length), 0);
  return joined;
}

export const enc = (...fields) => join(...fields.flatMap((field) => [u32(field.length), field]));
export const sha256 = async (...pieces) => new Uint8Array(await crypto.subtle.digest("SHA-256", join(...pieces)));

// T("pbp1/" + label, …). It takes and gives base64, as the log's JSON does.
export async function commit(label, ...fields) {
  return toBase64(await sha256(enc(utf8(`pbp1/${label}`), ...fields.map((field) => fromBase64(field)))));
}
