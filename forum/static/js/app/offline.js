// Shows this device's drafts on the offline page. A change is stored as a reply box stores what the site hasn't
// confirmed (composer/storage.js), so the thread's page takes it up. It imports nothing, being all that is kept.

const template = document.querySelector("template");
const drafts = new Map();

for (const name of Object.keys(localStorage)) {
  const [, copy, account, thread] = /^(rollbook\/copy\/)?draft (\S+) \/api\/threads\/(\S+) /.exec(name) ?? [];
  if (account !== localStorage.getItem("rollbook/account")) continue;
  const found = { draft: JSON.parse(localStorage[name]), name, copy, account };
  const rival = drafts.get(thread);
  if (!rival || (rival.copy === copy ? found.draft.time > rival.draft.time : !copy)) drafts.set(thread, found);
}

for (const [thread, { draft, name, copy, account }] of drafts) {
  if (!draft.text) continue;
  const panel = template.content.firstElementChild.cloneNode(true);
  const [box, own] = [panel.querySelector("textarea"), crypto.randomUUID().slice(-12)];
  let changes = 0;
  panel.querySelector("span").textContent = draft.title ?? "Your draft";
  panel.querySelector("a").href = `/threads/${thread}?page=last#reply`;
  box.value = draft.text;
  box.oninput = () => {
    const stamp = `${own}.${++changes}`;
    const changed = { ...draft, text: box.value, stamp, replaces: `${stamp} ${draft.replaces}`, time: Date.now() };
    let news = "Kept on this device.";
    try {
      localStorage.setItem(`draft ${account} /api/threads/${thread} ${own}`, JSON.stringify(changed));
      if (!copy) localStorage.removeItem(name);
    } catch {
      news = "Not saved: this browser's storage is full. Copy your text.";
    }
    panel.querySelector("[role=status]").textContent = news;
  };
  template.before(panel);
}

if (location.search === "?sent") {
  document.getElementById("sent").hidden = false;
  // The post's page finishes its rolls. Someone who has gone on with a draft here isn't interrupted.
  addEventListener("online", () => document.activeElement.matches("textarea") || location.reload());
}
