// Keeps an open thread up to date. A tab that is hidden asks for nothing, so it marks nothing as read.

import { localiseTimes } from "./times.js";

const BUSY = 5_000;
const QUIET = 30_000;
const arrivals = document.querySelector(".arrivals");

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
    keepingStill(() => redraw(news));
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

const drawn = new Map();

function redraw(news) {
  const added = [];
  for (const post of news.querySelectorAll("#posts > article")) {
    const old = document.getElementById(post.id);
    if (old?.dataset.version === post.dataset.version) continue;
    localiseTimes(post);
    if (old) old.replaceWith(post);
    else added.push(post);
  }
  const list = document.getElementById("posts");
  const number = (post) => Number(post.id.replace("post-", ""));
  for (const post of added) {
    const later = [...list.querySelectorAll("article")].find((each) => number(each) > number(post));
    post.classList.add("arrived");
    list.insertBefore(post, later ?? null);
  }
  if (added.length) announce(added);
  for (const part of news.querySelectorAll("[data-live]")) {
    const old = document.getElementById(part.id);
    if (!old || drawn.get(part.id) === part.innerHTML) continue;
    drawn.set(part.id, part.innerHTML);
    const opened = new Map([...old.querySelectorAll("[data-group]")].map((each) => [each.dataset.group, each.open]));
    for (const group of part.querySelectorAll("[data-group]")) group.open = opened.get(group.dataset.group) ?? group.open;
    localiseTimes(part);
    old.replaceWith(part);
  }
  // A script that arrives as news doesn't run by itself.
  if (document.querySelector("[data-call]")) import("./calls.js");
}

// Not every browser holds the reply box in place when the page grows above it.
function keepingStill(change) {
  const box = document.activeElement.closest(".composer textarea");
  const before = box?.getBoundingClientRect().top;
  change();
  if (box) scrollBy(0, box.getBoundingClientRect().top - before);
}

const watcher = new IntersectionObserver((entries) => {
  if (entries.some((entry) => entry.isIntersecting)) {
    arrivals.classList.remove("floating");
    arrivals.querySelector("a").tabIndex = -1;
  }
});

function announce([first, ...more]) {
  const name = first.querySelector(".speaker").textContent;
  const textContent = more.length ? `${more.length + 1} new posts` : `New post by ${name}`;
  arrivals.replaceChildren(Object.assign(document.createElement("a"), { href: `#${first.id}`, textContent }));
  arrivals.classList.add("floating");
  watcher.disconnect();
  watcher.observe(first);
}
