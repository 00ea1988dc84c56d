// One value in the browser's storage, which may be full or switched off.

export function shelf(name) {
  function get() {
    try {
      return JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  }

  // Gives whether it was stored.
  function put(value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  // Leaves alone a text that another tab has put there since.
  function drop(text) {
    if (get()?.text === text) localStorage.removeItem(name);
  }

  return { get, put, drop };
}
