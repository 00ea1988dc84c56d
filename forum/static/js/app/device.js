// What this browser remembers of who uses it. Its storage may be full or switched off.

export const account = document.querySelector("nav[data-account]")?.dataset.account ?? "";
export const canPush = "PushManager" in window && "serviceWorker" in navigator;
// On an iPhone or an iPad, only an app on the home screen is sent pushes.
export const mustInstall = !canPush && navigator.standalone === false;
// A subscription is confirmed once a day, since a push service may drop it.
export const today = `${account} ${new Date().toDateString()}`;

export function recall(name) {
  try {
    return localStorage.getItem(`rollbook/${name}`) ?? "";
  } catch {
    return "";
  }
}

export function note(name, value) {
  try {
    value ? localStorage.setItem(`rollbook/${name}`, value) : localStorage.removeItem(`rollbook/${name}`);
  } catch {
    // Then pushes last only as long as the sign-in, and no draft shows offline.
  }
}
