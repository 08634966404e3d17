// What outlives a reload. A browser may refuse any of it.

const PREFIX = "bytecade.";

/** @param {string} name */
export function load(name) {
  try {
    return localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {boolean} Whether it was stored.
 */
export function store(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function forget(name) {
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Then it was never stored.
  }
}

/**
 * The rest of each name that starts so.
 * @param {string} start
 */
export function namesAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}
