// Brings a thread's page, and a reply box on any page, to life.

import { openComposer } from "./composer/composer.js";
import { keepDraft } from "./composer/draft.js";
import { followThread } from "./news.js";
import { fitReactions } from "./reactions.js";
import "./signing/marks.js";

const form = document.querySelector("form.composer");
const stranded = document.querySelector("form.stranded[data-api]");
const head = document.querySelector("[data-news]");
const refresh = head ? followThread(head, form) : async () => {};
if (form && !form.querySelector("fieldset").disabled) openComposer(form, refresh);
if (document.forms.react) fitReactions(document.forms.react, refresh);
if (stranded) {
  stranded.elements.text.addEventListener("restored", ({ target }) => (stranded.hidden &&= !target.value));
  keepDraft(stranded);
}
