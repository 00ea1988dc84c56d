// The reply box: its live preview, and its other parts put together.

import { call } from "../api.js";
import { keepDraft } from "./draft.js";
import { problem, say } from "./notes.js";
import { fitPosting } from "./posting.js";
import { keepRewrite } from "./rewrite.js";
import { fitToolbar } from "./toolbar.js";
import { fitUploads } from "./upload.js";
import { fitVoice, voiceFields } from "./voice.js";

const PAUSE = 600;

// `refresh` brings the page up to date, and resolves to true if that found posts which the writer has missed.
export function openComposer(form, refresh) {
  const { text: box, voice } = form.elements;
  const { api, added } = form.dataset;
  const preview = form.querySelector(".preview");
  let timer;

  function content() {
    return { text: box.value, ...(voice && voiceFields(voice)) };
  }

  async function look() {
    const asked = content();
    const answer = asked.text.trim() ? await call("POST", `${api}/preview`, asked).catch((error) => error) : {};
    if (JSON.stringify(asked) !== JSON.stringify(content())) return;
    const refused = answer.status === 422 && !form.querySelector("[data-part=refusal] > *");
    say(form, "hint", ...(refused ? [problem(box, asked.text, answer)] : []));
    preview.hidden = !answer.html;
    preview.querySelector(".prose").innerHTML = answer.html ?? "";
  }

  function changed() {
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE);
  }

  form.addEventListener("click", ({ target }) => {
    if (target.dataset.post && document.getElementById(target.dataset.post)) target.href = `#${target.dataset.post}`;
  });
  box.addEventListener("input", () => {
    say(form, "refusal");
    changed();
  });
  box.addEventListener("restored", changed);
  voice?.addEventListener("change", () => {
    changed();
    refresh(true);
  });
  voice?.addEventListener("input", changed);
  document.addEventListener("rollbook:updated", changed);

  fitVoice(form);
  fitToolbar(form);
  box.setSelectionRange(box.value.length, box.value.length);
  const keeper = "editing" in form.dataset ? keepRewrite(form) : keepDraft(form);
  fitPosting(form, { content, refresh, keeper, uploaded: fitUploads(form) });
  if (added) {
    history.replaceState(null, "", `${location.pathname}?page=last#reply`);
    // Until the page has loaded, going to its fragment would take the focus back.
    if (matchMedia("(pointer: fine)").matches) addEventListener("pageshow", () => box.focus({ preventScroll: true }), { once: true });
  }
}
