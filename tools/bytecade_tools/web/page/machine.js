// A board that is switched on, in a sandbox of its own.

import { drive } from "./downloads.js";
import { checkedNews } from "./sandbox/news.js";
import { carried } from "./sandbox/players.js";

/**
 * @typedef {import("./sandbox/news.js").News} News
 * @typedef {object} Start
 * @property {import("./saves.js").Save} save
 * @property {import("./games/project.js").Project} [project] Then it is the drive's only game.
 * @property {string} [game] Otherwise, the one to open in place of the launcher.
 * @property {boolean} [demo]
 * @property {number} [seed]
 * @property {boolean} [waits] Whether there is a countdown, and a screen on which to join.
 */

/** A picture or a map that no board could have. */
export class FileFault extends Error {}

export class Machine {
  #board;
  #save;
  #told;

  /**
   * @param {import("./sandbox/sandbox.js").Sandbox} sandbox
   * @param {import("./site.js").Board} board
   * @param {import("./saves.js").Save} save
   * @param {(news: News, isSaved: boolean | undefined) => void} told After every call.
   */
  constructor(sandbox, board, save, told) {
    this.sandbox = sandbox;
    this.#board = board;
    this.#save = save;
    this.#told = told;
  }

  /**
   * @param {Start} start
   * @param {Record<string, string> | null} labels
   */
  async switchOn({ project, game = "", demo = false, seed = -1, waits = true }, labels) {
    const { sandbox } = this;
    let files = [...(await drive(this.#board.id))];
    if (project) {
      const own = await carried(sandbox, project);
      if (own.faults.length) throw new FileFault(own.faults.join("\n"));
      files = [...files.filter(([path]) => !path.startsWith("games/")), ...own.files];
      game = own.name;
    }
    const settings = [this.#board, labels].map((setting) => JSON.stringify(setting));
    await sandbox.ask("switchOn", new Map(files), ...settings, this.#save.read());
    await this.use("start", game, demo, seed, waits);
  }

  /** There is no time to ask the sandbox for anything. */
  close() {
    this.#save.close();
  }

  /**
   * @param {"start" | "press" | "type" | "run" | "pause" | "keep" | "rehearse"} method Of host/machine.py.
   * @param {unknown[]} values
   */
  async use(method, ...values) {
    const answer = await this.sandbox.ask("use", this.#save.changed(), method, ...values);
    const news = checkedNews(answer, this.#board);
    this.#told(news, news.nvm || method === "keep" ? this.#save.write(news.nvm) : undefined);
    this.#save.parting = news.parting ?? this.#save.parting;
    return news;
  }
}
