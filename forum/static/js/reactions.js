// Reacts without leaving the page. If that fails, the form is sent as usual, and its answer says why.

import { call } from "./api.js";

export function fitReactions(form, refresh) {
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (button.dataset.failed) return;
    event.preventDefault();
    try {
      await call(button.name === "add" ? "PUT" : "DELETE", `/api${button.getAttribute("formaction")}/${button.value}`);
    } catch {
      button.dataset.failed = "1";
      return button.click();
    }
    const menu = button.closest(".reactions").querySelector("details");
    menu.open = false;
    menu.firstElementChild.focus({ preventScroll: true });
    refresh();
  });
}
