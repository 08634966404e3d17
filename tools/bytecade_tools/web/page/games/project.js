// A game as its maker keeps it: `name.py`, and perhaps helpers, pictures and maps beside it.

/** @typedef {{name: string, files: import("../bytes.js").Files}} Project */

/** With an example's name, the fragment of an address for either page. */
export const EXAMPLE_START = "#example=";
export const MOST_BYTES = 512 * 1024;
export const MOST_FILES = 100;

const TEXT = /\.(py|tmx|tmj|tsx|tsj|tx|tj|json|toml|txt|md)$/i;
// No part may be hidden, or lead upward.
const PART = /^[\p{L}\p{N}_][\p{L}\p{N}_ .()-]{0,63}$/u;

/** @param {string} path */
export const isText = (path) => TEXT.test(path);
/** @param {string} path */
export const isPicture = (path) => /\.png$/i.test(path);
/** @param {string} path */
export const isMap = (path) => /\.(tmx|tmj)$/i.test(path);
/** @param {string} path */
export const isPython = (path) => /\.py$/.test(path);

/** @param {string} path */
export function isGameFile(path) {
  const parts = path.split("/");
  const isPlain = parts.length < 5 && parts.every((part) => PART.test(part));
  return isPlain && (isText(path) || isPicture(path));
}

/** @param {string} name */
export const isGameName = (name) => /^[A-Za-z][A-Za-z0-9_]{0,39}$/.test(name);

/** @param {Project} project */
export const mainOf = (project) => `${project.name}.py`;

/** @param {number} bytes */
export const inKilobytes = (bytes) => `${Math.ceil(bytes / 1024)} KB`;

/**
 * The path that `name` means in the file at `from`.
 * @param {string} from
 * @param {string} name
 */
export function beside(from, name) {
  const parts = from.split("/").slice(0, -1);
  for (const part of name.split(/[/\\]/)) {
    if (part === ".." && parts.length) parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/**
 * A copy, whose own file has the new name too.
 * @param {Project} project
 * @param {string} name
 * @returns {Project}
 */
export function renamed(project, name) {
  const main = `${name}.py`;
  if (name !== project.name && project.files.has(main)) {
    throw new Error(`The game has a helper called ${main}. Choose another name.`);
  }
  const files = [...project.files].map(
    ([path, data]) => /** @type {const} */ ([path === mainOf(project) ? main : path, data]),
  );
  return { name, files: new Map(files) };
}
