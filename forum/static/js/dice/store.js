// What this browser keeps: for each game its checkpoint and alarms, and for each roll its nonce and receipts.

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opening;

function database() {
  if (opening) return opening;
  const request = indexedDB.open("rollbook", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "game" });
    const rolls = request.result.createObjectStore("rolls", { keyPath: "id" });
    // `open` and `urgent` hold the game's id while they apply, so that most pages read no roll at all.
    for (const index of ["game", "open", "urgent", "commitment"]) rolls.createIndex(index, index);
  };
  return (opening = settled(request));
}

const reading = async (name) => (await database()).transaction(name).objectStore(name);

// Resolves once the change is on disk.
async function writing(name, change) {
  const transaction = (await database()).transaction(name, "readwrite", { durability: "strict" });
  change(transaction.objectStore(name));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export const loadGame = async (game) => (await settled((await reading("games")).get(game))) ?? { game, alarms: [], past: [] };
export const saveGame = (known) => writing("games", (games) => games.put(known));
export const loadRoll = async (id) => settled((await reading("rolls")).get(id));
export const loadRolls = async (index, value) => settled((await reading("rolls")).index(index).getAll(value));
export const saveRoll = (roll) => writing("rolls", (rolls) => rolls.put(roll));
export const dropRoll = (roll) => writing("rolls", (rolls) => rolls.delete(roll.id));

// One tab at a time talks to the site about a game, so a checkpoint is never older than the one remembered.
export const inTurn = (game, work) => navigator.locks.request(`rollbook/${game}`, work);

const works = (attempt) => Promise.resolve().then(attempt).then(() => true, () => false);

// Ed25519's base point, which is a valid public key.
const ANY_KEY = new Uint8Array(32).fill(0x66).fill(0x58, 0, 1);

// Browsers keep their cryptography from pages on plain http, and older ones have no Ed25519.
export const canCheck = () => works(() => crypto.subtle.importKey("raw", ANY_KEY, "Ed25519", false, ["verify"]));
export const canDeclare = async () => Boolean(navigator.locks) && (await canCheck()) && works(database);
