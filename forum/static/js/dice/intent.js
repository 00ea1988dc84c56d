// What an author asked for, kept so that a declaration can be held to it on any later visit.

import { sha256, toBase64, utf8 } from "./bytes.js";
import { requireOwnPlans } from "./fixed.js";
import { insist, strictly } from "./receipt.js";

export const digest = async (text) => toBase64(await sha256(utf8(text)));

// The text as the site stores it: the same as `clean` in events/markup/source.py.
export const clean = (text) =>
  text.replace(/[\ufeff\ufffc]/g, "").replace(/\r\n?/g, "\n").replace(/[\0\p{Surrogate}]/gu, "\ufffd");

// `target` is the id of a thread, or with `editing` of a post. The text may hold secrets, so it isn't kept.
export async function intentOf(target, editing, { text, character, narrator, npc, witnessed }) {
  const place = editing ? { post: target } : { thread: target, speaker: character || undefined, narrator: narrator || undefined };
  return { place, npc: npc && (await digest(clean(npc))), text: await digest(text), witnessed: Boolean(witnessed), outlined: true };
}

// An edit keeps its post's passing NPC, so only a new post names one.
export async function voicesAsAsked(event, { place, npc }) {
  const names = await Promise.all(event.all("segment").filter((each) => each.npc).map((each) => digest(each.npc)));
  return Boolean(place.post) || (names.every((name) => name === npc) && names.length > 0 === Boolean(npc));
}

export async function requireAsSent({ intent, commitment }, event) {
  const [posted, typed, declaration] = ["post", "text", "declaration"].map(event.one);
  const kept = "so this browser has kept its random number back.";
  insist(
    typed && (await digest(typed.text)) === intent.text && (await voicesAsAsked(event, intent)) &&
      Object.entries(intent.place).every(([name, sent]) => posted?.[name] === sent),
    `The site's receipt doesn't show the post that was sent, ${kept}`,
  );
  insist(
    !declaration || (declaration.commitment === commitment && (declaration.witnessed || !intent.witnessed)),
    `The site logged another kind of roll than the one that was posted, ${kept}`,
  );
  // A roll that was sent before the site was upgraded has no outline.
  if (declaration && intent.outlined) await strictly(() => requireOwnPlans(event));
}
