// Keeps a builder's points and problems up to date, and its lists growing, as it is filled in.

import { addSteppers, markBounds } from "./stepper.js";

const form = document.querySelector(".builder");
let timer;
let asked = 0;

async function check() {
  const mine = ++asked;
  const body = new URLSearchParams(new FormData(form));
  body.set("check", "live");
  body.delete("key");
  // Offline or signed out, the form stays as it is, and Save says why.
  const html = await fetch(form.action, { method: "POST", body }).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".builder");
  if (fresh && mine === asked) update(fresh);
}

// What is already on the page is left in place, so that typing is never disturbed.
function update(fresh) {
  updateLive(form.querySelector("#problems"), fresh.querySelector("#problems"));
  updateLive(form.querySelector(".faults"), fresh.querySelector(".faults"));
  const sections = new Map([...form.querySelectorAll("[data-section]")].map((each) => [each.dataset.section, each]));
  let previous;
  for (const section of fresh.querySelectorAll("[data-section]")) {
    const shown = sections.get(section.dataset.section);
    sections.delete(section.dataset.section);
    if (shown) {
      updateLive(shown.querySelector(".budgets"), section.querySelector(".budgets"));
      updateRows(shown.querySelector(".answers"), section.querySelector(".answers"));
    } else {
      previous?.after(section);
    }
    previous = shown ?? section;
  }
  for (const gone of sections.values()) gone.remove();
  markBounds(form);
}

// A screen reader reads out whatever is replaced here, changed or not.
function updateLive(shown, fresh) {
  if (!shown.isEqualNode(fresh)) shown.replaceChildren(...fresh.childNodes);
}

function updateRows(shown, fresh) {
  const name = (row) => row.dataset.row;
  const rows = new Map([...shown.children].map((row) => [name(row), row]));
  let previous;
  for (const row of [...fresh.children]) {
    const kept = rows.get(name(row));
    rows.delete(name(row));
    if (!kept && previous) previous.after(row);
    else if (!kept) shown.prepend(row);
    previous = kept ?? row;
  }
  for (const gone of rows.values()) if (!gone.contains(document.activeElement)) gone.remove();
}

addSteppers(form);
form.querySelector(".saving [name=check]")?.remove();

form.addEventListener("input", () => {
  asked++;
  clearTimeout(timer);
  timer = setTimeout(check, 250);
});
