// Checks rolls that a page shows against the signed log, with one request.

import { call } from "../api.js";
import { fetchKeyring } from "../signing/keys.js";
import { requireWitnessProven } from "../signing/witnessing.js";
import { courseOf, stakeOf } from "./course.js";
import { checkTag } from "./fallen.js";
import { requireSamePlans } from "./fixed.js";
import { Rewritten, newFrom, raise, remember, sizeKnown } from "./history.js";
import { checkKept } from "./kept.js";
import { Unsound, insist, openEvent, openReceipt, strictly } from "./receipt.js";
import { isCalledWitnessed, numbersOn, requireShown, rescoredOn } from "./shown.js";
import { inTurn, loadRolls } from "./store.js";
import { wordsIn } from "./typed.js";

const [OLD_PARTS, NEW_PARTS] = [["plan/1", "dice/1"], ["plan/2", "dice/2", "facts/2"]];
const holds = (event, kinds) => event.parts.some((each) => kinds.includes(each?.part));

// Gives a finding for each of up to 100 acts. Its `verdict` is "sound", "partial", "unsound", or "diceless" where
// there is nothing to check. It is `lasting` if it may be remembered. `size` is the log's when the page was first drawn.
export async function checkActs(game, acts, size, remembers) {
  const numbers = acts.map((act) => numbersOn(act)[0] ?? 0);
  const { keys } = acts.some(isCalledWitnessed) ? await fetchKeyring(game) : {};
  const fetching = () => fetchBook(game, numbers, acts.flatMap(rescoredOn).slice(0, 100), size, remembers);
  const book = (remembers ? inTurn(game, fetching) : fetching()).then(readBook);
  const findings = [];
  for (const [at, act] of acts.entries()) {
    // A phone must stay free to scroll and type.
    if (at % 10 === 9) await new Promise((resolve) => setTimeout(resolve));
    findings.push(await book.then((read) => strictly(() => checkAct(act, numbers[at], read, keys))).catch(asFinding));
  }
  if (remembers && findings.some(({ verdict }) => verdict === "unsound")) await inTurn(game, () => accuse(game, numbers, findings));
  return findings;
}

async function accuse(game, numbers, findings) {
  const failed = findings.flatMap(({ verdict, reason }, at) => (verdict === "unsound" ? [`Roll ${numbers[at]}: ${reason}`] : []));
  for (const text of failed) await raise(game, "alarm", text, { once: true });
}

function asFinding(error) {
  if (!(error instanceof Unsound)) throw error;
  return { verdict: "unsound", reason: error.message };
}

async function fetchBook(game, numbers, rescored, size, remembers) {
  const since = remembers ? await sizeKnown(game) : 0;
  const { receipt, courses, secret } = await call("GET", `/api/games/${game}/receipts?rolls=${numbers}&rescored=${rescored}&since=${since}`);
  const opened = await openReceipt({ ...receipt, events: [] });
  const book = { game, receipt, courses, secret, size, remembers, checkpoint: opened.checkpoint, moved: opened.checkpoint.size > size };
  try {
    if (remembers) await remember(game, opened);
    if (remembers) book.newFrom = await newFrom(game);
  } catch (error) {
    if (!(error instanceof Rewritten)) throw error;
    book.doubt = "The log that holds it isn't the one that this browser saw before.";
  }
  return book;
}

// An event that fails its check spoils only the rolls that rest on it.
function readBook(book) {
  return strictly(async () => {
    const tried = await Promise.allSettled(book.receipt.events.map((event) => strictly(() => openEvent(event, book.checkpoint))));
    const byPosition = new Map(book.receipt.events.map(({ position }, at) => [position, tried[at]]));
    const events = tried.flatMap((each) => each.value ?? []);
    const names = new Map();
    for (const { character } of events.flatMap((event) => event.all("facts")).flatMap((part) => part.facts ?? [])) {
      if (character?.name) names.set(character.id, [...(names.get(character.id) ?? []), character.name]);
    }
    const declarations = book.courses.map((positions) => positions.map((position) => byPosition.get(position)));
    const spoilt = tried.find((each) => each.reason)?.reason;
    const firstNew = Math.min(book.newFrom ?? Infinity, ...events.filter((event) => holds(event, NEW_PARTS)).map(({ position }) => position));
    return { ...book, newFrom: firstNew, declarations, spoilt, events, names, words: wordsIn(events), known: new Map() };
  });
}

// Each declaration and each tag is worked out once, however many of its rolls are shown.
async function findTag(book, number) {
  const once = (key, work) => book.known.get(key) ?? book.known.set(key, work()).get(key);
  const steps = book.declarations.find(([first]) => first.value && stakeOf(first.value.one("declaration"), number));
  const spoilt = steps ? steps.find((each) => each.reason)?.reason : book.spoilt;
  if (spoilt) throw spoilt;
  insist(steps, "The signed log has no such roll.");
  const course = await once(steps, () => courseOf({ events: steps.map((each) => each.value) }));
  const stake = stakeOf(course.declaration, number);
  return { course, stake, tag: await once(stake, () => checkTag(course, stake)) };
}

async function checkAct(act, number, book, keys) {
  const { course, stake, tag } = await findTag(book, number);
  insist(!tag.fault, tag.fault);
  const outdated = [course.declared, course.closed].some((event) => event?.position >= book.newFrom && holds(event, OLD_PARTS));
  const unplanned = tag.dice && !tag.plan && course.declared.position >= book.newFrom;
  insist(!outdated && !unplanned, "The log went back to an old form for this roll, in which less can be checked.");
  if (book.remembers) await requireAsSaved(book.game, course);
  const uncompared = requireShown(act, course, stake, tag, book);
  const disowned = isCalledWitnessed(act) ? requireWitnessProven(course, keys) : undefined;
  const passing = uncompared ?? disowned ?? book.doubt;
  const untraced = tag.keeps && !tag.dice.lapsed ? await checkKept(tag.keeps, (earlier) => facesOf(book, earlier)) : undefined;
  const reason = passing ?? untraced ?? tag.doubt;
  const verdict = reason ? "partial" : tag.dice && act.dataset.status === "done" ? "sound" : "diceless";
  const lasting = !passing && verdict !== "diceless" && !book.secret.includes(course.declared.position);
  return { verdict, reason, lasting, course, stake, checkpoint: book.checkpoint };
}

async function facesOf(book, number) {
  const { stake, tag } = await findTag(book, number);
  return tag.dice?.rolls?.[number - stake.number]?.faces;
}

// Having no record is no fault: the roll may be another browser's, or this one's storage may have been cleared.
async function requireAsSaved(game, { declared, declaration, witness }) {
  for (const { commitment, member } of [declaration, witness].filter((each) => each?.commitment)) {
    for (const roll of (await loadRolls("commitment", commitment)).filter((each) => each.game === game && each.leaf)) {
      // Anyone may copy a nonce that is in the log, but that only weakens their own roll.
      const own = roll.intent ? roll.member === member : roll.step;
      insist(roll.leaf === declared.leaf || !own, `It uses a random number that this browser had already sent for roll ${roll.number}.`);
      if (roll.leaf === declared.leaf) requireSamePlans(roll, declared);
    }
  }
}
