// A worker's end of the sandbox.

import { instantiate } from "../../../wasm/instantiate.mjs";

// Half of what the page allows.
const FIRST_ASIDES = 20;
const ASIDE_MS = 200;

/** @type {MessagePort} */
let port;
let since = 0;
let asides = 0;

/** @param {Record<string, (...values: never[]) => unknown>} calls */
export function serve(calls) {
  let turn = Promise.resolve();
  /** @param {{call: string, values: never[]}} question */
  async function answer({ call, values }) {
    since = performance.now();
    asides = 0;
    try {
      port.postMessage({ answer: await calls[call](...values) });
    } catch (error) {
      port.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  }
  onmessage = ({ ports }) => {
    [port] = ports;
    port.onmessage = ({ data }) => (turn = turn.then(() => answer(data)));
  };
}

/**
 * Tells the page something before the answer, unless it has been told too much of late.
 * @param {string} text
 * @returns {boolean} Whether it was told.
 */
export function aside(text) {
  if (asides >= FIRST_ASIDES + (performance.now() - since) / ASIDE_MS) return false;
  asides++;
  port.postMessage({ aside: text });
  return true;
}

/**
 * MicroPython's loader would fetch its machine code, and takes no option to be given it.
 * @param {import("../bytes.js").Bytes} wasm
 */
export function supplyMicroPython(wasm) {
  const module = new WebAssembly.Module(wasm);
  // The file system throws for each place where an import looks in vain.
  Error.stackTraceLimit = 0;
  globalThis.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => instantiate(module, imports ?? {});
}
