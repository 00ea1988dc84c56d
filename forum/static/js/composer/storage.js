// What a box holds in the browser's storage, which may be full or switched off. It is under the account's id, so
// it never shows to someone else, and each page has its own place, so tabs never overwrite each other.

export const newName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

function attempt(work) {
  try {
    return work() ?? true;
  } catch {
    return false;
  }
}

export function draftStorage({ dataset: { account, api } }) {
  const prefix = `draft ${account} ${api} `;
  const own = prefix + newName();
  const read = (name) => attempt(() => JSON.parse(localStorage[name]));
  const drop = (name) => attempt(() => localStorage.removeItem(name));
  const earlier = (attempt(() => Object.keys(localStorage)) || []).filter((name) => name.startsWith(prefix));

  const write = (name, value) => attempt(() => localStorage.setItem(name, JSON.stringify({ ...value, title: document.title.replace(/ · Rollbook$/, ""), time: Date.now() })));
  const copy = `rollbook/copy/${prefix}`;

  return {
    // Gives whether it was stored.
    put: (value) => write(own, value),
    // What the site has confirmed, for the offline page to show.
    copy: (value) => (value.text ? write(copy, value) : drop(copy)),
    drop: () => drop(own),
    // What other pages had left when this one opened and is still there, the latest first.
    left: () =>
      earlier
        .map((name) => ({ ...read(name), drop: () => drop(earlier.splice(earlier.indexOf(name), 1)[0]) }))
        .filter(({ text }) => typeof text === "string")
        .sort((a, b) => b.time - a.time),
  };
}
