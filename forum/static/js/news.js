// Keeps an open thread up to date. A tab that is hidden asks for nothing, so it marks nothing as read.

import { redraw } from "./redraw.js";

const BUSY = 5_000;
const QUIET = 30_000;

// Gives a function that refreshes now. It resolves to true if it found posts that the writer has missed.
export function followThread(head, form) {
  let since = head.dataset.since;
  let wait = BUSY;
  let timer;
  let queue = Promise.resolve();

  async function look(everything) {
    const query = new URLSearchParams({ since: everything ? "" : since });
    for (const name of form ? ["voice", "known"] : []) query.set(name, form.elements[name].value);
    const options = { redirect: "error", signal: AbortSignal.timeout(15_000) };
    const response = await fetch(`${head.dataset.news}&${query}`, options);
    if (response.status !== 200) return false;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const news = page.body.firstElementChild;
    // Someone else may have signed in on this browser since the page was drawn.
    if (form && news.dataset.account !== form.dataset.account) return false;
    [since, wait] = [news.dataset.since, BUSY];
    const missed = form?.elements.text.value.trim() && page.getElementById("missed");
    if (missed) form.querySelector("[data-part=missed]").replaceChildren(missed);
    if (form) form.elements.known.value = news.dataset.known;
    redraw(news);
    document.dispatchEvent(new Event("rollbook:updated"));
    if (!form && news.dataset.replying === "1") location.reload();
    return Boolean(missed);
  }

  function refresh(everything = false) {
    wait = Math.min(wait * 1.1, QUIET);
    queue = queue.then(() => look(everything)).catch(() => false).finally(schedule);
    return queue;
  }

  function schedule() {
    clearTimeout(timer);
    timer = setTimeout(wake, wait);
  }

  function wake() {
    if (!document.hidden) refresh();
  }

  for (const name of ["visibilitychange", "rollbook:changed"]) document.addEventListener(name, wake);
  addEventListener("online", wake);
  schedule();
  return refresh;
}
