// Keeps an open thread up to date. A tab that is hidden asks for nothing.

import { redraw } from "./redraw.js";
import { markWhenSeen } from "./unread.js";

const BUSY = 5_000;
const QUIET = 30_000;

// Gives a function that refreshes now. It resolves to true if it found posts that the writer has missed.
export function followThread(head, form) {
  let since = head.dataset.since;
  let { reacted } = document.getElementById("posts").dataset;
  let wait = BUSY;
  let timer, latest, looking;
  // The voice has changed, so the news is wanted even if the log stands still.
  let everything = false;
  const unread = markWhenSeen(head.dataset.read);

  async function look(signal) {
    const query = new URLSearchParams({ since: everything ? "" : since, reacted });
    for (const name of form ? ["voice", "known"] : []) query.set(name, form.elements[name].value);
    const response = await fetch(`${head.dataset.news}&${query}`, { redirect: "error", signal });
    unread.report();
    if (response.status !== 200) return false;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const news = page.body.firstElementChild;
    // Someone else may have signed in on this browser since the page was drawn.
    if (form && news.dataset.account !== form.dataset.account) return false;
    [since, wait, everything] = [news.dataset.since, BUSY, false];
    ({ reacted } = page.getElementById("posts").dataset);
    const missed = form?.elements.text.value.trim() && page.getElementById("missed");
    if (missed) form.querySelector("[data-part=missed]").replaceChildren(missed);
    if (form) form.elements.known.value = news.dataset.known;
    redraw(news);
    unread.watch(news.dataset.unread.match(/\S+/g) ?? []);
    document.dispatchEvent(new Event("rollbook:updated"));
    if (!form && news.dataset.replying === "1") location.reload();
    return Boolean(missed);
  }

  // It takes the place of a request that is still under way, which may have stalled.
  function refresh(all = false, patience = 15_000) {
    [wait, everything] = [Math.min(wait * 1.1, QUIET), everything || all];
    clearTimeout(timer);
    latest?.abort();
    const mine = (latest = new AbortController());
    setTimeout(() => mine.abort(), patience);
    return (looking = look(mine.signal).catch(() => false).finally(() => latest === mine && schedule()));
  }

  function schedule() {
    latest = null;
    timer = setTimeout(wake, wait);
  }

  function wake() {
    if (!document.hidden && !latest) refresh();
  }

  document.addEventListener("visibilitychange", wake);
  document.addEventListener("rollbook:changed", () => Promise.resolve(looking).then(wake));
  addEventListener("online", wake);
  schedule();
  return refresh;
}
