// Sends a post or an edit. Any rolls in it are declared first, and opened once their receipt is saved.

import { Refusal, call } from "../api.js";
import { intend } from "../signing/intents.js";
import { signerFor } from "../signing/keys.js";
import { countersign, submit } from "../signing/signing.js";
import { notice, showAlarms } from "./banners.js";
import { Rewritten, alarming, vouch } from "./history.js";
import { clean, digest, intentOf, requireAsSent } from "./intent.js";
import { Unsound, insist } from "./receipt.js";
import { advance, pledge } from "./rolling.js";
import { Unstored, canDeclare, dropRoll, inTurn, loadGame, loadRoll } from "./store.js";

const ADDRESS = /^\/api\/(threads|posts)\/(\w+)-(\d+)/;
// Longer than a request may take, so only a tab that has been put to sleep keeps the turn so long.
const LONGEST_WAIT = 30_000;
const BUSY = "Another tab is still busy with this game's dice. Close it, and press the button again.";

// Resolves to the API's post, whose rolls are pending if they couldn't be opened yet, and throws as `call`
// does. `key` is the form's idempotency key: sending the same again, from any tab, goes on with the same roll.
// `beside` is sent too, but is no part of what makes it the same.
export async function send(method, path, body, key = "", beside = {}) {
  const [, kind, game, target] = ADDRESS.exec(path);
  const sent = { ...body, text: clean(body.text) };
  const post = (more) => call(method, path, { ...sent, ...beside, ...more }, key ? { "Idempotency-Key": key } : {});
  if (!(await canDeclare())) return post();
  const intent = await intentOf(Number(target), kind === "posts", sent);

  async function prepare() {
    // Without a key the post still goes, unsigned.
    const signer = await signerFor(game).catch(console.warn);
    const { checkpoint, past } = await loadGame(game);
    // A restore from a backup brings back keys that were used, for posts that are gone.
    const id = key ? await digest(JSON.stringify([path, key, sent, past.length])) : crypto.randomUUID();
    const since = checkpoint?.size ?? 0;
    return { roll: (await loadRoll(id)) ?? (await pledge(id, game, { intent })), since, signer };
  }

  async function takeTurn() {
    const prepared = await prepare().catch(unless(Unstored));
    if (prepared) return alarming(game, () => declare(prepared, post));
    notice("This browser's storage is full or closed, so any roll in that post is a server roll.");
    return post();
  }

  const waiting = AbortSignal.timeout(LONGEST_WAIT);
  try {
    return await inTurn(game, takeTurn, waiting);
  } catch (error) {
    if (error === waiting.reason) throw new Refusal(503, { message: BUSY });
    throw error instanceof Unsound ? new Refusal(502, { message: error.message }) : error;
  } finally {
    await showAlarms(game).catch(unless(Unstored));
  }
}

async function declare({ roll, since, signer }, post) {
  if (roll.fault) throw new Unsound(roll.fault);
  // The nonce may be out by now, and a host that was offered its commitment again could choose the dice.
  if (roll.leaf) return resume(roll);
  intend(roll.game, roll.id, since, roll.intent);
  const { receipt, ...posted } = await post({ commitment: roll.commitment, since });
  // The post is made. Its rolls stay pending until the player has read the alarm, or the storage is back.
  return (await check(roll, receipt, signer).catch(unless(Rewritten, Unstored))) ?? posted;
}

// Gives the post, if its rolls were opened.
async function check(roll, receipt, signer) {
  const opened = await vouch(roll.game, receipt);
  insist(opened.events.length, "The site's receipt is empty, so this browser has kept its random number back.");
  const signatures = signer ? await countersign(signer, opened.events.slice(0, 1)) : [];
  // Signatures that don't get through are sent again at the next visit.
  const signAlone = () => submit(roll.game, signatures).catch(console.warn);
  if (!opened.events[0].one("declaration")) {
    insist(opened.events[0].type === "post", "The site's receipt leaves out the roll's declaration.");
    await requireAsSent(roll, opened.events[0]);
    return void (await Promise.all([dropRoll(roll), signAlone()]));
  }
  try {
    const answer = await advance(roll, opened, true, signatures);
    if (!answer) await signAlone();
    return answer?.post;
  } catch (error) {
    // From here on the post stands, and watch.js goes on with its rolls.
    if (error instanceof Unsound) throw error;
  }
}

async function resume(roll) {
  const { finishRolls } = await import("./finishing.js");
  await finishRolls(roll.game);
  return call("GET", `/api/posts/${roll.game}-${roll.post}`);
}

const unless = (...kinds) => (error) => {
  if (!kinds.some((kind) => error instanceof kind)) throw error;
};
