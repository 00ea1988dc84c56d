// Tells the player what this browser found.

import { element } from "../element.js";
import { inTurn, loadGame } from "./store.js";

const MOST_LISTED = 5;

function show(...banners) {
  const nav = document.querySelector("nav.game-nav");
  nav ? nav.after(...banners) : document.querySelector("main").prepend(...banners);
}

export function notice(...content) {
  const banner = element("p", { className: "notice", role: "status" }, ...content);
  const shown = [...document.querySelectorAll(".notice")].some((each) => each.textContent === banner.textContent);
  if (!shown) show(banner);
}

export const nameOf = ({ game, name }) => (name ? `“${name}”` : `Game ${game}`);

export function downloadButton(game) {
  const onclick = async () => (await import("./download.js")).downloadAll(game);
  return element("button", { type: "button", onclick }, "Download your receipts");
}

export async function showAlarms(game) {
  const known = await loadGame(game);
  const [id, unread] = [`alarms-${game}`, known.alarms.filter((alarm) => !alarm.read)];
  const texts = unread.map((alarm) => alarm.text);
  if (document.getElementById(id)?.texts === texts.join()) return;
  document.querySelectorAll(`#${id}, [data-alarm-of="${game}"]`).forEach((each) => each.remove());
  if (!unread.length) return;
  const grave = unread.some((alarm) => alarm.level === "alarm");
  const clash = unread.some((alarm) => alarm.rival);
  const carryOn = element("button", { type: "button" }, clash ? "Go on with the site's history" : "I have read this");
  carryOn.onclick = async () => {
    const { acknowledge } = await import("./history.js");
    await inTurn(game, () => acknowledge(game));
    location.reload();
  };
  const advice = `Download your receipts and show them to your group.${clash ? " Until you go on, this browser finishes none of your rolls." : ""}`;
  const details = element(
    "div",
    { id, className: `alarm ${grave ? "problem" : "notice"}`, role: "alert", texts: texts.join() },
    element("p", {}, element("b", {}, grave ? `What this browser found in ${nameOf(known)}` : `Something to know about ${nameOf(known)}`)),
    ...texts.slice(0, MOST_LISTED).map((text) => element("p", {}, text)),
    texts.length > MOST_LISTED ? element("p", {}, `And ${texts.length - MOST_LISTED} more.`) : "",
    grave ? element("p", {}, advice) : "",
    element("p", { className: "buttons" }, downloadButton(game), carryOn),
  );
  show(details);
  if (grave) pointTo(id, known);
}

// An alarm's heading stays at the top of the screen, and is repeated by the reply box. `id` is of what explains it.
export function pointTo(id, known) {
  function heading(className) {
    const line = element("p", { className }, `${nameOf(known)} failed a check. `, element("a", { href: `#${id}` }, "See why"));
    line.dataset.alarmOf = known.game;
    return line;
  }
  show(heading("alarm-bar"));
  document.querySelector(`form.composer[data-api*="/${known.game}-"]`)?.before(heading("problem alarm-reminder"));
}
