// What this browser keeps: each game's checkpoint and alarms, each roll's nonce and receipts, and its keys.

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// The storage is full, switched off or not answering.
export class Unstored extends Error {}

const PATIENCE = 8_000;
let opening;

function open() {
  const request = indexedDB.open("rollbook", 2);
  request.onupgradeneeded = ({ oldVersion }) => {
    request.result.createObjectStore("signers", { keyPath: "id" });
    if (oldVersion) return;
    request.result.createObjectStore("games", { keyPath: "game" });
    const rolls = request.result.createObjectStore("rolls", { keyPath: "id" });
    // `open` and `urgent` hold the game's id while they apply, so that most pages read no roll at all.
    for (const index of ["game", "open", "urgent", "commitment"]) rolls.createIndex(index, index);
  };
  // Or clearing the storage would wait for this tab.
  return settled(request).then((database) => Object.assign(database, { onversionchange: () => database.close() }));
}

// A browser closes the connection of a tab in the background, or when its storage is cleared. So `work`, which
// must be safe to repeat, has a second try on a new one.
function using(work) {
  const attempt = async () => work(await (opening ??= open()));
  const again = () => {
    opening = null;
    return attempt();
  };
  return new Promise((resolve, reject) => {
    const fail = (cause) => {
      opening = null;
      reject(new Unstored("This browser's storage can't be used.", { cause }));
    };
    const timer = setTimeout(fail, PATIENCE);
    attempt().catch(again).then(resolve, fail).finally(() => clearTimeout(timer));
  });
}

const reading = (name, ask) => using((database) => settled(ask(database.transaction(name).objectStore(name))));

// Resolves once the change is on disk.
const writing = (name, change) =>
  using((database) => {
    const transaction = database.transaction(name, "readwrite", { durability: "strict" });
    change(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  });

export const loadGame = async (game) => (await reading("games", (games) => games.get(game))) ?? { game, alarms: [], past: [] };
export const saveGame = (known) => writing("games", (games) => games.put(known));
export const loadGames = () => reading("games", (games) => games.getAll());
// Kept apart from its game's record, which only the tab that has the turn may write.
export const loadChecked = async (game) => (await loadGame(`${game}/checked`)).checked ?? new Map();
export const saveChecked = (game, checked) => saveGame({ game: `${game}/checked`, checked });
export const loadRoll = (id) => reading("rolls", (rolls) => rolls.get(id));
export const loadRolls = (index, value) => reading("rolls", (rolls) => rolls.index(index).getAll(value));
export const saveRoll = (roll) => writing("rolls", (rolls) => rolls.put(roll));
export const dropRoll = (roll) => writing("rolls", (rolls) => rolls.delete(roll.id));
export const loadSigner = (id) => reading("signers", (signers) => signers.get(id));
export const saveSigner = (signer) => writing("signers", (signers) => signers.put(signer));

// Asks the browser not to clear this storage by itself. It may ask the player, so nothing waits for the answer.
let asking;
export function askToKeep() {
  asking ??= navigator.storage?.persist?.().catch(() => {});
}

// One tab at a time talks to the site about a game, so a checkpoint is never older than the one remembered.
export const inTurn = (game, work, signal) => navigator.locks.request(`rollbook/${game}`, { signal }, work);

const works = (attempt) => Promise.resolve().then(attempt).then(() => true, () => false);

// Ed25519's base point, which is a valid public key.
const ANY_KEY = new Uint8Array(32).fill(0x66).fill(0x58, 0, 1);

// Browsers keep their cryptography from pages on plain http, and older ones have no Ed25519.
export const canCheck = () => works(() => crypto.subtle.importKey("raw", ANY_KEY, "Ed25519", false, ["verify"]));
export const canDeclare = async () => Boolean(navigator.locks) && (await canCheck()) && works(() => loadGame(""));
