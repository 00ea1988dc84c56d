// Whether an event of the log is what its member asked for, going by its opened receipt.

import { fetchReceipt } from "../dice/history.js";
import { digest, voicesAsAsked } from "../dice/intent.js";
import { cutFrom } from "./segments.js";

// A tag as it was typed, or what stands for it.
export function sourceOf(event, tag = 0) {
  const id = event.position * 2 ** 20 + (tag + 2) * 2 ** 10;
  return event.all("words").find(({ words }) => id in words)?.words[id];
}

export async function fulfils(game, event, intent) {
  if (event.position < intent.size) return false;
  if (intent.text) return isPost(event, intent);
  if (intent.deleted) return event.parts.length === 1 && event.one("post-deleted")?.post === intent.deleted;
  if (intent.step) {
    const step = event.one(intent.step);
    return Boolean(step) && (await fetchReceipt(game, `rolls/${intent.roll}/receipt`)).events[0].position === step.declaration;
  }
  const source = event.type === "change" && sourceOf(event);
  if (!source) return false;
  if (intent.call && (event.one("sources") ?? event.one("plan"))?.command?.call !== intent.call) return false;
  return intent.verb ? source.startsWith(intent.verb) : Boolean(intent.sources?.includes(source));
}

async function isPost(event, { place, text, npc }) {
  const [posted, typed] = ["post", "text"].map(event.one);
  if (!posted || !typed || posted.overdue || (await digest(typed.text)) !== text) return false;
  // Storage drops a field that is undefined, as the log drops one that has its default.
  const fields = place.post ? ["post"] : ["thread", "speaker", "narrator"];
  return (
    fields.every((name) => posted[name] === place[name]) &&
    (await voicesAsAsked(event, { place, npc })) &&
    (place.post || posted.post === event.position) &&
    posted.to === `thread:${posted.thread}` &&
    typed.to === `member:${posted.member}` &&
    cutFrom(typed.text, posted, event.all("segment"), ([at, tag]) => (at === event.position ? sourceOf(event, tag) : undefined))
  );
}
