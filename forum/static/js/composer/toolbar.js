// The reply box's buttons, and each post's Quote.

import { call } from "../api.js";
import { askFor } from "./blanks.js";
import { append, insertTag, replace, showPost, wrap } from "./typing.js";

// The `[ooc]` that begins the text and is never closed, or nothing.
function oocMark(text) {
  const isUnclosed = text.split(/\[ooc\]/i).length > text.split(/\[\/ooc\]/i).length;
  return (isUnclosed && text.match(/^\s*\[ooc\]\s*/i)?.[0]) || "";
}

// The toolbar is one stop for Tab, so that the text is near.
function stepByArrows(toolbar) {
  const tools = [...toolbar.querySelectorAll("button, a")];
  const stopAt = (tool) => tools.forEach((each) => (each.tabIndex = each === tool ? 0 : -1));
  toolbar.role = "toolbar";
  stopAt(tools[0]);
  toolbar.addEventListener("focusin", ({ target }) => stopAt(target));
  toolbar.addEventListener("keydown", ({ key, target, altKey }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !altKey) tools.at((tools.indexOf(target) + step) % tools.length).focus();
  });
}

export function fitToolbar(form) {
  const { text: box, ooc } = form.elements;
  const listeners = form.querySelector("#listeners");
  const whisper = form.querySelector("[aria-controls=listeners]");

  function showListeners(shown) {
    listeners.hidden = !shown;
    whisper.ariaExpanded = shown;
    if (shown) listeners.querySelector("input, button").focus();
  }

  whisper.addEventListener("click", () => showListeners(listeners.hidden));
  listeners.querySelector("button").addEventListener("click", () => {
    const names = [...listeners.querySelectorAll(":checked")].map((each) => each.value);
    showListeners(false);
    wrap(box, `[whisper ${names.join(", ") || "GM"}]`, "[/whisper]", "your secret");
  });

  // Enter on a tick would send the post.
  listeners.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    listeners.querySelector("button").click();
  });
  stepByArrows(form.querySelector(".toolbar"));

  // The turn's bar has a button of this form outside it.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-open], [name=insert]");
    if (button?.form !== form) return;
    event.preventDefault();
    const { open, close, blank } = button.dataset;
    if (open) wrap(box, open, close, blank);
    else if (blank) askFor(form, button);
    else if (form.contains(button) || !box.value.includes(button.value)) insertTag(box, button.value, "");
    else showPost(box);
  });

  box.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const selector = { b: ".bold", i: ".italic", Enter: ".primary" }[event.key];
    if (!selector) return;
    event.preventDefault();
    form.querySelector(selector).click();
  });

  // The tick only mirrors the text, so that what is posted is always what is in the box.
  ooc?.addEventListener("change", () => {
    replace(box, 0, oocMark(box.value).length, ooc.checked ? "[ooc]\n" : "");
    box.setSelectionRange(box.value.length, box.value.length);
  });
  for (const name of ooc ? ["input", "restored"] : []) {
    box.addEventListener(name, () => (ooc.checked = oocMark(box.value) !== ""));
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    try {
      append(box, (await call("GET", link.dataset.quote)).text);
    } catch {
      location.assign(link.href);
    }
  });
}
