// Signs what this browser's member has done, and finds what else stands in their name. Call these in the game's turn.

import { call, Refusal } from "../api.js";
import { fromBase64, parse, u32 } from "../dice/bytes.js";
import { fetchReceipt } from "../dice/history.js";
import { openReceipt } from "../dice/receipt.js";
import { fulfils } from "./deeds.js";
import { dropIntent, loadIntents, saveIntent } from "./intents.js";
import { enrol, fetchKeyring, sign } from "./keys.js";

// How long a request that got no answer might still be on its way.
const IN_FLIGHT = 10 * 60_000;

export async function statementOn(signer, { position, leaf }, genuine) {
  return { event: position, genuine, ...(await sign(signer, "deed", fromBase64(leaf), u32(genuine))) };
}

// A statement for each of `events` that was asked for. An intent stays with the first event that it fits.
export async function countersign(signer, events) {
  const intents = loadIntents(signer.game);
  const free = intents.filter(({ leaves }) => !leaves.length);
  const statements = [];
  for (const event of events) {
    let intent = intents.find(({ leaves }) => leaves.includes(event.leaf));
    for (const each of intent ? [] : free.filter(({ leaves, several }) => several || !leaves.length)) {
      if (!(await fulfils(signer.game, event, each))) continue;
      saveIntent((intent = Object.assign(each, { leaves: [...each.leaves, event.leaf] })));
      break;
    }
    if (intent) statements.push(await statementOn(signer, event, true));
  }
  return statements;
}

export async function submit(game, signatures) {
  if (signatures.length) await call("POST", `/api/games/${game}/signatures`, { signatures });
}

// The newest events in the member's name that aren't signed, oldest first.
export async function fetchUnsigned(game) {
  const { events, receipt } = await fetchReceipt(game, "unsigned");
  return events.map((event, at) => ({ ...event, time: parse(fromBase64(receipt.events[at].header)).time }));
}

// Gives the signer, whether it signed anything, and the keys and deeds that its member should be asked about.
export async function catchUp(game) {
  const intents = loadIntents(game);
  // Asked first, so that all that a finished job logged is in the keyring.
  const working = await Promise.all(intents.map(({ job }) => job && isImporting(game, job)));
  const keyring = await fetchKeyring(game);
  const signer = await enrol(game, keyring);
  if (signer?.member !== keyring.member) return;
  const statements = intents.length && keyring.unsigned.length ? await countersign(signer, await fetchUnsigned(game)) : [];
  await submit(game, statements);
  intents.filter(({ leaves, made }, at) => !working[at] && (leaves.length || Date.now() - made > IN_FLIGHT)).forEach(dropIntent);
  const keys = keyring.keys.filter(({ key, member, disowned }) => member === signer.member && !disowned && !signer.settled.includes(key));
  const deeds = keyring.unsigned.filter((position) => position > signer.told && !statements.some(({ event }) => event === position));
  // Before an import the seat may have been someone else's, whom an honest "Not me" would accuse.
  const imported = keys.length || deeds.length ? await lastImport(game) : -1;
  const earlier = keys.filter(({ position }) => position < imported).map(({ key }) => key);
  return {
    signer: { ...signer, settled: [...signer.settled, ...earlier], told: Math.max(signer.told, imported) },
    signed: statements.length > 0,
    keys: keys.filter(({ key }) => !earlier.includes(key)),
    deeds: deeds.filter((position) => position > imported),
  };
}

async function isImporting(game, job) {
  try {
    return (await call("GET", `/api/games/${game}/imports/${job}`)).status === "importing";
  } catch (error) {
    // A job is forgotten a day after it ends.
    if (error instanceof Refusal && error.status < 500) return false;
    throw error;
  }
}

async function lastImport(game) {
  const { events } = await openReceipt(await call("GET", `/api/games/${game}/origins`));
  return events.findLast((event) => event.one("origin-started")?.reason === "import")?.position ?? -1;
}
