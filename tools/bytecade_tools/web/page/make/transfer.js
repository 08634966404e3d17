// Games to and from the maker's own files, which are the same that the `bytecade` command takes.

import { analyse } from "chardet";
import { unzipSync, zipSync } from "fflate";

import { decode, encode } from "../bytes.js";
import * as games from "../games/project.js";
import { make } from "../site.js";

/**
 * @typedef {import("../games/project.js").Project} Project
 * @typedef {import("../bytes.js").Files} Files
 */

// What editors write. With a longer list, a short file could be taken for something else.
const ENCODINGS = ["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252", "ISO-8859-1"];
// Room for all that can be shared, and for what an editor or a system leaves beside it.
const MOST_OPENED_BYTES = 4 * games.MOST_BYTES;
const LITTER = /(^|\/)(\.|__MACOSX\/|__pycache__\/|Thumbs\.db$|desktop\.ini$)|\/$/;
const HAS_A_GAME = /^class\s+\w+\s*\((\w+\.)*Game\)/m;

/** @param {Project} project */
export function downloadGame({ name, files }) {
  const inFolder = Object.fromEntries([...files].map(([path, data]) => [`${name}/${path}`, data]));
  const isAlone = files.size === 1;
  const blob = new Blob(
    isAlone ? [...files.values()] : [/** @type {BlobPart} */ (zipSync(inFolder))],
  );
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name + (isAlone ? ".py" : ".zip") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Uint8Array} file */
function inUtf8(file) {
  const encoding = analyse(file).find(({ name }) => ENCODINGS.includes(name))?.name;
  return encode(new TextDecoder(encoding).decode(file).replace(/\r\n?/g, "\n"));
}

/**
 * A zip is unpacked, and the folder that everything is in is left off.
 * @param {[path: string, file: File][]} chosen
 */
export async function readFiles(chosen) {
  /** @type {Files} */
  const found = new Map();
  /** @type {string[]} */
  const leftOut = [];
  let total = 0;
  /** @param {{name: string, originalSize: number}} entry */
  function isWanted({ name, originalSize }) {
    const path = name.replaceAll("\\", "/");
    if (LITTER.test(path)) return false;
    if (!games.isGameFile(path)) return !leftOut.push(path);
    if ((total += originalSize) <= MOST_OPENED_BYTES) return true;
    throw new Error(
      `That is over ${games.inKilobytes(MOST_OPENED_BYTES)}, which is too much for a game.`,
    );
  }
  for (const [name, file] of chosen) {
    const isZip = /\.zip$/i.test(name);
    if (!isZip && !isWanted({ name, originalSize: file.size })) continue;
    const data = new Uint8Array(await file.arrayBuffer());
    for (const [path, contents] of isZip ? unzipped(name, data, isWanted) : [[name, data]]) {
      const plain = String(path).replaceAll("\\", "/").replace(/\.py$/i, ".py");
      const bytes = /** @type {import("../bytes.js").Bytes} */ (contents);
      found.set(plain, games.isText(plain) ? inUtf8(bytes) : bytes);
    }
  }
  const top = [...found.keys()][0]?.match(/^[^/]*\//)?.[0] ?? "";
  const folder = [...found.keys()].every((path) => path.startsWith(top)) ? top : "";
  const files = new Map([...found].map(([path, data]) => [path.slice(folder.length), data]));
  return { folder: folder.slice(0, -1), files, leftOut };
}

/**
 * @param {string} name
 * @param {Uint8Array} data
 * @param {import("fflate").UnzipFileFilter} filter
 */
function unzipped(name, data, filter) {
  try {
    return Object.entries(unzipSync(data, { filter }));
  } catch (cause) {
    const isTheZips = cause instanceof Error && "code" in cause;
    throw isTheZips ? new Error(`${name} is not a zip, or is damaged.`, { cause }) : cause;
  }
}

/**
 * As the command finds it: the file of the folder's name, or else the one that has a game in it.
 * @param {string} folder
 * @param {Files} files
 * @returns {string[]} Those that could be it.
 */
export function gameFilesAmong(folder, files) {
  const sources = [...files].filter(([path]) => games.isPython(path) && !path.includes("/"));
  const named = sources.filter(([path]) => path.toLowerCase() === `${folder.toLowerCase()}.py`);
  const found = named.length ? named : sources.filter(([, data]) => HAS_A_GAME.test(decode(data)));
  return found.map(([path]) => path);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesUnder(entry) {
  const path = entry.fullPath.slice(1);
  if (LITTER.test(path)) return [];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[path, await new Promise((...then) => file.file(...then))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((...then) => reader.readEntries(...then));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/**
 * @param {DataTransfer} dropped Files, or folders.
 * @returns {Promise<[string, File][]>}
 */
export async function filesDropped({ items }) {
  const finding = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry
      ? filesUnder(entry)
      : file
        ? [/** @type {[string, File]} */ ([file.name, file])]
        : [];
  });
  return (await Promise.all(finding)).flat();
}
