// Starts MicroPython, and says what the Python in host/ offers.

import { download, fromHex } from "./site.js";

/**
 * @typedef {object} Machine
 * @property {(game: string, demo: boolean, seed: number) => void} start
 * @property {(button: number, down: boolean) => void} press
 * @property {(ticks: number) => number} run
 * @property {() => void} pause
 * @property {() => string} keep
 *
 * @typedef {import("./folder.js").Folder} Folder
 * @typedef {(done: number, total: number) => void} Progress
 * @typedef {object} Installer
 * @property {(folder: Folder) => Promise<string>} identify
 * @property {(folder: Folder, files: string, progress?: Progress) => Promise<string>} put_on
 * @property {(folder: Folder, progress?: Progress) => Promise<string>} take_off
 *
 * @typedef {Awaited<ReturnType<typeof loadPython>>} Python
 */

const HEAP_BYTES = 8 * 1024 * 1024;

export async function loadPython() {
  const [{ loadMicroPython }, host] = await Promise.all([
    import(new URL("micropython.js", import.meta.url).href),
    download("host.json"),
  ]);
  const python = await loadMicroPython({ heapsize: HEAP_BYTES });
  for (const [path, data] of Object.entries(JSON.parse(host))) {
    python.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
    python.FS.writeFile(`/${path}`, fromHex(data));
  }
  python.runPython("import sys; sys.path.append('/host')");
  return {
    /** @type {(board: string, drive: string, hardware: object) => Machine} */
    switchOn: python.pyimport("bytecade_tools.web.host.machine").Machine,
    /** @type {Installer} */
    installer: python.pyimport("bytecade_tools.web.host.installing"),
    /** @returns {Uint8Array} RGB565, high byte first. */
    changedRows: () => python.FS.readFile("/host/screen"),
  };
}
