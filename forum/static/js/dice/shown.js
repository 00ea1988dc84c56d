// Compares a roll that a page shows with the roll that the log holds.

import { bandOf, loggedBands } from "./bands.js";
import { kindOf } from "./course.js";
import { insist } from "./receipt.js";

const UNKNOWN = ["Someone", "A forgotten character"];
const LABELS = { server: ["server roll"], declared: [""], witnessed: ["witnessed", "unsigned witness", "unconfirmed witness", "disowned witness"] };
const AIM = / (vs|under) (-?\d+)/;
const VERDICTS = { passed: true, won: true, success: true, failed: false, lost: false, failure: false };

export const tidy = (text = "") => text.replace(/\s+/g, " ").trim();
const textOf = (parent, selector) => tidy(parent.querySelector(selector)?.textContent);
const differs = (what) => `This page doesn't show ${what} that the log holds.`;

const labelsOn = (act) => [...act.querySelectorAll(".kind")].map((label) => tidy(label.textContent));
export const isCalledWitnessed = (act) => labelsOn(act).includes("witnessed");
export const numbersOn = (act) => [...act.querySelectorAll(".roll-number")].map((link) => Number(link.textContent.replace(/\D/g, "")));
export const rescoredOn = (act) => [...act.querySelectorAll(".present")].map(({ dataset }) => Number(dataset.event) || 0);

// `tag` is from `checkTag`. `book` has the `events`, `words` and `names` in the receipt, the `size` of the log when the
// page was first drawn, and whether it has `moved` since. Gives what couldn't be compared, if anything.
export function requireShown(act, course, stake, { plan, dice, outlines, figures }, book) {
  const doubts = [];
  // A name, or who may see what, can change between the page and the receipt. Dice can't.
  function stillHolds(holds, what) {
    insist(holds || book.moved, differs(what));
    if (!holds) doubts.push("The game has moved on since this was drawn. Load the page again.");
    return holds;
  }
  function spells(shown, ids, blanks, what) {
    const known = ids.filter((id) => id in book.words).map((id) => tidy(book.words[id]));
    if (known.length) stillHolds(known.includes(shown), what);
    else if (!blanks.includes(shown)) doubts.push(`The site didn't hand over the record of ${what}.`);
  }

  if (act.dataset.status === "pending" && course.closed?.position >= book.size) return;
  const [status, kind] = [course.result ? "done" : course.voided ? "void" : "pending", kindOf(course)];
  const labels = status === "void" ? [""] : kind === "witnessed" && status === "pending" ? ["to be witnessed"] : LABELS[kind];
  const labelled = [textOf(act, ".kind"), ...labelsOn(act)].every((label) => labels.includes(label));
  insist(act.dataset.status === status && act.dataset.kind === kind && labelled, differs("the kind of roll"));
  insist(status !== "done" || !course.passings || act.querySelector(".passed-on"), "This page doesn't say that the roll was passed on.");
  const [article, posted] = [act.closest("article.post"), course.declared.one("post")];
  insist(!article?.id || !posted || article.id === `post-${posted.post}`, "This page shows a roll from another post.");

  // A tag's rolls take its numbers in order, and the last number takes all that are left. A list shows one number.
  const [shown, numbers] = [act.querySelectorAll(".act-roll"), numbersOn(act)];
  const numberOf = (index) => stake.number + Math.min(index, (stake.numbers ?? 1) - 1);
  const indexes = (dice?.rolls ?? []).map((_, index) => index).filter((index) => article || numberOf(index) === numbers[0]);
  if (!stillHolds(Boolean(shown.length) === Boolean(indexes.length), "the dice")) return doubts[0];
  if (!dice) return course.result && !stake.sealed ? "It was rolled in the open, but the site doesn't show you its dice." : undefined;
  insist(shown.length === indexes.length, differs("the dice"));
  insist(Boolean(act.querySelector(".lapsed")) === Boolean(dice.lapsed), differs("the outcome"));
  indexes.forEach((index, at) => {
    const [roll, drawn] = [dice.rolls[index], shown[at]];
    insist(numbers[at] === numberOf(index) && areThrows(drawn.querySelector(".dice"), roll.throws), differs("the dice"));
    insist(textOf(drawn, ".formula") === tidy(roll.formula), differs("the formula"));
    insist(isOutcome(drawn.querySelector(".outcome"), roll, outlines?.[index].scoring, figures?.[index]), differs("the outcome"));
    insist(!drawn.querySelector(".lone") || isLone(roll, textOf(drawn, ".outcome")), differs("the outcome"));
    const natural = /^natural (\d+)/.exec(textOf(drawn, ".critical"))?.[1];
    insist(!natural || roll.throws.some((each) => each.dice.some((die) => isNatural(die, Number(natural)))), differs("the dice"));
    for (const present of drawn.querySelectorAll(".present")) {
      const event = book.events.find(({ position }) => position === Number(present.dataset.event));
      const scored = event?.all("facts").flatMap(({ facts = [] }) => facts).findLast((fact) => isRescore(fact, numberOf(index)));
      if (!scored) {
        doubts.push("The site didn't hand over the record of what changed this roll.");
        continue;
      }
      // The outline's bands have the limits of the first target.
      const [old, scoring] = [textOf(drawn, ".outcome"), outlines?.[index].scoring];
      const retargeted = scored.pool.rule?.bands && String(scored.pool.need) !== String(AIM.exec(old)?.[2]);
      const band = scoring?.bands && bandOf(scoring, roll.throws[0].dice, scored.score);
      insist(isScore(present, scored, old) && (retargeted || isVerdict(present, scored, old, band)), differs("the outcome"));
      if (retargeted) doubts.push("Only an audit can tell what this roll comes to against its new target.");
    }
    for (const band of drawn.querySelectorAll(".band")) {
      // An attack's band may go on to the save that its hit calls for.
      const names = loggedBands(course.closed, stake.tag, index, numberOf(index));
      if (!names.length) doubts.push("The site didn't hand over the record of what this roll decided.");
      else insist(names.some((name) => `${tidy(band.textContent)},`.startsWith(`${tidy(name)},`)), differs("the outcome"));
    }
    const [heading, label, actor] = [textOf(drawn, "b"), textOf(drawn, ".act-label"), (plan?.move ?? plan)?.actor];
    const name = label ? heading.slice(0, -label.length).replace(/: $/, "") : heading;
    roll.label ? spells(label, [roll.label], [""], "the label") : insist(!label, differs("the label"));
    actor ? spells(name, book.names.get(actor) ?? [], UNKNOWN, "the name") : insist(!name || !plan, differs("the name"));
  });
  return doubts[0];
}

// The log holds the value, and the page words it. It begins with that number, and names no stray one.
function isOutcome({ textContent, classList }, roll, scoring, figures) {
  const [whole, band] = [tidy(textContent).replace(" (stopped at 10,000 dice)", ""), roll.band ? `: ${tidy(roll.band)}` : ""];
  const text = whole.slice(0, whole.length - band.length);
  const coloured = classList.contains("passed") || (classList.contains("failed") ? false : undefined);
  if (!classList.contains("struck") && coloured !== roll.passed) return false;
  if (!whole.endsWith(band) || (band && text.includes(":"))) return false;
  if (scoring?.looked_up || (scoring && !scoring.dice) || !figures) return true;
  const [first, ...others] = (text.match(/-?\d+/g) ?? []).map(Number);
  const said = VERDICTS[/: (\w+)/.exec(text)?.[1]];
  return first === roll.value && others.every((each) => figures.includes(each)) && (Boolean(band) || said === roll.passed);
}

// The outcome is left out of sight only where the one die says all of it.
function isLone({ throws, value, passed }, outcome) {
  const dice = throws.flatMap((each) => each.dice);
  return dice.length === 1 && dice[0][1] === value && outcome === String(value) && passed === undefined;
}

const isNatural = ([sides, face, marks = []], natural) => sides === 20 && face === natural && !marks.includes("dropped") && !marks.includes("rerolled");
const isRescore = ({ fact, number, how }, roll) => fact.startsWith("attempt-scored/") && number === roll && how;

const isScore = ({ textContent }, { score }, old) => !/^-?\d/.test(old) || parseInt(textContent) === score;

// Its target is the one that the ruling set or else the old one, and its verdict or its `band` follows.
function isVerdict({ textContent, classList }, { score, pool }, old, band) {
  const text = tidy(textContent);
  const [, way, target] = AIM.exec(text) ?? [];
  const aimed = Number(target) === (pool.need ?? Number(AIM.exec(old)?.[2]));
  if (band) return (aimed || !target) && text.endsWith(`: ${tidy(band.name)}`) && classList.contains(band.passes ? "passed" : "failed");
  const said = VERDICTS[/: (passed|failed)$/.exec(text)?.[1]];
  if (said === undefined) return !(pool.rule && text.includes(":"));
  return aimed && said === classList.contains("passed") && said === (way === "under" ? score <= Number(target) : score >= Number(target));
}

// A thread shows the first 60 throws, and the first 60 dice of each, and says how many more there are.
function areThrows(drawn, throws) {
  const more = (parent) => Number(/^and (\d+) more/.exec(textOf(parent, ":scope > small"))?.[1] ?? 0);
  const [groups, logged] = [drawn.querySelectorAll(".throw"), throws.slice(0, throws.length - more(drawn)).filter(({ dice }) => dice.length)];
  return (
    groups.length === logged.length &&
    logged.every(({ dice }, at) => {
      const shown = [...groups[at].querySelectorAll(".die")];
      return shown.length + more(groups[at]) === dice.length && shown.every((each, n) => isDie(each, dice[n]));
    })
  );
}

// The classes draw the die, and the label reads it out, so they count as much as its text.
function isDie(drawn, [sides, face, marks = [], counts = null]) {
  const classes = ["die", `d${sides}`, ...(sides === 6 ? [`pips-${face}`] : []), ...marks];
  const fudge = sides === 3 && counts === face - 2;
  const text = fudge ? ["−", "", "+"][face - 1] : `${face}${counts ?? ""}`;
  return tidy(drawn.textContent) === text && tidy(drawn.className) === classes.join(" ") && parseInt(drawn.getAttribute("aria-label")) === face;
}
