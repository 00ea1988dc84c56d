// Shows pushes, and a page of its own when the site can't be reached. It keeps only `KEPT`, which the site puts
// above this: the offline page, and then that page's files. Nothing else ever comes from its cache.

const CACHE = KEPT.join();

// A new version waits until no page is open. A browser holds every navigation while one takes over.
addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT))));

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await registration.navigationPreload?.enable();
  await clients.claim();
}

const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    const page = async () => (await event.preloadResponse) ?? fetch(request);
    event.respondWith(page().catch(() => kept(KEPT[0])));
  } else if (KEPT.includes(pathname, 1)) {
    event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
  }
});

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const [icon, badge] = ["192", "badge"].map((name) => `/assets/app/icons/${name}.png`);
  event.waitUntil(registration.showNotification(title, { body, tag, icon, badge, data: path }));
});

// In a window of its own, since an open one may hold a form that is half filled in.
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
