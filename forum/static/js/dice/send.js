// Sends a post or an edit. Any rolls in it are declared first, and opened once their receipt is saved.

import { Refusal, call } from "../api.js";
import { notice, showAlarms } from "./banners.js";
import { Rewritten, alarming, sizeKnown, vouch } from "./history.js";
import { clean, digest, intentOf, requireAsSent } from "./intent.js";
import { Unsound, insist } from "./receipt.js";
import { advance, pledge } from "./rolling.js";
import { canDeclare, dropRoll, inTurn, loadRoll } from "./store.js";

const ADDRESS = /^\/api\/(threads|posts)\/(\w+)-(\d+)/;

// Resolves to the API's post, whose rolls are pending if they couldn't be opened yet, and throws as `call`
// does. `key` is the form's idempotency key: sending the same again, from any tab, goes on with the same roll.
export async function send(method, path, body, key = "") {
  const [, kind, game, target] = ADDRESS.exec(path);
  const sent = { ...body, text: clean(body.text) };
  const post = (more) => call(method, path, { ...sent, ...more }, key ? { "Idempotency-Key": key } : {});
  if (!(await canDeclare())) return post();
  const id = key ? await digest(JSON.stringify([path, key, sent])) : crypto.randomUUID();
  const intent = await intentOf(Number(target), kind === "posts", sent);
  try {
    return await inTurn(game, async () => {
      const roll = (await loadRoll(id)) ?? (await pledge(id, game, { intent }).catch(() => null));
      if (roll) return alarming(game, () => declare(roll, post));
      notice("This browser's storage is full, so any roll in that post is a server roll.");
      return post();
    });
  } catch (error) {
    throw error instanceof Unsound ? new Refusal(502, { message: error.message }) : error;
  } finally {
    await showAlarms(game);
  }
}

async function declare(roll, post) {
  if (roll.fault) throw new Unsound(roll.fault);
  // The nonce may be out by now, and a host that was offered its commitment again could choose the dice.
  if (roll.leaf) return resume(roll);
  const { receipt, ...posted } = await post({ commitment: roll.commitment, since: await sizeKnown(roll.game) });
  const opened = await vouch(roll.game, receipt).catch(unlessRewritten);
  // The post is made, and its rolls stay pending until the player has read the alarm.
  if (!opened) return posted;
  insist(opened.events.length, "The site's receipt is empty, so this browser has kept its nonce back.");
  if (!opened.events[0].one("declaration")) {
    insist(opened.events[0].type === "post", "The site's receipt leaves out the roll's declaration.");
    await requireAsSent(roll, opened.events[0]);
    await dropRoll(roll);
    return posted;
  }
  try {
    return (await advance(roll, opened))?.post ?? posted;
  } catch (error) {
    // From here on the post stands, and watch.js goes on with its rolls.
    if (error instanceof Unsound) unlessRewritten(error);
    return posted;
  }
}

async function resume(roll) {
  const { finishRolls } = await import("./finishing.js");
  await finishRolls(roll.game);
  return call("GET", `/api/posts/${roll.game}-${roll.post}`);
}

function unlessRewritten(error) {
  if (!(error instanceof Rewritten)) throw error;
}
