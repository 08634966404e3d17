// What is used of those libraries' files that have no types.

declare module "micropython" {
  export interface Settings {
    heapsize?: number;
    pystack?: number;
    stdin?: () => null;
    stdout?: (line: string) => void;
    stderr?: (line: string) => void;
  }
  export interface Python {
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, data: Uint8Array): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
    };
    runPython(code: string): void;
    pyimport<Module>(name: string): Module;
  }
  export function loadMicroPython(settings: Settings): Promise<Python>;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default create;
}

/** The build puts this at the top of the service worker. */
declare const KEPT: { edition: string; atOnce: string[]; onDemand: string[] };

declare module "@pybricks/mpy-cross-v6/build/mpy-cross-v6.js" {
  type Made = Uint8Array<ArrayBuffer> | undefined;
  export default function mpyCross(settings: {
    wasmBinary: Uint8Array;
    arguments: string[];
    inputFileContents: string;
    callback(status: number, made: Made, printed: string[], complaints: string[]): void;
  }): Promise<unknown>;
}
