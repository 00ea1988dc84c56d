// Saves receipts as the file that `rollbook verify` reads.

import { element } from "../element.js";

export function download(game, name, receipts) {
  const kept = receipts.map(({ note, key, events = [] }) => ({ note, key, events }));
  const file = new Blob([JSON.stringify({ format: "rollbook-receipts/1", game, receipts: kept })], { type: "application/json" });
  element("a", { href: URL.createObjectURL(file), download: `${game}-${name}.json` }).click();
}
