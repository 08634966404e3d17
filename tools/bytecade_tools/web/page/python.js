// Starts MicroPython, with the Python of host/ on its path.

import { loadMicroPython } from "micropython";

/** @typedef {import("micropython").Python} Python */

const HEAP_BYTES = 8 * 1024 * 1024;

/**
 * @param {Python} python
 * @param {Iterable<[string, Uint8Array]>} files
 */
export function mount(python, files) {
  for (const [path, data] of files) {
    python.FS.mkdirTree(`/${path.slice(0, Math.max(0, path.lastIndexOf("/")))}`);
    // MicroPython reads the same format as CircuitPython, but for the first letter.
    const read = path.endsWith(".mpy") ? data.with(0, "M".charCodeAt(0)) : data;
    python.FS.writeFile(`/${path}`, read);
  }
}

/**
 * @param {import("./bytes.js").Files} host
 * @param {import("micropython").Settings} settings
 */
export async function startPython(host, settings = {}) {
  const python = await loadMicroPython({ heapsize: HEAP_BYTES, stdin: () => null, ...settings });
  mount(python, host);
  python.runPython("import sys; sys.path.append('/host')");
  return python;
}
