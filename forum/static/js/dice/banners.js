// Tells the player, at the top of the page, what this browser found.

import { element } from "../element.js";
import { inTurn, loadGame } from "./store.js";

function show(banner, role) {
  banner.setAttribute("role", role);
  const nav = document.querySelector("nav.game-nav");
  nav ? nav.after(banner) : document.querySelector("main").prepend(banner);
}

export function notice(...content) {
  const banner = element("p", { className: "notice" }, ...content);
  const shown = [...document.querySelectorAll(".notice")].some((each) => each.textContent === banner.textContent);
  if (!shown) show(banner, "status");
}

export async function showAlarms(game) {
  const unread = (await loadGame(game)).alarms.filter((alarm) => !alarm.read);
  document.getElementById(`alarms-${game}`)?.remove();
  if (!unread.length) return;
  const grave = unread.some((alarm) => alarm.level === "alarm");
  const clash = unread.some((alarm) => alarm.rival);
  const carryOn = element("button", { type: "button" }, clash ? "Go on with the site's history" : "I have read this");
  carryOn.onclick = async () => {
    const { acknowledge } = await import("./history.js");
    await inTurn(game, () => acknowledge(game));
    location.reload();
  };
  const advice = `Download your receipts and show them to your group.${clash ? " Until you go on, this browser opens none of your rolls." : ""}`;
  const banner = element(
    "div",
    { id: `alarms-${game}`, className: `alarm ${grave ? "problem" : "notice"}` },
    element("p", {}, element("b", {}, grave ? "This game's log failed a check" : "Something to know about this game's log")),
    ...unread.map((alarm) => element("p", {}, alarm.text)),
    grave ? element("p", {}, advice) : "",
    element("p", { className: "buttons" }, element("a", { className: "button", href: `/games/${game}/receipts` }, "Your receipts"), carryOn),
  );
  show(banner, "alert");
}
