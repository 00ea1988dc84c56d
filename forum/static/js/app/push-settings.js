// The panel that turns pushes on and off for this device, and tests them.

import { element } from "../element.js";
import { canPush, mustInstall } from "./device.js";
import { ask, turnOff, turnOn } from "./push.js";

const LONGEST_TEST = 20;
const [status, buttons] = ["[role=status]", ".buttons"].map((part) => document.querySelector(`#push ${part}`));
const say = (text) => (status.textContent = text);

const button = (words, work) => element("button", { type: "button", onclick: () => work().catch((error) => say(`That didn't work. ${error.message}`)) }, words);

async function show() {
  const { on, failure } = await ask("GET");
  const allowed = Notification.permission !== "denied";
  const focused = buttons.contains(document.activeElement);
  if (!allowed) say("This browser blocks notifications from this site. Allow them in its settings, and load this page again.");
  else say(on ? `Pushes are on.${failure && ` The last one didn't arrive. ${failure}`}` : "Pushes are off.");
  if (on) buttons.replaceChildren(button("Turn off", () => turnOff().then(show)), button("Send a test", test));
  else buttons.replaceChildren(allowed ? button("Turn on", () => turnOn().then(show)) : "");
  if (focused) buttons.firstElementChild?.focus();
}

async function test() {
  await ask("POST", "/test");
  say("Sending…");
  for (let second = 0; second < LONGEST_TEST; second++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const { on, waiting, failure } = await ask("GET");
    if (!on || failure) return show();
    if (!waiting) return say("The push service has taken the test. It should show in a moment.");
  }
  say("The test is still waiting to be sent.");
}

if (canPush) show().catch(() => say("The site can't be reached."));
else if (mustInstall) say("On an iPhone or an iPad, first tap Share and then Add to Home Screen. Open Rollbook from there, and come back to this page.");
else say(isSecureContext ? "This browser can't be sent pushes." : "Pushes need the site to be on https.");
