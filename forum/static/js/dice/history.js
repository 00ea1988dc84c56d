// Holds each checkpoint of a game to the one before. Call these in the game's turn.

import { call } from "../api.js";
import { Unsound, insist, openNote, openReceipt, strictly } from "./receipt.js";
import { loadGame, saveGame } from "./store.js";
import { extendsTree } from "./tree.js";

// The log is sound in itself, but isn't the log that this browser saw before. The alarm is already raised.
export class Rewritten extends Unsound {}

export const sizeKnown = async (game) => (await loadGame(game)).checkpoint?.size ?? 0;

// The size of the log when this script first saw it. No later event was written by an earlier release.
export async function newFrom(game) {
  const { checkpoint, first } = await loadGame(game);
  return first && first.origin === checkpoint.origin ? first.size : Infinity;
}

// Gets a receipt from one of the game's calls, opens it and remembers its checkpoint.
export async function fetchReceipt(game, path) {
  return vouch(game, await call("GET", `/api/games/${game}/${path}?since=${await sizeKnown(game)}`));
}

// The receipt must have been asked for with `since` from `sizeKnown`.
export async function vouch(game, receipt) {
  const opened = await openReceipt(receipt);
  await remember(game, opened);
  return opened;
}

export async function remember(game, { checkpoint, consistency }) {
  const known = await loadGame(game);
  const before = known.checkpoint;
  if (before?.note === checkpoint.note) return;
  const follows = !before || (await strictly(() => extendsTree(before, checkpoint, consistency)));
  if (before && before.origin !== checkpoint.origin) {
    const reason = await loggedReason(game, checkpoint);
    if (!reason) await conflict(known, checkpoint, "The log goes by a new name, and records no restore or import to explain it.");
    const loss = follows
      ? "Everything that this browser saw before is still in it."
      : "Some of what this browser saw before is no longer in it, which may include rolls.";
    add(known, "warning", `This game was ${reason}. ${loss} Your old receipts are kept.`);
    known.past.push(before);
  } else if (before && before.key !== checkpoint.key) {
    await conflict(known, checkpoint, "The log is signed with another key than before, and records no restore or import to explain it.");
  } else if (!follows) {
    await conflict(known, checkpoint, `This game's history was rewritten. The site signed a log of ${before.size} entries for this browser, and today's log doesn't continue it.`);
  }
  const { origin, size } = known.first?.origin === checkpoint.origin ? known.first : checkpoint;
  await saveGame({ ...known, checkpoint, first: { origin, size } });
}

// `level` is "alarm" or "warning". With `once`, it isn't raised again after it has been read.
export async function raise(game, level, text, { once = false } = {}) {
  const known = await loadGame(game);
  if (once && known.alarms.some((alarm) => alarm.text === text)) return;
  add(known, level, text);
  await saveGame(known);
}

// Runs `work`, and raises the alarm if the host failed a check in it.
export async function alarming(game, work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Unsound && !(error instanceof Rewritten)) await raise(game, "alarm", error.message);
    throw error;
  }
}

// The player has read the alarms. Where there are two histories, this browser goes on from the site's.
export async function acknowledge(game) {
  const known = await loadGame(game);
  for (const alarm of known.alarms.filter((each) => !each.read)) {
    alarm.read = true;
    if (!alarm.rival) continue;
    known.past.push(known.checkpoint);
    known.checkpoint = alarm.rival;
  }
  await saveGame(known);
}

function add(known, level, text, evidence) {
  const again = known.alarms.find((alarm) => alarm.text === text && !alarm.read);
  if (!again) known.alarms.push({ level, text, time: Date.now(), ...evidence });
}

async function conflict(known, rival, text) {
  // The remembered checkpoint may move on, if the site goes back to it. The two that clashed are the proof.
  add(known, "alarm", text, { rival, before: known.checkpoint });
  await saveGame(known);
  throw new Rewritten(text);
}

// Why the checkpoint has its origin, in words, if the log under it says.
async function loggedReason(game, checkpoint) {
  const { checkpoint: later, events } = await openReceipt(await call("GET", `/api/games/${game}/origins`));
  const started = events.at(-1)?.one("origin-started");
  if (started?.origin !== checkpoint.origin || started.key !== checkpoint.key || later.key !== checkpoint.key) return "";
  const { proof } = await call("GET", `/api/games/${game}/consistency?old=${checkpoint.size}&new=${later.size}`);
  await strictly(async () => {
    insist(await extendsTree(checkpoint, later, proof), "The site showed two logs for this game at once.");
    await openNote(started.previous_note, started.previous_key);
  });
  return started.reason === "restore" ? "restored from a backup" : "imported from an archive";
}
