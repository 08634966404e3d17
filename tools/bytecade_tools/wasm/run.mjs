// node run.mjs PACKAGE: reads a job from each line, runs it on a new MicroPython, and answers it.
import { posix } from "node:path";
import { createInterface } from "node:readline";

import { loaderFrom } from "./loading.mjs";

const HEAP_BYTES = 16 * 1024 * 1024;
// The file system throws for each place where an import looks in vain, and only messages are read.
Error.stackTraceLimit = 0;
const loadMicroPython = await loaderFrom(process.argv[2]);

/** @param {{files: Record<string, string>, stackBytes: number, steps: string[]}} job */
async function run(job) {
  let output = "";
  const python = await loadMicroPython({
    heapsize: HEAP_BYTES,
    pystack: job.stackBytes / 4,
    stdin: () => null,
    // Some of its lines end as a terminal wants them.
    stdout: (/** @type {string} */ line) => (output += `${line.replace(/\r$/, "")}\n`),
  });
  for (const folder of new Set(Object.keys(job.files).map(posix.dirname))) {
    python.FS.mkdirTree(`/${folder}`);
  }
  for (const [path, contents] of Object.entries(job.files)) {
    python.FS.writeFile(`/${path}`, Buffer.from(contents, "base64"));
  }
  try {
    // Each step is a call of its own, because garbage is collected only between calls.
    for (const step of job.steps) {
      python.runPython(step);
      console.log("@step");
    }
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
  return { output };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(`@answer ${JSON.stringify(await run(JSON.parse(line)))}`);
}
