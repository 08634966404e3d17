// Loads the published MicroPython again and again, and has it run faster than it does by itself.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {(...values: number[]) => number} Native */

/**
 * Python's exceptions are C's longjmp, which Emscripten does with JavaScript's. So each call that
 * the interpreter makes leaves WebAssembly through an `invoke_` function. The package's own have
 * assertions on, which look the function up afresh every time. This one does the same work without.
 *
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 */
function instantiate(module, imports) {
  /** @type {Native[]} */
  const functions = [];

  /** @type {(...values: number[]) => number | undefined} */
  function invoke(index, a, b, c, d, e) {
    const stack = stackNow();
    try {
      return functions[index](a, b, c, d, e);
    } catch (thrown) {
      restoreStack(stack);
      // A longjmp throws a number.
      if (typeof thrown !== "number") throw thrown;
      setThrew(1, 0);
    }
  }

  for (const name of Object.keys(imports.env)) {
    if (/^invoke_[iv]i{0,5}$/.test(name)) imports.env[name] = invoke;
  }
  const instance = new WebAssembly.Instance(module, imports);
  const {
    emscripten_stack_get_current: stackNow,
    _emscripten_stack_restore: restoreStack,
    setThrew,
  } = /** @type {Record<string, Native>} */ (instance.exports);
  const table = /** @type {WebAssembly.Table} */ (instance.exports.__indirect_function_table);
  for (let index = 0; index < table.length; index++) functions.push(table.get(index));
  return { module, instance };
}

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
