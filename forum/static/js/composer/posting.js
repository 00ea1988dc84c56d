// What a press of Post or Save does.

import { send } from "../dice/send.js";
import { element } from "../element.js";
import { notice, problem, say } from "./notes.js";

// How long a post waits to learn what someone else has posted first.
const LAST_LOOK = 5_000;
const MOST_RESULTS = 4;

// `keeper` is the draft's or the rewrite's. `uploaded` resolves to whether the text is ready to go.
export function fitPosting(form, { content, refresh, keeper, uploaded }) {
  const { text: box, witnessed, key, known } = form.elements;
  const editing = "editing" in form.dataset;
  const button = form.querySelector(".primary");
  let [pressed, made] = [false, null];

  // With `unless.known`, the site holds the post back if its writer has missed another.
  async function post(unless) {
    const body = { ...content(), witnessed: witnessed.checked };
    const [method, path] = editing ? ["PATCH", form.dataset.api] : ["POST", `${form.dataset.api}/posts`];
    const beside = { ...keeper.posting(), ...unless };
    try {
      made = await send(method, path, body, key.value, beside);
    } catch (error) {
      if (await keeper.refused(error)) return;
      if (error.status === 412 && unless) return catchUp(body.text);
      const note = Object.assign(problem(box, body.text, error.status === 409 ? new Error() : error), { role: "alert" });
      if (error.status === 422 && body.text.trim()) note.append(element("small", {}, "Nothing was posted, and no die was drawn."));
      say(form, "hint");
      say(form, "refusal", note);
      return note.scrollIntoView({ block: "nearest" });
    }
    keeper.posted(body.text, made);
    goToPost();
  }

  async function catchUp(text) {
    if (await refresh(false, LAST_LOOK)) form.querySelector("#missed").append(". Your post isn't sent yet: press Post when you're ready.");
    // If another device's changes have just come into the box, its writer sees them first.
    else if (box.value === text) await post();
  }

  // The dice show at once, while the page that checks and ticks them is on its way.
  function results() {
    const drawn = Object.assign(element("template"), { innerHTML: made.html }).content;
    return [...drawn.querySelectorAll(".act-roll:not(.folded) .act-result")].slice(0, MOST_RESULTS);
  }

  function goToPost() {
    say(form, "refusal");
    const note = editing ? notice("Saved.") : notice("Posted.", ...results());
    say(form, "draft");
    // The draft's own line is cleared as soon as the draft catches up.
    say(form, "missed", note);
    note.scrollIntoView({ block: "nearest" });
    // The query is for the offline page, if that comes instead.
    location.assign(`/posts/${made.id}?sent`);
  }

  async function press() {
    // The next page may be slow to come.
    if (made) return goToPost();
    // It went through after all, and the box has just been cleared.
    const through = !box.value && form.querySelector("[data-part=draft] [data-post]");
    if (through) return through.click();
    if (!(await uploaded())) return;
    button.disabled = box.readOnly = true;
    await post(known && box.value.trim() && { known: Number(known.value) });
    button.disabled = box.readOnly = false;
    // Disabling the button took the keyboard's place from it.
    if (document.activeElement === document.body) (form.querySelector("[data-part=refusal] button") ?? button).focus({ preventScroll: true });
  }

  form.addEventListener("submit", async (event) => {
    if (event.submitter?.name) return;
    event.preventDefault();
    if (pressed) return;
    pressed = true;
    await press().finally(() => (pressed = false));
  });

  function startAfresh() {
    if (made) say(form, "missed");
    made = null;
  }

  box.addEventListener("input", startAfresh);
  box.addEventListener("restored", () => box.value && startAfresh());
}
