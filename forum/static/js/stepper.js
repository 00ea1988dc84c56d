// Plus and minus on a form's numbers. They and the arrow keys stop at the bounds, and typing doesn't.

const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

// What a step leads to, which is the value as it stands where there is nowhere to go.
function stepped(input, by) {
  const [least, most] = [Number(input.getAttribute("aria-valuemin") ?? -Infinity), Number(input.getAttribute("aria-valuemax") ?? Infinity)];
  const next = Math.trunc(Number(input.value)) + by;
  if (by > 0) return next > most ? input.value : String(Math.max(next, least));
  if (next >= least) return String(Math.min(next, most));
  // A row that began blank can be left blank again.
  return input.defaultValue === "" ? "" : input.value;
}

export function markBounds(within) {
  for (const button of within.querySelectorAll("[data-step]")) {
    const input = button.parentElement.querySelector("input");
    button.setAttribute("aria-disabled", stepped(input, Number(button.dataset.step)) === input.value);
  }
}

function step(input, by) {
  input.value = stepped(input, by);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

export function addSteppers(form) {
  const said = Object.assign(document.createElement("p"), { className: "unseen" });
  said.setAttribute("aria-live", "polite");
  form.append(said);
  markBounds(form);

  // The focus stays out of the box, or a phone would bring up its keyboard at every tap.
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    const input = button.parentElement.querySelector("input");
    step(input, Number(button.dataset.step));
    said.textContent = `${input.labels[0].textContent}: ${input.value || "blank"}`;
  });
  form.addEventListener("keydown", (event) => {
    if (event.target.type !== "number" || !(event.key in ARROWS)) return;
    event.preventDefault();
    step(event.target, ARROWS[event.key]);
  });
  form.addEventListener("input", ({ target }) => target.type === "number" && markBounds(target.parentElement));
  // Typing over a 0 would otherwise make 30 or 03.
  form.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
}
