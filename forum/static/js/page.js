// What every page does once it has loaded.

import "./app/app.js";
import "./dice/watch.js";
import { localiseTimes } from "./times.js";

localiseTimes(document);

// A menu closes on Escape, or on a press anywhere else.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, ({ key, target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (key === "Escape" && menu.contains(target)) menu.firstElementChild.focus();
      if (key === "Escape" || !menu.contains(target)) menu.open = false;
    }
  });
}
