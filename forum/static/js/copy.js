// Puts a Copy button beside each link or secret, which is awkward to select on a phone.

import { element } from "./element.js";

for (const box of document.querySelectorAll(".copyable")) {
  const input = box.querySelector("input");
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  input.addEventListener("focus", () => input.select());
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(input.value);
      button.textContent = "Copied";
    } catch {
      // There is no clipboard over plain HTTP, but a selection can still be copied by hand.
      input.select();
      button.textContent = "Selected";
    }
  });
  box.append(button);
}
