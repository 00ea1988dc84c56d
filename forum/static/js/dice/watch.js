// Runs on every page. It finishes this browser's pending rolls and, on a game's pages, holds the log to the
// checkpoint that it remembers. Where nothing is pending and the log hasn't moved, it makes no request.

import { element } from "../element.js";
import { noteForms } from "../signing/intents.js";
import { attend } from "../signing/visit.js";
import { downloadButton, nameOf, notice, showAlarms } from "./banners.js";
import { hex } from "./bytes.js";
import { canCheck, canDeclare, inTurn, loadGame, loadRolls, saveGame } from "./store.js";

const here = document.querySelector("nav.game-nav")?.dataset ?? {};

const NEWS = {
  rolled: "was still pending, and this browser has now finished it.",
  witnessed: "was waiting for a witness, and this browser has witnessed it.",
  unseen: "waits for a witness. It is an open roll, but the site doesn't show you which dice will fall, so this browser left it.",
  stuck: "is still pending, because the site didn't finish it. This browser will keep trying, for the same dice.",
};

// A failed check has raised its alarm. Anything else, such as being offline or storage that stops answering, can wait.
const leaveForNextVisit = (error) => (console.warn(error), []);

async function look(game, anyPending) {
  const local = game === here.game;
  const known = await loadGame(game);
  const [{ checkpoint }, name] = [known, local && document.querySelector(".game-name").textContent];
  if (name && name !== known.name) await saveGame({ ...known, name });
  if (local && !anyPending && checkpoint && hex(checkpoint.root) === here.root) return [];
  if (anyPending || (await loadRolls("open", game)).length) {
    const { finishRolls } = await import("./finishing.js");
    return finishRolls(game, { witness: local && !document.querySelector(".viewing") });
  }
  const { alarming, fetchReceipt } = await import("./history.js");
  await alarming(game, () => fetchReceipt(game, "checkpoint"));
  return [];
}

async function watch(pendingHere) {
  const urgent = new Set((await loadRolls("urgent")).map((roll) => roll.game));
  const happened = [];
  for (const game of new Set([here.game, ...urgent].filter(Boolean))) {
    const anyPending = urgent.has(game) || pendingHere;
    const news = await inTurn(game, () => look(game, anyPending)).catch(leaveForNextVisit);
    for (const { number, news: what } of news) {
      notice(element("a", { href: `/games/${game}/rolls/${number}` }, `Roll ${number}`), ` ${NEWS[what]}`);
    }
    if (game === here.game) happened.push(...news.filter((each) => ["rolled", "witnessed"].includes(each.news)));
    await showAlarms(game);
  }
  if (happened.length) document.dispatchEvent(new Event("rollbook:changed"));
  return happened;
}

// The checker is fetched only where there are rolls, and after all else.
async function checkRolls() {
  if (!here.game || !document.querySelector(".act .roll-number, .act .die") || !(await canCheck())) return;
  const { tickRolls } = await import("./ticks.js");
  await tickRolls(here.game, await canDeclare());
}

// The site has refused a page of a game that this browser knows, and refuses its checkpoint too.
async function offerReceipts() {
  const [, game] = /^\/\w+\/([a-z0-9]+)/.exec(location.pathname) ?? [];
  const known = game && document.querySelector("[data-refused]") && (await loadGame(game));
  if (!known?.checkpoint || (await fetch(`/api/games/${game}/checkpoint`)).ok) return;
  notice(`This browser still has what the site signed of ${nameOf(known)}. `, downloadButton(game));
  await showAlarms(game);
}

async function start() {
  if (!(await canDeclare())) {
    const why = isSecureContext ? "it lacks the cryptography or the storage" : "this site isn't on https";
    const note = `Rolls from this browser are server rolls, which trust the host: ${why}.`;
    document.querySelector("form.composer")?.append(element("p", { className: "quiet server-rolls" }, note));
    return [];
  }
  document.addEventListener("rollbook:updated", () => {
    if (document.querySelector(".act[data-status=pending]")) watch(true).catch(leaveForNextVisit);
  });
  // First, so that its key is in the log before this browser witnesses anything.
  if ("signs" in here) await inTurn(here.game, () => attend(here.game, here.root)).catch(console.warn);
  await offerReceipts().catch(console.warn);
  return watch(Boolean(here.game) && here.pending !== "0").catch(leaveForNextVisit);
}

if (isSecureContext) noteForms();

// Resolves, once the page's first look is over, to the rolls of this game that it moved on.
export const watched = start().finally(() => (document.documentElement.dataset.watched = ""));

watched.finally(checkRolls);
document.addEventListener("rollbook:updated", checkRolls);
addEventListener("online", checkRolls);
