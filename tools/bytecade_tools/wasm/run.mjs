// node run.mjs PACKAGE JOB.json: puts the job's files in MicroPython's file system and runs its steps.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, jobFile] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(join(folder, "micropython.mjs")).href);
const job = JSON.parse(readFileSync(jobFile, "utf8"));
const python = await loadMicroPython({ heapsize: 16 * 1024 * 1024, pystack: job.stackBytes / 4 });
for (const [path, contents] of Object.entries(job.files)) {
  python.FS.mkdirTree(posix.dirname(`/${path}`));
  python.FS.writeFile(`/${path}`, Buffer.from(contents, "base64"));
}
try {
  // Each step is a call of its own, because garbage is collected only between calls.
  for (const step of job.steps) python.runPython(step);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
