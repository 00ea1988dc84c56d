// Keeps what is typed. The site holds the draft; this browser holds only what the site hasn't confirmed yet,
// under the account's id, so a copy here can't outlive a post made elsewhere or show to someone else.

import { call } from "../api.js";
import { isSignedOut, notice, say, signInAgain } from "./notes.js";
import { shelf } from "./shelf.js";
import { append } from "./typing.js";

const EVERY = 3_000;
const LONGEST_KEEPALIVE = 15_000;
const newKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

export function keepDraft(form) {
  const { text: box, voice, key } = form.elements;
  const { api, account, editing, added } = form.dataset;
  const local = shelf(`draft ${account} ${api} ${editing ?? ""}`);
  let version = form.elements.saved.value;
  let [unsaved, posting, failing, unreached] = [false, false, false, false];
  // The last text that left this tab with no answer yet: as a post, and as a save while the tab was closing.
  let [sent, parting] = [null, null];
  let timer;
  let queue = Promise.resolve();

  const current = () => ({ text: box.value, voice: voice?.value, key: key.value, replaces: version });
  const hold = () => local.put({ ...current(), sent: sent === box.value, parting: parting === box.value });
  const inTurn = (step) => (queue = queue.then(step).catch(failed));

  function show(draft) {
    if (box.value !== draft.text) box.value = draft.text;
    key.value = draft.key || newKey();
    if (voice && voice.value !== draft.voice && [...voice.options].some(({ value }) => value === draft.voice)) {
      voice.value = draft.voice;
      voice.dispatchEvent(new Event("change"));
    }
    box.dispatchEvent(new Event("restored"));
  }

  function settle(draft) {
    local.drop(box.value);
    [unsaved, version, sent, parting] = [false, draft.version, null, null];
    say(form, "saved", version ? "Draft saved" : "");
  }

  function adopt(draft) {
    settle(draft);
    show(draft);
  }

  function changed() {
    unsaved = true;
    say(form, "saved", hold() && editing ? "Kept on this device" : "");
    if (!editing) timer ??= setTimeout(() => inTurn(save), failing ? 5 * EVERY : EVERY);
  }

  async function save() {
    timer = clearTimeout(timer);
    if (!unsaved || posting || editing) return;
    const asked = current();
    const mayHaveArrived = parting === asked.text;
    const keepalive = document.hidden && asked.text.length < LONGEST_KEEPALIVE;
    if (keepalive && !failing && navigator.onLine) parting = asked.text;
    hold();
    const { outcome, draft } = await call("PUT", `${api}/draft`, asked, {}, keepalive);
    if (failing) say(form, "draft");
    [failing, parting, version] = [false, null, draft.version];
    const untouched = box.value === asked.text;
    if (outcome === "saved") return untouched ? settle(draft) : changed();
    if (untouched && mayHaveArrived) return adopt(draft);
    if (outcome === "posted" && box.value === sent) {
      say(form, unreached ? "refusal" : "draft", notice("Your post did go through."));
      return adopt(draft);
    }
    if (outcome === "posted") {
      key.value = newKey();
      say(form, "draft", notice("An earlier version of this draft has been posted. What you wrote since is still here."));
    }
    merge(draft);
    changed();
  }

  function merge(other) {
    if (box.value.includes(other.text)) return;
    if (other.text.includes(box.value)) return show(other);
    show({ ...current(), text: `${other.text}\n\n---\n\n${box.value}` });
    say(form, "draft", notice("You changed this draft somewhere else too, so both versions are in the box."));
  }

  function failed(error) {
    if (!unsaved) return;
    [failing, parting] = [true, null];
    changed();
    say(form, "saved", local.get() ? "Kept on this device only" : "Not saved");
    if (isSignedOut(error)) say(form, "draft", notice(...signInAgain()));
  }

  async function catchUp() {
    if (unsaved) return save();
    const draft = await call("GET", `${api}/draft`);
    if (!unsaved && !posting && draft.account === account && draft.version !== version) adopt(draft);
  }

  box.addEventListener("input", changed);
  voice?.addEventListener("input", () => box.value && changed());
  if (!editing) {
    document.addEventListener("visibilitychange", () => inTurn(document.hidden ? save : catchUp));
    for (const name of ["focus", "online"]) addEventListener(name, () => inTurn(catchUp));
  }

  const kept = local.get();
  if (kept) {
    show(kept);
    [unsaved, version, sent, parting] = [true, kept.replaces, kept.sent && kept.text, kept.parting && kept.text];
    inTurn(save).then(() => added && append(box, added));
  } else {
    if (added || "unsaved" in form.dataset || box.value !== box.defaultValue) changed();
    box.dispatchEvent(new Event("restored"));
  }
  if (added) {
    history.replaceState(null, "", `${location.pathname}?page=last#reply`);
    // Until the page has loaded, going to its fragment would take the focus back.
    if (matchMedia("(pointer: fine)").matches) addEventListener("pageshow", () => box.focus({ preventScroll: true }), { once: true });
  }

  return {
    // Resolves to false if the text changed while a save was answered, so that the writer sees it first.
    async posting() {
      const text = box.value;
      posting = true;
      await queue;
      [posting, sent] = box.value === text ? [true, text] : [false, null];
      if (unsaved) hold();
      return posting;
    },
    posted() {
      posting = false;
      adopt({ text: "", version: "" });
    },
    refused(error) {
      [posting, unreached] = [false, !error.status];
      if (error.status < 500) sent = null;
      if (error.status === 409) key.value = newKey();
      changed();
    },
  };
}
