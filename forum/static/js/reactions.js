// Reacts without leaving the page. If the site refuses, the form is sent as usual, and its answer says why.

import { Refusal, call } from "./api.js";

export function fitReactions(form, refresh) {
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (button.dataset.failed) return;
    event.preventDefault();
    try {
      await call(button.name === "add" ? "PUT" : "DELETE", `/api${button.getAttribute("formaction")}/${button.value}`);
    } catch (error) {
      // Sending the form with no connection would leave the thread for the browser's error page.
      if (!(error instanceof Refusal)) return void (button.closest(".reactions").querySelector("summary").textContent = "Not sent. React again");
      button.dataset.failed = "1";
      return button.click();
    }
    const menu = button.closest(".reactions").querySelector("details");
    menu.open = false;
    menu.firstElementChild.textContent = "React";
    menu.firstElementChild.focus({ preventScroll: true });
    refresh();
  });
}
