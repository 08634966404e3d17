// The worker that plays: MicroPython, with a board's drive and host/machine.py.

import { mount, startPython } from "../python.js";
import { carry } from "./carrying.js";
import { compileIfLarge } from "./compiling.js";
import { aside, serve, supplyMicroPython } from "./serving.js";

/**
 * @typedef {import("../bytes.js").Files} Files
 * @typedef {import("../games/project.js").Project} Project
 * @typedef {Record<string, (...values: unknown[]) => string>} Machine
 */

const MOST_UNSAID = 8000;

/** @type {import("../python.js").Python} */
let python;
/** @type {Machine} */
let machine;
let unsaid = "";

/**
 * At once if it can be, since the next line of the game may be an endless loop.
 * @param {string} line
 */
function print(line) {
  unsaid = `${unsaid}${line.replace(/\r$/, "")}\n`.slice(-MOST_UNSAID);
  if (aside(unsaid)) unsaid = "";
}

serve({
  /**
   * @param {import("../bytes.js").Bytes} wasm
   * @param {Files} host
   */
  async start(wasm, host) {
    supplyMicroPython(wasm);
    python = await startPython(host, { stdout: print, stderr: print });
    python.pyimport("bytecade_tools.web.host.machine");
  },

  /**
   * @param {Project} project
   * @param {import("../bytes.js").Bytes} [compiler] If it is for a real board.
   */
  async carry(project, compiler) {
    const carried = await carry(python, project);
    if (compiler) await compileIfLarge(compiler, carried);
    return carried;
  },

  /**
   * @param {Files} drive
   * @param {string[]} settings For host/machine.py.
   */
  switchOn(drive, ...settings) {
    mount(python, drive);
    /** @type {{Machine(...settings: string[]): Machine}} */
    const { Machine } = python.pyimport("bytecade_tools.web.host.machine");
    machine = Machine(...settings);
  },

  /**
   * Calls one of the machine's methods, and answers with all that has changed.
   * @param {string | null} stored The nvm, if another tab has changed it.
   * @param {string} method
   * @param {unknown[]} values
   */
  use(stored, method, ...values) {
    if (stored !== null) machine.load(stored);
    machine[method](...values);
    const news = JSON.parse(machine.news());
    news.rows = news.top < 0 ? new Uint8Array() : python.FS.readFile("/host/screen");
    news.printed = unsaid;
    unsaid = "";
    return news;
  },
});
