// Turns pushes on and off for this browser.

import { account, note, recall, today } from "./device.js";

// Not `call`, which would bring the checker to pages that have no use for it.
export async function ask(method, path = "", body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.querySelector("[name=csrf_token]").value };
  const response = await fetch(`/api/push${path}`, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.message ?? `The site answered ${response.status}.`);
  return answer;
}

// It asks for permission, so a press must lead straight to it.
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") throw new Error("This browser hasn't allowed notifications from this site.");
  await subscribe();
  note(`push/${account}`, "on");
}

export async function turnOff() {
  await ask("DELETE");
  note(`push/${account}`, "off");
  await unsubscribe();
}

// Ends what another sign-in left, and takes up again what this account had turned on here.
export async function reconcile() {
  // A few pages are drawn without asking who is signed in.
  if (!account && (await fetch("/api/push")).status !== 401) return;
  const wanted = recall(`push/${account}`) === "on" && Notification.permission === "granted";
  await (wanted ? subscribe() : unsubscribe());
}

async function subscribe() {
  const [{ key, on }, { pushManager }] = await Promise.all([ask("GET"), navigator.serviceWorker.ready]);
  // One that the site doesn't hold for this sign-in is dead, or may have someone else's pushes on their way.
  if (!on) await unsubscribe();
  await ask("PUT", "", await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  note("subscribed", today);
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
  note("subscribed", "");
}
