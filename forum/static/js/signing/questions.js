// Asks a member about other browsers in their name, and about deeds that nobody signed. Neither is an alarm.

import { Refusal } from "../api.js";
import { fromBase64, hex } from "../dice/bytes.js";
import { inTurn, loadSigner } from "../dice/store.js";
import { element } from "../element.js";
import { sourceOf } from "./deeds.js";
import { judge, keep } from "./keys.js";
import { fetchUnsigned, statementOn, submit } from "./signing.js";

const FOR_GOOD = "The whole table will see it flagged, for good.";
const NEXT = "Change your password, revoke your API tokens, and tell your group.";

const paragraph = (...content) => element("p", {}, ...content);
const buttons = (...content) => element("p", { className: "buttons" }, ...content);
const when = (time) => new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const codeOf = (key) => hex(fromBase64(key).slice(0, 10)).match(/..../g).join(" ");

// `work` runs in the game's turn, with the signer as it is stored by then.
export function answer({ id, game }, label, work, warning) {
  const button = element("button", { type: "button" }, label);
  button.onclick = async () => {
    if (warning && !confirm(warning)) return;
    button.disabled = true;
    button.parentElement.querySelector("[role=alert]")?.remove();
    await inTurn(game, async () => work(await loadSigner(id))).catch((error) => {
      const why = error instanceof Refusal ? error.message : "That didn't reach the log. Try again.";
      button.parentElement.append(element("small", { role: "alert" }, why));
    });
    button.disabled = false;
  };
  return button;
}

export function ask({ signer, keys, deeds }) {
  const asked = [signer.replaced && replaced(signer), keys.length && browsers(signer, keys), deeds.length && unsigned(signer, deeds)];
  document.querySelector("nav.game-nav").after(...asked.filter(Boolean));
}

function box(label, ...content) {
  return element("section", { className: "signing", ariaLabel: label }, ...content);
}

function replaced(signer) {
  const text = `Another browser in your name has disowned this one, so what it signed is flagged. It has a new key now. If that wasn't your doing: ${NEXT}`;
  const read = answer(signer, "I have read this", async (now) => (await keep({ ...now, replaced: false }), shown.remove()));
  const shown = box("This browser was disowned", paragraph(text), buttons(read));
  return shown;
}

function browsers(signer, keys) {
  const open = new Set(keys);
  const settle = (now, each) => (open.delete(each), keep({ ...now, settled: [...now.settled, each.key] }));
  const yes = answer(signer, keys.length > 1 ? "These were me" : "That was me", async (now) => {
    for (const each of open) {
      // A key that has all the confirmations it can hold needs no more.
      await judge(now, each.key, true).catch((error) => error.status === 422 || Promise.reject(error));
      now = await settle(now, each);
    }
    shown.remove();
  });
  const rows = keys.map((each) => {
    async function disown(now) {
      await judge(now, each.key, false);
      await settle(now, each);
      row.replaceChildren(`That browser is disowned, and what it signed is flagged. ${NEXT}`);
      if (!open.size) yes.remove();
      document.dispatchEvent(new Event("rollbook:changed"));
    }
    const no = answer(signer, "Not me", disown, `Disown that browser, and all that it signed? ${FOR_GOOD}`);
    const row = element("li", {}, element("span", {}, `First seen ${when(each.time)}`), buttons(keys.length > 1 ? "" : yes, no));
    return row;
  });
  const others = keys.length > 1 ? "Other browsers have" : "Another browser has";
  const text = ` ${others} joined this game in your name. It could be another device of yours, or this one before its storage was cleared.`;
  const shown = box("Was this you?", paragraph(element("b", {}, "Was this you?"), text), element("ul", {}, ...rows), keys.length > 1 ? buttons(yes) : "");
  return shown;
}

function unsigned(signer, deeds) {
  const list = element("ul");
  const review = answer(signer, "Review", async (now) => {
    const events = (await fetchUnsigned(now.game)).filter(({ position }) => position > now.told);
    list.replaceChildren(...events.map((event) => deed(signer, event)));
    review.remove();
    leave.textContent = "Done";
  });
  const leave = answer(signer, "Leave unsigned", async (now) => (await keep({ ...now, told: Math.max(now.told, ...deeds) }), shown.remove()));
  const head = deeds.length > 1 ? "Some things in your name are unsigned." : "Something in your name is unsigned.";
  const text = " That is usual if a connection dropped as you posted, or if you played without JavaScript or through the API.";
  const shown = box("Unsigned in your name", paragraph(element("b", {}, head), text), list, buttons(review, leave));
  return shown;
}

// It is described from its receipt, so what its member reads is what they would sign.
function deed(signer, event) {
  const say = (genuine, said) => async (now) => {
    await submit(now.game, [await statementOn(now, event, genuine)]);
    choices.replaceChildren(said);
    document.dispatchEvent(new Event("rollbook:changed"));
  };
  const choices = buttons(
    answer(signer, "That was me", say(true, "Signed.")),
    answer(signer, "Not me", say(false, `Disowned. ${NEXT}`), `Say that you didn't do this? ${FOR_GOOD}`),
  );
  const [what, text] = described(event);
  return element("li", {}, element("span", {}, `${what}, ${when(event.time)}`), text ? element("blockquote", {}, text) : "", choices);
}

function described(event) {
  const posted = event.one("post");
  if (posted) {
    const slot = (_, n) => (n >= 0 && posted.slots[n][0] === event.position ? sourceOf(event, posted.slots[n][1]) : n === "i" ? "" : "[…]");
    const passages = event.all("segment").map(({ number, source }) => (number ? "Whispered: " : "") + source.replace(/\ufffc(-?\d+|i)b?\ufffc/g, slot));
    return [posted.post === event.position ? "A post" : "An edit", passages.join("\n\n")];
  }
  const kinds = { "post-deleted": "Deleting a post", void: "Voiding a roll", "witness-waived": "Letting a roll go on without a witness", "witness-sought": "Passing a roll on", "witness-committed": "Witnessing a roll" };
  return [Object.entries(kinds).find(([kind]) => event.one(kind))?.[1] ?? "An action", sourceOf(event)];
}
