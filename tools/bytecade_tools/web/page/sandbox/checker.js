// The worker that checks a game: web/checking.py on CPython, which has MicroPython play it.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";

import { encode, fromHex } from "../bytes.js";
import { mainOf } from "../games/project.js";
import { mount, startPython } from "../python.js";
import { carry } from "./carrying.js";
import { compileAll } from "./compiling.js";
import { aside, serve, supplyMicroPython } from "./serving.js";

/**
 * @typedef {import("../bytes.js").Bytes} Bytes
 * @typedef {import("../bytes.js").Files} Files
 * @typedef {object} Job
 * @property {Record<string, string>} modules
 * @property {Record<string, string>} files
 * @property {number} stackBytes
 * @property {string[]} steps
 */

const HEAP_BYTES = 16 * 1024 * 1024;
const PASSES = 2;

/**
 * @param {Bytes} wasm
 * @param {Bytes} standard
 */
async function startCPython(wasm, standard) {
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? wasm : standard, { headers });
  // By this it tells a classic worker, which it refuses since it would have to import its own code.
  const importScripts = Reflect.get(globalThis, "importScripts");
  Object.assign(globalThis, { importScripts: undefined });
  const lockFileContents = JSON.stringify({ info: lock.info, packages: {} });
  const python = await loadPyodide({ indexURL: "given:/", createPyodideModule, lockFileContents });
  Object.assign(globalThis, { importScripts });
  return python;
}

/**
 * As wasm/run.mjs does.
 * @param {Job} job
 * @param {number} pass
 */
async function play({ modules, files, stackBytes, steps }, pass) {
  let output = "";
  const python = await startPython(new Map(), {
    heapsize: HEAP_BYTES,
    pystack: stackBytes / 4,
    stdout: (line) => (output += `${line.replace(/\r$/, "")}\n`),
  });
  mount(
    python,
    Object.entries(files).map(([path, hex]) => [path, fromHex(hex)]),
  );
  mount(
    python,
    Object.entries(modules).map(([name, text]) => [
      `lib/${name.replaceAll(".", "/")}.py`,
      encode(text),
    ]),
  );
  steps.forEach((step, done) => {
    aside(String((pass + done / steps.length) / PASSES));
    python.runPython(step);
  });
  return output;
}

serve({
  /**
   * @param {import("../games/project.js").Project} project
   * @param {[micropython: Bytes, compiler: Bytes, cpython: Bytes, standard: Bytes]} interpreters
   * @param {[host: Files, tools: Files, drive: Files]} code
   */
  async check(project, [micropython, compiler, ...cpython], [host, tools, drive]) {
    // Or what an old MicroPython let go of would be freed in the newest one's heap.
    Object.assign(FinalizationRegistry.prototype, { register() {} });
    const desktop = await startCPython(...cpython);
    supplyMicroPython(micropython);
    const carried = await carry(await startPython(host), project);
    const { files, origins, troubles } = carried;
    const compiled = await compileAll(compiler, carried);
    const made = [...files].map(
      ([place, data]) => /** @type {const} */ ([origins.get(place), data]),
    );
    const folders = { game: project.files, made, compiled, tools, drive };
    for (const [folder, contents] of Object.entries(folders)) {
      for (const [path, data] of contents) {
        desktop.FS.mkdirTree(`/${folder}/${path}`.replace(/\/[^/]*$/, ""));
        desktop.FS.writeFile(`/${folder}/${path}`, data);
      }
    }
    desktop.runPython("import sys; sys.path.insert(0, '/tools')");
    const { advance } = desktop.pyimport("bytecade_tools.web.checking");
    /** @type {string[]} */
    const outputs = [];
    for (;;) {
      const faults = JSON.stringify(Object.fromEntries(troubles));
      const said = JSON.parse(advance(mainOf(project), faults, JSON.stringify(outputs)));
      if (!said.job) return said;
      outputs.push(await play(said.job, outputs.length));
    }
  },
});
