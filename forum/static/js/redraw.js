// Puts a thread's news on its page, without losing the reader's place.

import { element } from "./element.js";
import { localiseTimes } from "./times.js";

const arrivals = document.querySelector(".arrivals");
const drawn = new Map();

export function redraw(news) {
  // Not every browser holds the reply box in place when the page grows above it.
  const box = document.activeElement.closest(".composer textarea");
  const before = box?.getBoundingClientRect().top;
  placePosts(news.querySelectorAll("#posts > article"));
  news.querySelectorAll("[data-live]").forEach(placePart);
  if (box) scrollBy(0, box.getBoundingClientRect().top - before);
  // A script that arrives as news doesn't run by itself.
  if (document.querySelector("[data-call]")) import("./calls.js");
  if (document.getElementById("map")) import("./map/map.js");
}

function placePosts(posts) {
  const list = document.getElementById("posts");
  const number = (post) => Number(post.id.replace("post-", ""));
  const added = [];
  for (const post of posts) {
    const old = document.getElementById(post.id);
    if (old?.dataset.version === post.dataset.version) continue;
    if (old) swap(old, post);
    else added.push(post);
  }
  for (const post of added) {
    const later = [...list.querySelectorAll("article")].find((each) => number(each) > number(post));
    localiseTimes(post);
    post.classList.add("arrived");
    list.insertBefore(post, later ?? null);
  }
  const worthTelling = added.filter((post) => !post.matches(".bare"));
  if (worthTelling.length) announce(worthTelling);
}

function placePart(part) {
  const old = document.getElementById(part.id);
  if (!old || drawn.get(part.id) === part.innerHTML) return;
  drawn.set(part.id, part.innerHTML);
  const opened = new Map([...old.querySelectorAll("[data-group]")].map((each) => [each.dataset.group, each.open]));
  for (const group of part.querySelectorAll("[data-group]")) group.open = opened.get(group.dataset.group) ?? group.open;
  swap(old, part);
}

// The keyboard's focus moves to the same control in the fresh part, if it has one.
function swap(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  localiseTimes(fresh);
  old.replaceWith(fresh);
  const twin = focused && [...fresh.querySelectorAll(focused.tagName)].find((each) => each.isEqualNode(focused));
  if (twin) twin.focus({ preventScroll: true });
}

const watcher = new IntersectionObserver((entries) => {
  if (entries.some((entry) => entry.isIntersecting)) {
    arrivals.classList.remove("floating");
    arrivals.querySelector("a").tabIndex = -1;
  }
});

function announce([first, ...more]) {
  const text = more.length ? `${more.length + 1} new posts` : `New post by ${first.querySelector(".speaker").textContent}`;
  arrivals.replaceChildren(element("a", { href: `#${first.id}` }, text));
  arrivals.classList.add("floating");
  watcher.disconnect();
  watcher.observe(first);
}
