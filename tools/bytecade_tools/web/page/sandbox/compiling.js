// Compiles a game for CircuitPython, with mpy-cross built for WebAssembly.

import mpyCross from "@pybricks/mpy-cross-v6/build/mpy-cross-v6.js";

import { decode } from "../bytes.js";

/**
 * @typedef {import("../bytes.js").Bytes} Bytes
 * @typedef {import("./carrying.js").Carried} Carried
 */

/**
 * @param {Bytes} wasmBinary
 * @param {string} place
 * @param {Bytes} source
 * @returns {Promise<Bytes | string>} Or else what is wrong with it.
 */
const compileOne = (wasmBinary, place, source) =>
  new Promise((resolve, reject) => {
    mpyCross({
      wasmBinary,
      arguments: ["-s", place, "game.py"],
      inputFileContents: decode(source),
      // It writes the same format as CircuitPython's own, but for the first letter.
      callback: (_, made, __, said) => resolve(made?.with(0, "C".charCodeAt(0)) ?? said.join("\n")),
    }).catch(reject);
  });

/**
 * Each of a game's sources, by its place on the drive. Any that fails is added to its faults.
 * @param {Bytes} compiler
 * @param {Carried} carried
 */
export async function compileAll(compiler, { files, origins, troubles, faults }) {
  /** @type {import("../bytes.js").Files} */
  const compiled = new Map();
  for (const [place, path] of origins) {
    if (!place.endsWith(".py") || troubles.has(path)) continue;
    const made = await compileOne(compiler, place, /** @type {Bytes} */ (files.get(place)));
    if (typeof made === "string") {
      const fault = made.replace(/^[^]*", (line \d+)/, (_, line) => `${path}, ${line}`);
      troubles.set(path, fault);
      faults.push(fault);
    } else compiled.set(place, made);
  }
  return compiled;
}

/**
 * As `own_files.for_circuitpython` does, since a board has no room to compile a large game.
 * @param {Bytes} compiler
 * @param {Carried} carried
 */
export async function compileIfLarge(compiler, carried) {
  const { files, name, compiledPlace } = carried;
  for (const [place, made] of compiledPlace ? await compileAll(compiler, carried) : []) {
    if (place.toLowerCase() === `games/${name}`) files.set(compiledPlace, made);
    else if (place.split("/").length > 2) {
      files.delete(place);
      files.set(place.replace(/py$/, "mpy"), made);
    }
  }
}
