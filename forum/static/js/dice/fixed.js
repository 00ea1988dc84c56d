// What a declaration must fix before this browser gives up a nonce for it.

import { folded } from "./asked.js";
import { partFor } from "./fallen.js";
import { isCopyOf, mayBeForMob } from "./mobs.js";
import { insist } from "./receipt.js";
import { isPlain, typedTag } from "./typed.js";

const KEPT = "so this browser has kept its random number back.";
const plansOf = (declared) => declared.one("declaration").stakes.map(({ tag }) => partFor(declared, "plan", tag));

// Gives a function that takes each logged tag in turn, and says whether the text has it next. A mob's tag has each copy once.
function reading(text) {
  const mobs = [...text.matchAll(/\[[^[\]]*\]/g)].filter(([tag]) => mayBeForMob(tag));
  let [read, mob, copies] = [0];
  return (tag) => {
    if (mob && !copies.has(tag) && isCopyOf(tag, mob[0])) return Boolean(copies.add(tag));
    const at = text.indexOf(tag, read);
    mob = mobs.find((each) => each.index >= read && (at < 0 || each.index < at) && isCopyOf(tag, each[0]));
    [read, copies] = [mob ? mob.index + mob[0].length : at + tag.length, new Set([tag])];
    return Boolean(mob) || at >= 0;
  };
}

// Whoever typed a tag may read its plan, even if its dice are blind.
export function requireOwnPlans(declared) {
  const [posted, text] = [declared.one("post"), folded(declared.one("text").text)];
  const comesNext = reading(text);
  for (const plan of plansOf(declared)) {
    insist(plan?.outlines, `The site's receipt doesn't say which dice will fall, ${KEPT}`);
    const typed = typedTag(declared, plan.tag) ?? "";
    const [tag, { audience, blind, gm, number }] = [folded(typed), plan.sender];
    insist(/^\p{Ps}.+\]$/u.test(tag) && comesNext(tag), `The site logged a tag that isn't in the post that was sent, ${KEPT}`);
    const hidden = blind || (!gm && audience.split("&").includes("gms"));
    const open = /^\[ ?(roll|dice)/.test(tag) && !(posted.whispers && /whisper|private|note/.test(text));
    const revealed = audience.split("&").map((clause) => `${clause}|roll:${number}`).join("&");
    insist(
      (!hidden || /blind|^\W*br/.test(tag)) &&
        (!open || audience === `thread:${posted.thread}`) &&
        (!isPlain(typed, plan.outlines) || plan.dice_to === revealed),
      `The site logged a roll as more secret than it was typed, ${KEPT}`,
    );
  }
}

// A witness needn't see a sealed roll, but doesn't vouch for an open one unseen.
export const showsOpenPlans = (declared) => plansOf(declared).every((plan, at) => plan || declared.one("declaration").stakes[at].sealed);

// Where each plan is among the declaration's parts. A host could seal two for one tag, and show whichever suits the dice.
export const placesOfPlans = (declared) => plansOf(declared).map((plan) => (plan ? declared.parts.indexOf(plan) : null));

export function requireSamePlans({ plans = [] }, declared) {
  const same = placesOfPlans(declared).every((place, at) => place === null || (plans[at] ?? place) === place);
  insist(same, "The site showed this browser another plan for this roll before its dice fell.");
}

// A draw's dice can point at a card that is hidden from whoever draws.
const isDraw = (declared, plan) => /^\[ ?(secret\W*)?(draw|deal)(?!\p{L})/u.test(folded(typedTag(declared, plan.tag) ?? ""));

// Whether a result keeps from its author any dice that weren't blind.
export const hidesOwnDice = ({ declared, closed }) =>
  plansOf(declared).some((plan) => plan?.sender && !plan.sender.blind && !isDraw(declared, plan) && !partFor(closed, "dice", plan.tag));
