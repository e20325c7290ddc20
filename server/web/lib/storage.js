// What the browser remembers. Where storage is forbidden or full, it lasts until the page closes.

/** @param {() => Storage} area */
function memory(area) {
  /** @type {Map<string, string | null>} */
  const fallback = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return area().getItem(name) ?? fallback.get(name) ?? null;
      } catch {
        return fallback.get(name) ?? null;
      }
    },
    /** @param {string} name @param {string | null} value */
    set(name, value) {
      try {
        if (value === null) area().removeItem(name);
        else area().setItem(name, value);
        fallback.delete(name);
      } catch {
        fallback.set(name, value);
      }
    },
    /** @param {string} prefix */
    namesAfter(prefix) {
      try {
        return Object.keys(area()).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
      } catch {
        return [];
      }
    },
  };
}

export const inBrowser = memory(() => localStorage);
export const inTab = memory(() => sessionStorage);

export const hostKeys = {
  /** An archive has the key of its room. @param {string} room */
  get: (room) => inBrowser.get(`host:${room}`) ?? inBrowser.get(`host:${room.split('.')[0]}`),
  /** @param {string} room @param {string | null} key */
  set: (room, key) => inBrowser.set(`host:${room}`, key),
  rooms: () => inBrowser.namesAfter('host:').sort(),
};

/** Forgets a room that is gone, and its archives. @param {string} room */
export function forgetRoom(room) {
  const archives = hostKeys.rooms().filter((name) => name.startsWith(`${room}.`));
  for (const name of [room, ...archives]) {
    for (const kind of ['host', 'title', 'archive']) inBrowser.set(`${kind}:${name}`, null);
  }
}
