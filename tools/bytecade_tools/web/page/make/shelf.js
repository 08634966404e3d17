// The maker's games in the browser's storage, one entry to a game.

import { decode, encode, fromBase64, toBase64 } from "../bytes.js";
import { isText } from "../games/project.js";
import { forget, load, namesAfter, store } from "../storage.js";

/** @typedef {import("../games/project.js").Project} Project */

const START = "game.";

/** @type {WeakMap<Uint8Array, string>} A key changes one file, and the rest are as they were. */
const spelt = new WeakMap();

export const names = () => namesAfter(START).sort((one, other) => one.localeCompare(other));

/** @param {string} name */
export const entryOf = (name) => load(START + name);

/** @param {string} name */
export const remove = (name) => forget(START + name);

/**
 * @param {Project} project
 * @returns {string | undefined} Its entry, unless the browser refused it.
 */
export function put({ name, files }) {
  const entry = JSON.stringify(
    [...files].map(([path, data]) => {
      if (!spelt.has(data)) spelt.set(data, isText(path) ? decode(data) : toBase64(data));
      return [path, spelt.get(data)];
    }),
  );
  return store(START + name, entry) ? entry : undefined;
}

/**
 * @param {string} name
 * @param {string} entry
 * @returns {Project}
 */
export function projectOf(name, entry) {
  /** @type {[string, string][]} */
  const files = JSON.parse(entry);
  const read = files.map(
    ([path, text]) => /** @type {const} */ ([path, isText(path) ? encode(text) : fromBase64(text)]),
  );
  return { name, files: new Map(read) };
}

/**
 * A drive and some computers take capitals for small letters.
 * @param {string} name
 */
export const has = (name) => names().some((other) => other.toLowerCase() === name.toLowerCase());

/** @param {string} wanted */
export function freeName(wanted) {
  const stem = wanted.replace(/_\d+$/, "").slice(0, 36);
  let name = wanted;
  for (let number = 2; has(name); number++) name = `${stem}_${number}`;
  return name;
}
