// What every page does as part of the app: it says when it is offline, and keeps the device to one account.

import { element } from "../element.js";
import { account, canPush, mustInstall, note, recall, today } from "./device.js";

const offline = element("p", { className: "offline", role: "status" });

function showConnection() {
  if (navigator.onLine) return offline.remove();
  document.querySelector("main").prepend(offline);
  offline.textContent = `You are offline.${document.querySelector("form.composer") ? " Your draft is kept." : ""}`;
}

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
