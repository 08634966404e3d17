// The site's own files. Each is fetched once.

import { unzipSync } from "fflate";

import { decode } from "./bytes.js";

/**
 * @typedef {import("./bytes.js").Bytes} Bytes
 * @typedef {import("./bytes.js").Files} Files
 */

/**
 * @template T
 * @param {(path: string) => Promise<T>} get
 */
function remembering(get) {
  /** @type {Map<string, Promise<T>>} */
  const known = new Map();
  return (/** @type {string} */ path) => {
    const result = known.get(path) ?? get(path);
    known.set(path, result);
    result.catch(() => known.delete(path));
    return result;
  };
}

export const download = remembering(async (path) => {
  try {
    // Asking afresh keeps one version's files from meeting another's.
    const response = await fetch(path, { cache: "no-cache" });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    // To a visitor it is all one.
  }
  throw new Error(`Could not load ${path}. Check the connection.`);
});

/** @param {string} path */
export const downloadText = async (path) => decode(await download(path));

export const unpacked = remembering(
  async (path) => /** @type {Files} */ (new Map(Object.entries(unzipSync(await download(path))))),
);

/** @param {string} name A board's id, or "own". */
export async function drive(name) {
  const pack = await unpacked("drives.zip");
  /** @param {string} entry */
  const get = (entry) => /** @type {Bytes} */ (pack.get(entry));
  const listing = Object.entries(JSON.parse(decode(get(`${name}.json`))));
  return new Map(listing.map(([path, digest]) => [path, get(digest)]));
}

/**
 * @param {string} name
 * @returns {Promise<import("./games/project.js").Project>}
 */
export async function example(name) {
  const files = [...(await unpacked("examples.zip"))].filter(([path]) =>
    path.startsWith(`${name}/`),
  );
  return { name, files: new Map(files.map(([path, data]) => [path.slice(name.length + 1), data])) };
}
