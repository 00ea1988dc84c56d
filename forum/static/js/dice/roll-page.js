// A roll's page says at length what the check found, and holds the roll to any receipt that this browser saved.

import { call } from "../api.js";
import { element } from "../element.js";
import { showAlarms } from "./banners.js";
import { checkActs } from "./checking.js";
import { download } from "./download.js";
import { alarming } from "./history.js";
import { Unsound, insist } from "./receipt.js";
import { matches } from "./rolling.js";
import { tidy } from "./shown.js";
import { canCheck, canDeclare, inTurn, loadRolls } from "./store.js";
import { typedTag } from "./typed.js";
import { watched } from "./watch.js";

const page = document.getElementById("roll");
const panel = document.getElementById("check");
const { game, size } = document.querySelector("nav.game-nav").dataset;
const number = Number(page.dataset.number);

// The template has the words for each finding, hidden until it is made.
const found = (name) => panel.querySelectorAll(`[data-finding=${name}]`).forEach((each) => (each.hidden = false));

function conclude({ verdict, reason = "" }) {
  panel.querySelector(".host-says")?.remove();
  panel.querySelector(".reason").textContent = reason;
  panel.dataset.verdict = verdict;
  found(verdict);
}

async function check(remembers) {
  const act = page.querySelector(".act");
  const [finding] = await checkActs(game, [act], Number(size), remembers);
  const { verdict, course, stake, checkpoint } = finding;
  if (!course) return finding;
  if (course.closed?.position >= size && act.dataset.status === "pending") return { verdict: "moved" };
  const [shown, typed] = [page.querySelector(".typed-tag")?.textContent, typedTag(course.declared, stake.tag)];
  insist(!shown || !typed || tidy(shown) === tidy(typed), "This page doesn't show the typed tag that the log holds.");
  if (remembers) await inTurn(game, () => alarming(game, () => compareSaved(course, checkpoint)));
  for (const name of ["signed", course.result && "nonces", ...(verdict === "sound" ? ["derived", "shown", remembers && "continues"] : [])]) found(name);
  return finding;
}

async function compareSaved({ events, declared, declaration }, checkpoint) {
  const saved = (await loadRolls("game", game)).filter((roll) => (roll.intent ? roll.leaf : roll.step));
  if (!saved.some((roll) => roll.leaf === declared.leaf)) found("unheld");
  for (const roll of saved.filter((each) => each.leaf === declared.leaf || each.number === declaration.stakes[0].number)) {
    if (matches(roll, { events })) found(roll.outcome === "passed" ? "passed" : roll.intent ? "author" : "witness");
    else if (roll.origin !== checkpoint.origin) found("replaced");
    else throw new Unsound(`The log no longer has roll ${number} as this browser's receipt has it.`);
  }
}

const save = async () => download(game, `roll-${number}`, [await call("GET", `/api/games/${game}/rolls/${number}/receipt`)]);
panel.append(element("button", { type: "button", onclick: save }, "Download this roll's receipt"));

if ((await watched).some((each) => each.number === Number(page.dataset.first))) location.reload();
else if (!(await canCheck())) found("unable");
else {
  const remembers = await canDeclare();
  const failed = (error) => (error instanceof Unsound ? { verdict: "unsound", reason: error.message } : { verdict: "unanswered" });
  conclude(await check(remembers).catch(failed));
  if (remembers) await showAlarms(game);
}
