// Opens checkpoints and receipts. Nothing that they give back is taken on the host's word.

import { commit, fromBase64, parse, same, sha256, toBase64, utf8 } from "./bytes.js";
import { includes, leafHash } from "./tree.js";

// What the host sent fails a check. The message is a sentence for the player.
export class Unsound extends Error {}

export function insist(holds, otherwise) {
  if (!holds) throw new Unsound(otherwise);
}

// Runs checks on what the host sent, where being unreadable is one more way to fail.
export async function strictly(check) {
  try {
    return await check();
  } catch (error) {
    throw error instanceof Unsound ? error : new Unsound("The site sent a record that can't be read.", { cause: error });
  }
}

const NOTE = /^((\S+)\n([1-9]\d{0,9})\n(\S{44})\n)\n((?:— [^\s+]+ [A-Za-z0-9+/]+={0,2}\n){1,100})$/;

// A C2SP signed note. Signatures under any other name or key id, such as a cosigner's, are ignored.
export async function openNote(note, key) {
  const [, text, origin, size, root, lines = ""] = NOTE.exec(note) ?? [];
  const id = (await sha256(utf8(origin), [10, 1], fromBase64(key))).slice(0, 4);
  const named = lines.split("\n").filter((line) => line.startsWith(`— ${origin} `));
  const own = named.map((line) => fromBase64(line.split(" ")[2])).filter((signature) => same(signature.slice(0, 4), id));
  const signer = await crypto.subtle.importKey("raw", fromBase64(key), "Ed25519", false, ["verify"]);
  const valid = await Promise.all(own.map((signature) => crypto.subtle.verify("Ed25519", signer, signature.slice(4), utf8(text))));
  insist(own.length && valid.every(Boolean) && size < 2 ** 31, "The site's signature on the log isn't valid.");
  return { origin, size: Number(size), root: fromBase64(root), note, key };
}

// Gives the checkpoint, the events with their leaves and parts, and the receipt as it came.
export function openReceipt(receipt) {
  return strictly(async () => {
    const checkpoint = await openNote(receipt.note, receipt.key);
    const events = await Promise.all(receipt.events.map((event) => openEvent(event, checkpoint)));
    return { checkpoint, events, consistency: receipt.consistency, receipt };
  });
}

export async function openEvent({ position, header, parts, proof }, { root, size }) {
  const leaf = await leafHash(fromBase64(header));
  const { type, seals, position: stated } = parse(fromBase64(header));
  insist(
    stated === position && (await includes(root, size, position, leaf, proof)),
    `Entry ${position} isn't in the log that the site signed.`,
  );
  const sealed = await Promise.all(parts.map((part) => part && commit("seal", part.salt, part.data)));
  insist(
    sealed.length === seals.length && sealed.every((seal, at) => !seal || seal === seals[at]),
    `Entry ${position} was changed after it was logged.`,
  );
  const opened = parts.map((part) => part && parse(fromBase64(part.data)));
  const all = (kind) => opened.filter((part) => part?.part.split("/")[0] === kind);
  return { position, type, leaf: toBase64(leaf), parts: opened, all, one: (kind) => all(kind)[0] };
}
