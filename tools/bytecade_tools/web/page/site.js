// What the build says about this site, and small helpers for the page.

/**
 * @typedef {{label: string, place: string, seat: number}} Button
 * @typedef {{code: string, place: string, seat: number}} Key
 * @typedef {object} Board
 * @property {string} id
 * @property {string} name
 * @property {string} caution
 * @property {string} colour
 * @property {boolean} plays
 * @property {boolean} hasZip
 * @property {number} nvmBytes
 * @property {{size: [number, number], buttons: Button[]}} model
 * @typedef {object} Site
 * @property {string} version
 * @property {Board[]} boards
 * @property {string[]} builtIn
 * @property {string[]} takenNames Which no game may have.
 * @property {Listed[]} games
 * @property {Listed[]} examples The first is the template.
 * @property {Record<string, string>} colours The usual theme's, by their marks in a picture.
 * @property {Key[]} keys
 * @typedef {{name: string, title: string}} Listed
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => element(id, HTMLElement);

/**
 * Strings go in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[NoInfer<T>]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {unknown} error */
export const words = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} kind "good", "warning", "bad" or nothing.
 * @param {(Node | string)[]} children
 */
export const note = (kind, ...children) => make("p", { className: `note ${kind}` }, ...children);

/**
 * @param {string} id
 * @param {string} text With none, it is hidden.
 */
export function say(id, text) {
  part(id).textContent = text;
  part(id).hidden = !text;
}

/** The site goes on working where a browser has none, as it has none without HTTPS. */
export function keepForOffline() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
