// node bundle.mjs MICROPYTHON OUT: makes each of the site's programs one file.
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const [micropython, outdir] = process.argv.slice(2);
const NODES_OWN = ["node:*", "crypto", "fs", "module", "path", "url", "ws"];

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: fileURLToPath(new URL("page", import.meta.url)),
  alias: { micropython },
  bundle: true,
  entryNames: "[name]",
  external: NODES_OWN,
  format: "esm",
  // licences.txt has each in full.
  legalComments: "none",
  logLevel: "error",
  minify: true,
  outdir,
};

await build({ ...common, entryPoints: ["main.js", "make/make.js"] });
// A frame with no origin cannot start a module as a worker, so these are classic scripts.
await build({
  ...common,
  entryPoints: ["sandbox/frame.js", "sandbox/player.js", "sandbox/checker.js", "offline.js"],
  banner: { js: '"use strict";(async()=>{' },
  footer: { js: "})();" },
  define: { "import.meta.url": '"given:/"' },
});
