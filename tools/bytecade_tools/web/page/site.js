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
 * @property {{name: string, title: string}[]} games
 * @property {Key[]} keys
 */

/** @param {string} path From the site's folder. */
export async function download(path) {
  // Asking afresh keeps one version's files from meeting another's.
  const response = await fetch(path, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error(`Could not load ${path}. Check the connection.`);
  return response.text();
}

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
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {unknown} error */
export const words = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} hex */
export function fromHex(hex) {
  const bytes = new Uint8Array(hex.length >> 1);
  for (let at = 0; at < bytes.length; at++) bytes[at] = parseInt(hex.slice(2 * at, 2 * at + 2), 16);
  return bytes;
}
