// A game in the fragment of an address, which a browser sends to no server.
//
// After `#play=1` comes URL-safe Base64 of a zlib stream. That holds one line of JSON, with the
// game's name and each file's path and size, and then the files.

import { decode, encode, fromBase64, through, toBase64 } from "../bytes.js";
import { inKilobytes, isGameFile, isGameName, mainOf, MOST_BYTES, MOST_FILES } from "./project.js";

/** @typedef {import("./project.js").Project} Project */

export const LINK_START = "#play=";
const EDITION = "1";
const MOST_LETTERS = 64_000;
const LIMITS =
  `A link holds up to ${MOST_LETTERS.toLocaleString("en")} characters, ` +
  `which may unpack to ${inKilobytes(MOST_BYTES)} in ${MOST_FILES} files.`;
const DAMAGED = "This link is damaged, or was cut short on its way. Ask for it again.";

/**
 * @param {Project} project
 * @returns {Promise<string>} The fragment.
 */
export async function makeLink({ name, files }) {
  const listing = JSON.stringify([name, ...[...files].map(([path, data]) => [path, data.length])]);
  const whole = new Blob([encode(`${listing}\n`), ...files.values()]);
  /** @param {string} size */
  const tooLarge = (size) =>
    new Error(`This game is too large to share: ${size}. ${LIMITS} Download it, and send that.`);
  if (files.size > MOST_FILES) throw tooLarge(`it has ${files.size} files`);
  if (whole.size > MOST_BYTES) throw tooLarge(`its files come to ${inKilobytes(whole.size)}`);
  const bytes = new Uint8Array(await whole.arrayBuffer());
  const packed = (await through(bytes, new CompressionStream("deflate"))) ?? bytes;
  const letters = toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (letters.length > MOST_LETTERS) {
    throw tooLarge(`its link would have ${letters.length.toLocaleString("en")} characters`);
  }
  return LINK_START + EDITION + letters;
}

/** @param {import("../bytes.js").Bytes} bytes */
function projectIn(bytes) {
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const [name, ...listing] = JSON.parse(decode(bytes.subarray(0, at)));
  /** @type {Project} */
  const project = { name, files: new Map() };
  for (const [path, size] of listing.slice(0, MOST_FILES)) {
    if (!isGameFile(path) || !Number.isInteger(size) || size < 0) throw new Error(DAMAGED);
    project.files.set(path, bytes.slice(at, (at += size)));
  }
  const isNamed = typeof name === "string" && isGameName(name);
  if (at !== bytes.length || !isNamed || !project.files.has(mainOf(project))) {
    throw new Error(DAMAGED);
  }
  return project;
}

/**
 * @param {string} fragment
 * @returns {Promise<Project>}
 */
export async function readLink(fragment) {
  // Mail may fold a long line, and a sentence may leave its stop on the end.
  const text = fragment.slice(LINK_START.length).replace(/%0[AD]|%20|[.,)]+$/gi, "");
  if (/^[2-9]/.test(text)) throw new Error("This link needs a newer Bytecade than this site's.");
  const letters = text.slice(EDITION.length).replaceAll("-", "+").replaceAll("_", "/");
  try {
    const bytes =
      letters.length <= MOST_LETTERS &&
      (await through(fromBase64(letters), new DecompressionStream("deflate"), MOST_BYTES));
    if (bytes) return projectIn(bytes);
  } catch {
    throw new Error(DAMAGED);
  }
  throw new Error(`This link's game is too large to open. ${LIMITS}`);
}
