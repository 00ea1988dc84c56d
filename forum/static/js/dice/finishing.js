// Goes on with a game's unfinished rolls, and witnesses other members'. Call it in the game's turn.

import { Refusal, call } from "../api.js";
import { signWitnessing } from "../signing/witnessing.js";
import { courseOf } from "./course.js";
import { showsOpenPlans } from "./fixed.js";
import { Rewritten, alarming, fetchReceipt, raise } from "./history.js";
import { Unsound } from "./receipt.js";
import { advance, lose, matches, pledge } from "./rolling.js";
import { loadRoll, loadRolls, saveRoll } from "./store.js";

// How long a request that got no answer might still be on its way.
const IN_FLIGHT = 10 * 60_000;

// Gives what happened: for each roll its `number`, and `news` of "rolled", "witnessed", "unseen" or "stuck".
export async function finishRolls(game, { witness = false } = {}) {
  const { checkpoint } = await alarming(game, () => fetchReceipt(game, "checkpoint"));
  const { pending } = await call("GET", `/api/games/${game}/pending`);
  const happened = [];
  // One roll that fails a check or is refused mustn't hold up the others.
  async function attempt(number, work) {
    try {
      happened.push({ number, news: await alarming(game, work) });
    } catch (error) {
      if (error instanceof Rewritten || !(error instanceof Unsound || error instanceof Refusal)) throw error;
      if (error instanceof Refusal) happened.push({ number, news: "stuck" });
    }
  }
  await revive(game, pending);
  for (const roll of await loadRolls("open", game)) {
    const listed = await findListed(roll, pending);
    if (roll.leaf || listed) await attempt(roll.number ?? listed.number, () => goOn(roll, listed, checkpoint.origin));
    // The nonce is kept even so: a host may log a declaration that it said it refused.
    else if (roll.urgent && Date.now() - roll.made > IN_FLIGHT) await saveRoll({ ...roll, urgent: undefined });
  }
  for (const { number, waits_for, my_turn, mine } of witness ? pending : []) {
    if (waits_for === "anyone" && my_turn) await attempt(number, () => volunteer(game, number, mine));
  }
  return happened.filter(({ news }) => news);
}

// A restore can bring a finished roll back as pending. Opening it again gives the dice that it had.
async function revive(game, pending) {
  for (const each of pending.filter(({ my_turn, waits_for }) => my_turn && waits_for !== "anyone")) {
    for (const roll of await loadRolls("commitment", each.waits_for === "author" ? each.commitment : each.witness_commitment)) {
      const finished = roll.game === game && roll.number === each.number && roll.closed && !roll.fault;
      if (finished) await saveRoll({ ...roll, open: game, closed: undefined, outcome: undefined });
    }
  }
}

async function findListed(roll, pending) {
  const own = roll.intent ? pending.filter((each) => each.mine && each.commitment === roll.commitment) : [];
  const number = roll.number ?? own[0]?.number;
  for (const twin of own.filter((each) => each.number !== number)) {
    await raise(roll.game, "alarm", `Rolls ${number} and ${twin.number} both came from one post of yours. This browser will finish only roll ${number}.`);
  }
  return pending.find((each) => each.number === number);
}

async function goOn(roll, listed, origin) {
  // Someone else may be signed in on this browser now.
  if (roll.intent && listed?.commitment === roll.commitment && !listed.mine) return;
  if (roll.leaf && listed && !listed.my_turn) {
    // A witness who has done their part only checks the result, which can wait for the game's own pages.
    if (!roll.intent && roll.urgent) await saveRoll({ ...roll, urgent: undefined });
    return;
  }
  const opened = await fetchReceipt(roll.game, `rolls/${roll.number ?? listed.number}/receipt`).catch((error) => {
    if (!roll.leaf || error.status !== 404) throw error;
  });
  if (!opened || !matches(roll, opened)) return lose(roll, origin);
  const answer = await advance(roll, opened, Boolean(listed?.my_turn));
  if (answer) return roll.intent ? (roll.closed ? "rolled" : "stuck") : roll.released && "witnessed";
}

// An author is their own roll's witness only once it has been passed on.
async function volunteer(game, number, mine) {
  const opened = await fetchReceipt(game, `rolls/${number}/receipt`);
  const { declared, needsWitness, closed, passings } = await courseOf(opened);
  const id = `witness/${declared.leaf}${passings ? `/${passings}` : ""}`;
  if (!needsWitness || closed || (await loadRoll(id))) return;
  if (!showsOpenPlans(declared)) return "unseen";
  const roll = await pledge(id, game, { number, leaf: declared.leaf, origin: opened.checkpoint.origin });
  roll.signed = await signWitnessing(roll);
  // Losing the race to another member is no fault, and the next visit clears this nonce away.
  await advance(roll, opened).catch((error) => {
    if (roll.step || error.status !== 422) throw error;
  });
  return roll.released && (mine && roll.closed ? "rolled" : "witnessed");
}
