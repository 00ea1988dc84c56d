// Takes a roll through the protocol, as its author or as its witness. Call these in the game's turn.
//
// A nonce belongs to one declaration for good, and leaves only once a receipt for every other commitment that
// its dice depend on is checked and saved. So each step is safe to repeat, wherever a tab was closed.

import { call } from "../api.js";
import { commit, toBase64 } from "./bytes.js";
import { courseOf } from "./course.js";
import { checkTag } from "./fallen.js";
import { hidesOwnDice, placesOfPlans, requireSamePlans } from "./fixed.js";
import { raise, sizeKnown, vouch } from "./history.js";
import { requireAsSent } from "./intent.js";
import { Unsound, insist } from "./receipt.js";
import { askToKeep, dropRoll, saveRoll } from "./store.js";

// Saves a fresh nonce. An author's `details` have an `intent`, and a witness's the declaration's `leaf`.
export async function pledge(id, game, details) {
  const nonce = toBase64(crypto.getRandomValues(new Uint8Array(32)));
  const commitment = await commit("nonce", nonce);
  const roll = { id, game, open: game, urgent: game, made: Date.now(), nonce, commitment, receipts: [], ...details };
  await saveRoll(roll);
  return roll;
}

// Goes on from an opened receipt for the roll. Gives the site's last answer, if it took a step.
// `signatures` are sent with the nonce.
export async function advance(roll, opened, mayOpen = true, signatures = []) {
  const course = await orAbandon(roll, opened, () => checkCourse(roll, opened));
  const { declared, declaration, step, witness, closed, voided, passings } = course;
  const witnessing = !roll.intent;
  if (isGivenUp(roll, course)) return giveUp(roll, opened, course);
  // Another member got there first, or the roll was voided. This nonce never left.
  if (witnessing && (step ? witness?.commitment !== roll.commitment : closed)) return void (await dropRoll(roll));
  askToKeep();
  const proven = roll.receipts.at(-1)?.events.length ?? 0;
  if (opened.events.length > proven) roll.receipts.push(keepable(opened, declaration));
  roll.plans ??= placesOfPlans(declared);
  roll.origin ??= opened.checkpoint.origin;
  roll.member ??= declaration.member;
  roll.post ??= declared.one("post")?.post;
  Object.assign(roll, { number: declaration.stakes[0].number, leaf: declared.leaf, step: step?.leaf, closed: closed?.leaf });
  if (closed) {
    if (voided && roll.released) await warnOfDiscard(roll, "voided");
    if (!voided && !witnessing && hidesOwnDice(course)) {
      await raise(roll.game, "warning", `You didn't make roll ${roll.number} blind, but the site doesn't show you all of its dice.`);
    }
    return void (await close(roll, voided ? "void" : "rolled"));
  }
  const opening = mayOpen && !course.needsWitness;
  if (opening) roll.passings = passings;
  roll.released ||= Boolean(opening);
  roll.urgent = roll.game;
  await saveRoll(roll);
  if (opening) return open(roll, signatures);
  if (witnessing && !step && mayOpen) return take(roll, "witness", { commitment: roll.commitment, ...roll.signed });
}

// A nonce that is out serves no later witness, who could then choose the dice.
function isGivenUp(roll, { commitment, witness, passings }) {
  if (roll.released && passings > (roll.passings ?? 0)) return true;
  return passings > 0 && (roll.intent ? !commitment : Boolean(roll.step) && witness?.commitment !== roll.commitment);
}

async function giveUp(roll, opened, { declared, declaration }) {
  roll.receipts.push(keepable(opened, declaration));
  Object.assign(roll, { number: declaration.stakes[0].number, leaf: declared.leaf, post: declared.one("post")?.post });
  if (roll.released) await warnOfDiscard(roll, "passed on");
  await close(roll, "passed");
}

const warnOfDiscard = (roll, what) =>
  raise(roll.game, "warning", `Roll ${roll.number} was ${what} after this browser sent its random number, so the host could have seen its dice first.`);

// The site no longer has what this roll's receipts prove. `origin` is the log's today.
export async function lose(roll, origin) {
  const text = `The log no longer has roll ${roll.number} as this browser's receipt has it.`;
  await raise(roll.game, origin === roll.origin ? "alarm" : "warning", text);
  await close(roll, "gone");
}

export const matches = (roll, { events }) =>
  [roll.leaf, roll.step, roll.closed].every((leaf) => !leaf || events.some((event) => event.leaf === leaf));

// Signatures that the site refuses mustn't hold up the dice, since the nonce is out.
function open(roll, signatures) {
  if (!signatures.length) return take(roll, "open", { nonce: roll.nonce });
  return take(roll, "open", { nonce: roll.nonce, signatures }).catch((error) => (error.status === 422 ? open(roll, []) : Promise.reject(error)));
}

async function take(roll, step, body) {
  const path = `/api/games/${roll.game}/rolls/${roll.number}/${step}`;
  const answer = await call("POST", path, { ...body, since: await sizeKnown(roll.game) });
  const opened = await vouch(roll.game, answer.receipt);
  // Only a witness's logged commitment has a step after it. Whatever the host answers, this ends.
  return (await advance(roll, opened, step === "witness" && Boolean(opened.events.at(-1)?.one("witness-committed")))) ?? answer;
}

async function checkCourse(roll, opened) {
  insist(matches(roll, opened), `The site answered for roll ${roll.number} with another roll than the one on this browser's receipt.`);
  const course = await courseOf(opened);
  if (!roll.leaf) await requireAsSent(roll, opened.events[0]);
  requireSamePlans(roll, course.declared);
  for (const stake of course.declaration.stakes) await checkTag(course, stake);
  return course;
}

// A nonce that met with a false answer is never used again. The answer is signed, so it is kept as evidence.
async function orAbandon(roll, opened, check) {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof Unsound)) throw error;
    if (roll.leaf) roll.receipts.push(keepable(opened, opened.events[0]?.one("declaration") ?? { stakes: [] }));
    await close(Object.assign(roll, { fault: error.message }), "faulty");
    throw error;
  }
}

const close = (roll, outcome) => saveRoll(Object.assign(roll, { outcome, open: undefined, urgent: undefined }));

// Other people may use this browser, so it keeps only what the whole table may see. The seals pin the rest.
function keepable({ receipt: { note, key, events }, events: opened }, { stakes }) {
  const isPublic = (part) =>
    part?.to === "table" || (/^(dice|plan)\//.test(part?.part) && stakes.some((stake) => stake.tag === part.tag && !stake.sealed));
  const kept = (event, at) => ({ ...event, parts: event.parts.map((part, n) => (isPublic(opened[at].parts[n]) ? part : null)) });
  return { note, key, events: events.map(kept) };
}
