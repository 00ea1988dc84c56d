// Holds one tag's dice in the log to its secret, its nonces and its plan.

import { commit } from "./bytes.js";
import { without } from "./kept.js";
import { rollOutline } from "./outline.js";
import { insist, strictly } from "./receipt.js";
import { streamOf } from "./stream.js";
import { requireCorrects, typedTag, unlikeTyped } from "./typed.js";

const NOT_DERIVED = "The dice in the log aren't the dice that its random numbers give.";
const equal = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const diceOf = (roll) => roll.throws.flatMap((each) => each.dice);
const facesOf = (dice) => dice.map(([, face]) => face);

// The one part of a kind that an event has for a tag, if this reader may see it.
export function partFor(event, kind, tag) {
  const [part, twin] = event?.all(kind).filter((each) => each.tag === tag) ?? [];
  insist(!twin, `The log has more than one record of a tag's ${kind}.`);
  return part;
}

// A plan from before outlines has them in effect, if it is all notation.
export function outlinesOf(plan) {
  if (plan?.part !== "plan/1") return plan?.outlines;
  const { formulas } = plan.move.step.dice ?? plan.move.step;
  return formulas?.every((each) => !each.pool) ? formulas.map(({ text, label }) => ({ formula: text, label })) : undefined;
}

// Gives the tag's `plan` and `dice`, where this reader may see them, and the `outlines` and `figures` of its rolls.
// A `doubt` says what couldn't be checked, a `fault` that the site showed no dice, and `keeps` which fell earlier.
export function checkTag(course, stake) {
  return strictly(async () => {
    const { declared, declaration, closed, result } = course;
    const [plan, dice] = [partFor(declared, "plan", stake.tag), result && partFor(closed, "dice", stake.tag)];
    const outlines = outlinesOf(plan);
    insist(!plan || plan.part === "plan/1" || outlines?.length === plan.rolls, "The roll's plan doesn't say which dice will fall.");
    const typed = typedTag(declared, stake.tag);
    const unlike = outlines && unlikeTyped(typed, outlines);
    // An earlier release may have read the tag another way.
    insist(!unlike || plan.part === "plan/1", unlike);
    const earlier = correctedBy(plan);
    insist(earlier?.length !== 0, "The roll's plan keeps dice that no roll drew.");
    if (earlier && typed) requireCorrects(typed, earlier[0]);
    if (!dice) return { plan };
    // An earlier release kept some plans from the table, and its roll may have been pending during the upgrade.
    const old = plan ? plan.part === "plan/1" : dice.part === "dice/1" || declaration.revision < result.revision;
    insist(outlines || old, "The site withheld the plan that fixes this roll's dice.");
    insist((await commit("secret", dice.secret)) === stake.commitment, "The site's secret isn't the one that it committed to.");
    const index = declaration.stakes.indexOf(stake);
    const stream = await streamOf({ secret: dice.secret, leaf: declared.leaf, index, nonce: result.nonce, witnessNonce: result.witness_nonce });
    if (dice.failed || dice.lapsed === "failed") return { plan, dice, fault: await unshown(outlines ?? [], stream) };
    const found = await (outlines ? checkOutlined(outlines, dice, stream) : checkUnoutlined(earlier, dice, stream));
    insist(equal(stream.drawn, dice.drawn ?? []), NOT_DERIVED);
    insist(equal((dice.rolls ?? []).flatMap((roll) => roll.faces), facesOf(stream.drawn)), NOT_DERIVED);
    const lapse = dice.lapsed && "Its dice are right, but only an audit can tell whether they should have changed nothing.";
    const untold = earlier && !typed ? `It keeps dice of roll ${earlier[0]}, but the tag that asked for that is gone.` : undefined;
    const keeps = earlier && { earlier, faces: without(dice.rolls?.flatMap(diceOf).map(([, face]) => face) ?? [], facesOf(stream.drawn)) };
    return { plan, dice, outlines, keeps, ...found, doubt: unlike ?? untold ?? found.doubt ?? lapse };
  });
}

// For a correction, the number of the roll that it corrects, and then those of that roll's amendments.
function correctedBy(plan) {
  const { step, attempt } = plan?.move?.step ?? {};
  if (step === "throw-missing/1") return [attempt.number, ...(attempt.amendments ?? []).map(([number]) => number).filter(Boolean)];
  const keeping = plan?.outlines?.find(({ scoring }) => scoring?.kept);
  return keeping && (keeping.scoring.earlier ?? []);
}

async function checkOutlined(outlines, { rolls = [] }, { draw }) {
  insist(rolls.length === outlines.length, "The log doesn't have the rolls that were posted.");
  const figures = [];
  for (const [at, outline] of outlines.entries()) {
    const [logged, due] = [rolls[at], await rollOutline(outline, draw, diceOf(rolls[at]).length)];
    // Which of a system's own dice are highlighted is for its rules to say.
    const whole = ([sides, face, marks = [], counts = null]) => [sides, face, outline.scoring ? [] : marks, counts];
    insist(logged.formula === outline.formula && logged.label === outline.label, "The log has another roll than the one that was posted.");
    insist(equal(diceOf(logged).map(whole), due.throws.flat().map(whole)), NOT_DERIVED);
    insist((due.value ?? logged.value) === logged.value && due.passed === logged.passed, "The result in the log isn't what its dice come to.");
    insist(due.band === logged.band, "The log gives the roll another result than its dice and its plan do.");
    figures.push(due.figures);
  }
  return { figures };
}

async function checkUnoutlined(keeps, { drawn = [], rolls = [] }, { draw }) {
  for (const [sides] of drawn) await draw(sides);
  const [shown, fresh] = [rolls.flatMap(diceOf).map(([sides, face]) => [sides, face]), drawn].map((dice) => dice.map(String));
  insist(keeps ? without(fresh, shown).length === 0 : equal(shown, fresh), NOT_DERIVED);
  return { doubt: "Its dice are right, but it is from before the log said how dice are scored." };
}

async function unshown(outlines, { draw, drawn }) {
  for (const outline of outlines) await rollOutline(outline, draw).catch(() => {});
  return `The site says that its rules failed, and shows no dice.${drawn.length ? ` They begin ${facesOf(drawn.slice(0, 20)).join(", ")}.` : ""}`;
}
