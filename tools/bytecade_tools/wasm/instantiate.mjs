// Has the published MicroPython run faster than it does by itself, under Node or in a browser.

/** @typedef {(...values: number[]) => number} Native */

/**
 * Python's exceptions are C's longjmp, which Emscripten does with JavaScript's. So each call that
 * the interpreter makes leaves WebAssembly through an `invoke_` function. The package's own have
 * assertions on, which look the function up afresh every time. This one does the same work without.
 *
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 */
export function instantiate(module, imports) {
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
