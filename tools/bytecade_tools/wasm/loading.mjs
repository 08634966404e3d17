// Loads the published MicroPython again and again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { instantiate } from "./instantiate.mjs";

/**
 * Gives the package's `loadMicroPython`. Each interpreter that it makes has memory of its own, and
 * they share the machine code, which Node goes on optimising. Only the newest may be used.
 *
 * @param {string} folder
 */
export async function loaderFrom(folder) {
  const module = new WebAssembly.Module(readFileSync(join(folder, "micropython.wasm")));
  // The loader passes on no option for either of these.
  Object.assign(WebAssembly, {
    /** @type {(binary: unknown, imports: WebAssembly.Imports) => Promise<unknown>} */
    instantiate: async (_, imports) => instantiate(module, imports),
  });
  Object.assign(globalThis, {
    // Or what an old interpreter let go of would be freed in the newest one's heap.
    FinalizationRegistry: class {
      register() {}
      unregister() {}
    },
  });
  return (await import(pathToFileURL(join(folder, "micropython.mjs")).href)).loadMicroPython;
}
