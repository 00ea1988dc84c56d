// A page's editor: keeps the draft as it is typed, and uploads pictures into it.

import { call } from "./api.js";
import { BOTH_VERSIONS, notice, say } from "./composer/notes.js";
import { fitUploads } from "./composer/upload.js";

const PAUSE = 3000;

const form = document.querySelector(".page-editor");
const { text: box, version, saved } = form.elements;
const uploaded = fitUploads(form);
let kept = box.value;
let saving = Promise.resolve();
let timer;
let leaving = false;

async function keep() {
  const text = box.value;
  if (leaving || text === kept) return;
  const body = { text, version: version.value, saved: saved.value };
  const draft = await call("PUT", `${form.dataset.api}/draft`, body).catch(() => null);
  say(form, "saved", draft ? "Draft saved" : "Draft not saved");
  // Another device's text can go in the box only if nothing was typed meanwhile. Otherwise the next save asks again.
  if (!draft || (draft.text !== text && box.value !== text)) return;
  saved.value = draft.saved;
  kept = draft.text;
  if (draft.text === text) return;
  box.value = draft.text;
  say(form, "draft", notice(BOTH_VERSIONS));
}

function keepNow() {
  clearTimeout(timer);
  timer = null;
  saving = saving.then(keep);
}

box.addEventListener("input", () => (timer ??= setTimeout(keepNow, PAUSE)));
document.addEventListener("visibilitychange", keepNow);
addEventListener("beforeunload", (event) => leaving || box.value === kept || event.preventDefault());
addEventListener("pageshow", () => (leaving = false));

// A save that arrived after the form would bring the draft back.
form.addEventListener("submit", async (event) => {
  if (leaving) return;
  event.preventDefault();
  if (event.submitter?.name !== "discard" && !(await uploaded())) return;
  await saving;
  leaving = true;
  setTimeout(() => form.requestSubmit(event.submitter));
});
