// The reply box: its live preview, and sending it.

import { call } from "../api.js";
import { element } from "../element.js";
import { keepDraft } from "./draft.js";
import { notice, problem, say } from "./notes.js";
import { fitToolbar } from "./toolbar.js";
import { fitUploads } from "./upload.js";

const PAUSE = 600;
const SENT_BEFORE = "An earlier version of this text was posted. Send it again to post this one as well.";
// Someone who only reads never needs it.
const dice = () => import("../dice/send.js");

// `refresh` brings the page up to date, and resolves to true if that found posts which the writer has missed.
export function openComposer(form, refresh) {
  const { text: box, voice, witnessed, key } = form.elements;
  const { api, editing } = form.dataset;
  const preview = form.querySelector(".preview");
  const button = form.querySelector(".primary");
  let timer;

  function content() {
    const as = voice ? { character: Number(voice.value) || 0, narrator: voice.value === "narrator" } : {};
    return { text: box.value, ...as };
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

  async function post() {
    const body = { ...content(), witnessed: witnessed.checked };
    const path = editing ? api : `${api}/posts`;
    try {
      const { send } = await dice();
      if (!(await draft.posting())) return;
      const { id } = await send(editing ? "PATCH" : "POST", path, body, key.value);
      draft.posted();
      location.assign(`/posts/${id}`);
    } catch (error) {
      draft.refused(error);
      if (error.status === 409) return say(form, "refusal", notice(SENT_BEFORE));
      const note = Object.assign(problem(box, body.text, error), { role: "alert" });
      if (error.status === 422) note.append(element("small", {}, "Nothing was posted, and no die was drawn."));
      say(form, "hint");
      say(form, "refusal", note);
      note.scrollIntoView({ block: "nearest" });
    }
  }

  form.addEventListener("submit", async (event) => {
    if (event.submitter?.name) return;
    event.preventDefault();
    button.disabled = box.readOnly = true;
    if (await refresh()) form.querySelector("#missed").append(". Your post isn't sent yet: press Post when you're ready.");
    else await post();
    button.disabled = box.readOnly = false;
    // Disabling the button took the keyboard's place from it.
    if (document.activeElement === document.body) (form.querySelector("[data-part=refusal] button") ?? button).focus({ preventScroll: true });
  });

  form.addEventListener("click", ({ target }) => {
    if (target.dataset.post && document.getElementById(target.dataset.post)) target.href = `#${target.dataset.post}`;
  });
  box.addEventListener("input", () => {
    say(form, "refusal");
    changed();
  });
  box.addEventListener("focus", () => dice().catch(() => {}), { once: true });
  box.addEventListener("restored", changed);
  voice?.addEventListener("change", () => {
    changed();
    refresh(true);
  });
  document.addEventListener("rollbook:updated", changed);

  fitToolbar(form);
  fitUploads(form);
  box.setSelectionRange(box.value.length, box.value.length);
  const draft = keepDraft(form);
}
