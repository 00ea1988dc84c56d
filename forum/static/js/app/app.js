// What every page does as part of the app: it says when it is offline, and keeps the device to one account.

import { element } from "../element.js";
import { account, canPush, mustInstall, note, recall, today } from "./device.js";

const offline = element("p", { className: "offline", role: "status" });
// A script that couldn't be fetched, as after an upgrade, can't be had until the page is loaded again.
let incomplete = false;

function showConnection() {
  if (navigator.onLine && !incomplete) return offline.remove();
  document.querySelector("main").prepend(offline);
  const news = navigator.onLine ? "This page is out of date. Reload it." : "You are offline.";
  offline.textContent = `${news}${document.querySelector("form.composer") ? " Your draft is kept." : ""}`;
}

addEventListener("rollbook:unloaded", () => {
  incomplete = true;
  showConnection();
});
for (const type of ["online", "offline", "pageshow"]) addEventListener(type, showConnection);
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(console.warn));

// The site has these drafts too, so the copies go when their writer does.
if (recall("account") && recall("account") !== account) {
  for (const name of Object.keys(localStorage)) if (name.startsWith(`rollbook/copy/draft ${recall("account")} `)) localStorage.removeItem(name);
}
note("account", account);

const wish = recall(`push/${account}`);
if (canPush && recall("subscribed") !== (wish === "on" ? today : "")) import("./push.js").then(({ reconcile }) => reconcile()).catch(console.warn);

// The moment to offer pushes is just after a post, when its writer starts to wait for the others.
if (account && !wish && (mustInstall || (canPush && Notification.permission !== "denied"))) {
  const form = document.querySelector("form.composer");
  form?.addEventListener("submit", () => note("posted", account));
  if (form && recall("posted") === account) import("./offer.js");
}
