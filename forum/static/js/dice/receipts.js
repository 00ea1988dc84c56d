// A game's receipts: the fingerprint, the comparison with someone else's, and what this browser keeps.

import { call } from "../api.js";
import { element } from "../element.js";
import { showAlarms } from "./banners.js";
import { fromBase64 } from "./bytes.js";
import { downloadAll } from "./download.js";
import { fingerprint, readFingerprint } from "./fingerprint.js";
import { alarming, fetchReceipt } from "./history.js";
import { Unsound, openReceipt } from "./receipt.js";
import { matches } from "./rolling.js";
import { canDeclare, inTurn, loadGame, loadRolls } from "./store.js";
import { extendsTree } from "./tree.js";
import { watched } from "./watch.js";

const MOST_LISTED = 50;
const OUTCOMES = { void: "voided", passed: "passed on", gone: "no longer in the log", faulty: "failed a check" };
const { game } = document.querySelector("nav.game-nav").dataset;
const part = (id) => document.getElementById(id);

// Whether the other fingerprint is of a beginning of the log that this browser remembers, and the words for it.
async function compare(typed) {
  const theirs = readFingerprint(typed);
  if (!theirs) return [null, "That isn't a whole fingerprint. One has a number, then six groups of four letters and digits."];
  const { checkpoint } = await inTurn(game, () => alarming(game, () => fetchReceipt(game, "checkpoint")));
  const advice = `If it was copied rightly, and is from this game, the site has shown two different histories${await restored()}. Download your receipts, and keep that fingerprint.`;
  if (theirs.size > checkpoint.size) return [false, `That log has ${theirs.size} entries, and yours only ${checkpoint.size}. ${advice}`];
  const { root, proof } = await call("GET", `/api/games/${game}/consistency?old=${theirs.size}&new=${checkpoint.size}`);
  const ours = { size: theirs.size, root: fromBase64(root) };
  return (await extendsTree(ours, checkpoint, proof)) && fingerprint(ours) === theirs.text
    ? [true, `They match. Your log begins with the same ${theirs.size} entries as that one.`]
    : [false, `They don't match. ${advice}`];
}

async function restored() {
  const { events } = await openReceipt(await call("GET", `/api/games/${game}/origins`));
  return events.length ? ". The log records a restore or an import, which may be why" : "";
}

async function showComparison(typed) {
  const failed = (error) => (error instanceof Unsound ? [false, error.message] : [null, "The site didn't answer. Try again."]);
  const [agree, text] = await compare(typed).catch(failed);
  Object.assign(part("compared"), { textContent: text, className: agree === null ? "problem" : `verdict ${agree ? "sound" : "unsound"}` });
  await showAlarms(game);
  part("compared").scrollIntoView({ block: "center" });
}

async function stillLogged(roll) {
  try {
    return matches(roll, await openReceipt(await call("GET", `/api/games/${game}/rolls/${roll.number}/receipt`)));
  } catch (error) {
    if (error instanceof Unsound || error.status === 404) return false;
    throw error;
  }
}

async function listRolls(rolls, doubted) {
  const listed = rolls.sort((a, b) => b.made - a.made).slice(0, MOST_LISTED);
  part("kept").textContent = rolls.length
    ? `This browser holds receipts for ${rolls.length} of this game's rolls.${(await navigator.storage?.persisted?.()) ? "" : " It may clear them by itself, so keep a copy."}`
    : "This browser holds no roll's receipt yet. It saves one whenever you roll or witness.";
  Object.assign(part("latest"), { hidden: !listed.length, open: doubted });
  for (const roll of listed) {
    const outcome = doubted && !(await stillLogged(roll)) ? "gone" : roll.outcome;
    const link = element("a", { href: `/games/${game}/rolls/${roll.number}` }, `Roll ${roll.number}`);
    const flag = outcome === "rolled" ? "" : element("span", { className: "flag" }, OUTCOMES[outcome] ?? "pending");
    const when = element("small", {}, `${roll.intent ? "Declared" : "Witnessed"} here, ${new Date(roll.made).toLocaleString()}`);
    part("saved").append(element("li", {}, link, " ", flag, when));
  }
}

async function start() {
  await watched;
  const { checkpoint, alarms } = await loadGame(game);
  if (!checkpoint) return;
  const rolls = (await loadRolls("game", game)).filter((roll) => roll.receipts.length);
  part("unable").hidden = true;
  part("able").hidden = false;
  part("fingerprint").textContent = fingerprint(checkpoint);
  part("copy").onclick = () => navigator.clipboard.writeText(fingerprint(checkpoint)).then(() => (part("copy").textContent = "Copied"));
  const { theirs } = part("compare").elements;
  part("compare").onsubmit = (event) => (event.preventDefault(), showComparison(theirs.value));
  part("download").onclick = () => downloadAll(game);
  // A link in an email or a chat message has filled it in.
  if (theirs.value) await showComparison(theirs.value);
  for (const { text, time } of alarms.filter((alarm) => alarm.read)) {
    part("earlier").hidden = false;
    part("earlier").lastElementChild.append(element("li", {}, text, element("small", {}, new Date(time).toLocaleString())));
  }
  await listRolls(rolls, alarms.length > 0);
}

if (await canDeclare()) await start();
