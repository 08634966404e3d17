// Starts workers that play. Each is used once, so no game meets what another has left.

import { download, unpacked } from "../downloads.js";
import { Sandbox } from "./sandbox.js";

/**
 * @typedef {import("../games/project.js").Project} Project
 * @typedef {import("./carrying.js").Carried} Carried
 */

/** @type {Promise<Sandbox> | undefined} */
let spare;

async function start() {
  const sandbox = new Sandbox("player.js");
  try {
    const needs = await Promise.all([download("micropython.wasm"), unpacked("host.zip")]);
    await sandbox.ask("start", ...needs);
    return sandbox;
  } catch (error) {
    sandbox.stop();
    throw error;
  }
}

/** Has the next one ready before it is wanted. */
export function warmUp() {
  spare ??= start();
  spare.catch(() => (spare = undefined));
}

export function newPlayer() {
  const player = spare ?? start();
  spare = undefined;
  return player;
}

/**
 * A game's files as a drive has them. None of the game has run yet, so this answer is our own.
 * @param {Sandbox} player
 * @param {Project} project
 * @param {Uint8Array} [compiler]
 */
export const carried = (player, project, compiler) =>
  /** @type {Promise<Carried>} */ (player.ask("carry", project, compiler));

/** @param {Project} project */
export async function forDrive(project) {
  const compiler = await download("mpy-cross.wasm");
  const player = await newPlayer();
  return carried(player, project, compiler).finally(() => player.stop());
}
