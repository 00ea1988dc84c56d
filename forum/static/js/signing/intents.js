// What this browser's member has asked for. It signs nothing else. A form leaves its page at once, so these go
// in the storage that can be written without waiting, until they are signed.

const here = document.querySelector("nav.game-nav")?.dataset ?? {};
const account = document.querySelector("nav[data-account]")?.dataset.account;

export const signerId = (game) => `${game}/${account}`;
const prefix = (game) => `rollbook/intent/${signerId(game)}/`;

function stored(work) {
  try {
    return work();
  } catch {
    // What it is for will be unsigned, and its member is told so.
  }
}

export const saveIntent = (intent) => stored(() => localStorage.setItem(intent.name, JSON.stringify(intent)));
export const dropIntent = (intent) => stored(() => localStorage.removeItem(intent.name));

// Oldest first.
export function loadIntents(game) {
  const names = stored(() => Object.keys(localStorage).filter((name) => name.startsWith(prefix(game)))) ?? [];
  return names.flatMap((name) => stored(() => JSON.parse(localStorage[name])) ?? []).sort((a, b) => a.made - b.made);
}

// `size` is one that the log had reached by then. Asking again under the same `id` is the same intent.
export function intend(game, id, size, asked) {
  const name = prefix(game) + id;
  const intent = loadIntents(game).find((each) => each.name === name) ?? { name, size, leaves: [], ...asked };
  saveIntent({ ...intent, made: Date.now() });
  return intent;
}

// A file logs the sheet, its pack and any mob, each as a deed.
function imported(_, form) {
  const mob = form.get("copies") ? [`[mob "${form.get("name").trim().replace(/\s+/g, " ")}" ${Number(form.get("copies"))}]`] : [];
  return { sources: ["character form", "npc form", ...mob], several: true };
}

// A worker makes the new characters, at any time until its `job` is over.
const importedThread = (job, form) => (form.get("step") === "import" ? { sources: ["npc form"], several: true, job } : {});

// For each form that logs a deed: its address, and what it asks for. `sources` are what may stand for its tag.
const FORMS = [
  [/^\/games\/(\w+)\/actions$/, (_, form) => (form.has("answered") ? { verb: /^\[\S+ /.exec(form.get("tag"))?.[0] } : { sources: [form.get("tag").trim()] })],
  [/^\/games\/(\w+)\/forms\/([\w-]+)$/, (name) => ({ sources: [`${name} form`] })],
  [/^\/games\/(\w+)\/preset$/, () => ({ sources: ["preset form"] })],
  [/^\/games\/(\w+)\/(deck|table)s(?:\/\d+)?$/, (kind) => ({ sources: [`${kind} form`] })],
  [/^\/characters\/(\w+)-\d+\/edit$/, () => ({ sources: ["character form", "npc form"] })],
  [/^\/games\/(\w+)\/characters\/import$/, imported],
  [/^\/characters\/(\w+)-\d+\/import$/, imported],
  [/^\/games\/(\w+)\/imports\/(\d+)$/, importedThread],
  [/^\/threads\/(\w+)-\d+\/calls\/new$/, () => ({ sources: ["a call"] })],
  [/^\/threads\/(\w+)-\d+\/map\/align$/, () => ({ sources: ["a map"] })],
  [/^\/games\/(\w+)\/calls\/(\d+)\/withdraw$/, (call) => ({ sources: ["release-call/1"], call: Number(call) })],
  [/^\/games\/(\w+)\/calls\/(\d+)\/nudge$/, (call) => ({ sources: ["nudge-call/1"], call: Number(call) })],
  [/^\/games\/(\w+)\/members\/\d+$/, () => ({ sources: ["hand-over/1", "retire/1"], several: true })],
  [/^\/games\/(\w+)\/rolls\/(\d+)\/void$/, (roll) => ({ step: "void", roll })],
  [/^\/games\/(\w+)\/rolls\/(\d+)\/waive$/, (roll) => ({ step: "witness-waived", roll })],
  [/^\/games\/(\w+)\/rolls\/(\d+)\/pass-on$/, (roll) => ({ step: "witness-sought", roll })],
  [/^\/posts\/(\w+)-(\d+)\/delete$/, (post) => ({ deleted: Number(post) })],
];

export function noteForms() {
  addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
    const fields = new FormData(form, submitter);
    if (defaultPrevented || form.getAttribute("method") !== "post" || fields.has("check")) return;
    const { pathname } = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
    for (const [address, asks] of FORMS) {
      const [, game, subject] = address.exec(pathname) ?? [];
      if (game) intend(game, fields.get("key") ?? crypto.randomUUID(), game === here.game ? Number(here.size) : 0, asks(subject, fields));
    }
  });
}
