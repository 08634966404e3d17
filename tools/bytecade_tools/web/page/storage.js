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
