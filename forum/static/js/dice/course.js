// The course of one declaration, read from its opened receipt and held to the protocol.

import { requireWitnessSound } from "../signing/witnessing.js";
import { commit } from "./bytes.js";
import { insist, strictly } from "./receipt.js";

const IRREGULAR = "The log's steps for this roll aren't those of a fair roll.";

// `closed` is the result or the void. The rest is as `follow` gives it.
export function courseOf({ events }) {
  return strictly(async () => {
    const [declared, ...later] = events;
    const declaration = declared.one("declaration");
    const closed = isClosing(later.at(-1)) ? later.pop() : undefined;
    const course = { events, declared, declaration, ...follow(declared, later), closed, result: closed?.one("result"), voided: closed?.one("void") };
    insist(
      declaration.stakes.every((stake, at, all) => !at || stake.tag > all[at - 1].tag) &&
        events.every((event, at) => !at || event.position > events[at - 1].position) &&
        (!closed || (course.result ?? course.voided).declaration === declared.position) &&
        (!course.result || !course.needsWitness),
      IRREGULAR,
    );
    if (course.witness) await requireWitnessSound(course.witness);
    if (course.result) await checkNonces(course);
    return course;
  });
}

const isClosing = (event) => event?.one("result") || event?.one("void");

// `passings` counts the times that the roll was passed on, and `step` is the event that has since brought a witness or
// waived one. `commitment` is the author's, unless that was given up.
function follow(declared, steps) {
  const { member: author, commitment, witnessed } = declared.one("declaration");
  const now = { commitment, needsWitness: Boolean(witnessed), passings: 0 };
  let mayBeAuthor = false;
  for (const step of steps) {
    const [sought, witness, waived] = ["witness-sought", "witness-committed", "witness-waived"].map(step.one);
    insist((sought ?? witness ?? waived)?.declaration === declared.position, IRREGULAR);
    if (sought) {
      mayBeAuthor ||= !now.needsWitness && !now.witness;
      if (sought.member === author) now.commitment = undefined;
      Object.assign(now, { needsWitness: true, passings: now.passings + 1, step: undefined, witness: undefined });
    } else {
      insist(now.needsWitness && (!witness || (witness.leaf === declared.leaf && (mayBeAuthor || witness.member !== author))), IRREGULAR);
      Object.assign(now, { needsWitness: false, step, witness });
    }
  }
  return now;
}

// "server", "declared" or "witnessed". Until its result, a roll is the kind that it was declared as.
export function kindOf({ declaration, result }) {
  if (!result) return declaration.witnessed ? "witnessed" : declaration.commitment ? "declared" : "server";
  if (result.witness_nonce) return result.witness === declaration.member ? "declared" : "witnessed";
  return result.nonce ? "declared" : "server";
}

export const stakeOf = (declaration, number) =>
  declaration?.stakes.find((stake) => stake.number <= number && number < stake.number + (stake.numbers ?? 1));

async function checkNonces({ commitment, witness, result }) {
  const opens = async (nonce, promised) => (nonce ? await commit("nonce", nonce) : "") === (promised || "");
  insist(await opens(result.nonce, commitment), "The random number in the log isn't the one that its author promised.");
  insist(
    (await opens(result.witness_nonce, witness?.commitment)) && result.witness === witness?.member,
    "The witness's random number in the log isn't one that a witness promised.",
  );
}
