// Keeps a reply's text. The site holds the draft, and this browser holds what the site hasn't confirmed.
//
// Every request says which texts it has seen (forum/play/drafts/versions.py), and the site works out what the
// box should hold. So a request may be lost, late or repeated, and nothing here waits for one.

import { call } from "../api.js";
import { BOTH_VERSIONS, isSignedOut, notice, overtaken, say, signInAgain, wentThrough } from "./notes.js";
import { newName, draftStorage } from "./storage.js";
import { showVoice } from "./voice.js";
import { append } from "./typing.js";

const EVERY = 3_000;
const LONGEST_KEEPALIVE = 15_000;

export function keepDraft(form) {
  const { text: box, voice, key, saved: seen } = form.elements;
  const { api, account, added } = form.dataset;
  const local = draftStorage(form);
  let [name, changes, stamp] = [newName(), 0, ""];
  // `unanswered`: Post was pressed, and the text may have been posted.
  let [unsaved, posting, unanswered, failing] = [false, false, false, false];
  let timer, latest;

  const current = () => ({ text: box.value, voice: voice.value, key: key.value, stamp, replaces: `${stamp} ${seen.value}` });
  const hold = () => local.put(current());

  function show(draft) {
    if (box.value !== draft.text) {
      box.value = draft.text;
      say(form, "refusal");
    }
    key.value = draft.key;
    showVoice(form, draft.voice);
    box.dispatchEvent(new Event("restored"));
  }

  function changed() {
    [unsaved, stamp] = [true, `${name}.${++changes}`];
    hold();
    if (!failing) say(form, "saved");
    later();
  }

  function later() {
    timer ??= setTimeout(() => {
      timer = null;
      if (latest) later();
      else if (unsaved || unanswered) sync();
    }, failing ? 5 * EVERY : EVERY);
  }

  function settle(version) {
    [unsaved, seen.value] = [false, version];
    local.drop();
    local.copy(current());
    say(form, "saved", box.value.trim() ? "Draft saved" : "");
  }

  // Saves, or with nothing to save catches up. Only the latest request's answer counts, and only if the box is
  // as it was. Resolves to whether that was so.
  async function sync() {
    timer = clearTimeout(timer);
    if (posting) return false;
    const asked = (latest = current());
    const saving = unsaved || unanswered;
    const keepalive = document.hidden && asked.text.length < LONGEST_KEEPALIVE;
    const request = saving ? call("PUT", `${api}/draft`, asked, {}, keepalive) : call("GET", `${api}/draft`);
    const answer = await request.catch((error) => error);
    if (latest !== asked) return false;
    latest = null;
    if (answer instanceof Error) return saving && failed(answer);
    if (failing === "signed out") say(form, "draft");
    failing = false;
    if (stamp !== asked.stamp) return false;
    if (saving) answered(answer);
    else if (answer.account === account) caughtUp(answer);
    if (!unsaved && takeUp()) sync();
    return true;
  }

  function answered({ outcome, draft, merged, post, all_posted }) {
    if (outcome === "saved") {
      key.value = draft.key;
      return settle(draft.version);
    }
    const isBoth = outcome === "changed" && ![draft.text, box.value].includes(merged);
    show({ ...draft, text: merged, voice: merged === draft.text ? draft.voice : voice.value });
    settle(draft.version);
    if (merged !== draft.text) changed();
    if (isBoth) say(form, "draft", notice(BOTH_VERSIONS));
    if (outcome !== "posted") return;
    unanswered = false;
    for (const part of ["refusal", "missed"]) say(form, part);
    say(form, "draft", post && all_posted ? wentThrough(post) : merged ? overtaken(post) : "");
    document.dispatchEvent(new Event("rollbook:changed"));
  }

  function caughtUp(draft) {
    if (draft.key === key.value && draft.version === seen.value) return;
    show(draft);
    settle(draft.version);
    say(form, "draft", draft.overtaken_by ? overtaken(draft.overtaken_by) : "");
  }

  function failed(error) {
    failing = isSignedOut(error) ? "signed out" : "unreached";
    if (unsaved) say(form, "saved", hold() ? "Kept on this device only" : "Not saved");
    if (isSignedOut(error)) say(form, "draft", notice(...signInAgain()));
    later();
    return false;
  }

  // Goes on from a text that another page left unsaved. What is in the box is saved, so the site will merge them.
  function takeUp() {
    const [kept] = local.left();
    if (!kept) return false;
    show(kept);
    [name, unsaved, unanswered, stamp, seen.value] = [newName(), true, false, kept.stamp ?? "", kept.replaces];
    kept.drop();
    hold();
    return true;
  }

  box.addEventListener("input", changed);
  voice.addEventListener("input", () => box.value && changed());
  document.addEventListener("visibilitychange", () => (unsaved || !document.hidden) && sync());
  document.addEventListener("rollbook:updated", () => latest || sync());
  for (const type of ["focus", "online"]) addEventListener(type, sync);

  if ("unsaved" in form.dataset || box.value !== box.defaultValue) changed();
  else if (takeUp()) added ? append(box, added) : sync();
  else if (added) changed();
  else local.copy(current());
  box.dispatchEvent(new Event("restored"));

  return {
    // Gives what to send beside the text.
    posting() {
      // Whatever has become of this text elsewhere, its writer wants it now.
      changed();
      [posting, latest] = [true, null];
      return { replaces: current().replaces };
    },
    posted(text) {
      [posting, unanswered] = [false, false];
      if (box.value !== text) return void sync();
      show({ text: "", key: key.value });
      settle(seen.value);
      // For the next key, in case this page is come back to.
      sync();
    },
    // Resolves to true if it has explained the error.
    async refused({ status }) {
      posting = false;
      unanswered ||= !status || status >= 500;
      later();
      if (status === 409) return sync();
      if (unanswered) sync();
      return false;
    },
  };
}
