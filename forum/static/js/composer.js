// Lets the reply box's buttons type into it without a trip to the server.

import { call } from "./api.js";

const form = document.querySelector(".composer");
const box = form?.elements.text;

function type(text, blank) {
  const start = box.selectionEnd;
  const gap = start > 0 && !/\s/.test(box.value[start - 1]) ? " " : "";
  box.focus();
  box.setRangeText(gap + text, start, start, "end");
  if (blank) {
    const at = start + gap.length + text.lastIndexOf(blank);
    box.setSelectionRange(at, at + blank.length);
  }
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", async (event) => {
  const offer = event.target.closest("[name=insert]");
  const quote = event.target.closest("[data-quote]");
  if (!box || !(offer || quote)) return;
  event.preventDefault();
  if (offer) return type(offer.value, offer.dataset.blank);
  const { text } = await call("GET", quote.dataset.quote);
  box.value = box.value.trim() && `${box.value.trimEnd()}\n\n`;
  type(text);
});
