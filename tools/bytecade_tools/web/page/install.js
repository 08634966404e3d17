// What is asked and said around an install. The planning and the doing are Python's.

import { toHex } from "./bytes.js";
import { drive, unpacked } from "./downloads.js";
import { openFolder } from "./folder.js";
import { startPython } from "./python.js";
import { element, make, note, part, words } from "./site.js";

/**
 * @typedef {import("./folder.js").Folder} Folder
 * @typedef {[folder: string, paths: string[]][]} PutAside
 * @typedef {import("./bytes.js").Files} Files
 * @typedef {(done: number, total: number) => void} Progress
 * @typedef {object} Python What host/installing.py offers.
 * @property {(folder: Folder) => Promise<string>} identify
 * @property {(folder: Folder, files: string, progress?: Progress) => Promise<string>} put_on
 * @property {(folder: Folder, progress?: Progress) => Promise<string>} take_off
 */

const FULL = "The drive is full. Move some files off it.";
const UNPLUGGED = "The drive stopped answering. Plug the board in again, and reset it.";
const READ_ONLY = "The drive cannot be written to. Reset the board, and allow the page to edit it.";
const SCANNED =
  "The browser's safety check refused a file. Try again, or use a zip or bytecade flash.";
/** @type {Record<string, string>} By the name of the browser's exception. */
const FAULTS = {
  QuotaExceededError: FULL,
  NotFoundError: UNPLUGGED,
  NotReadableError: UNPLUGGED,
  InvalidStateError: UNPLUGGED,
  AbortError: SCANNED,
  NoModificationAllowedError: READ_ONLY,
  NotAllowedError: READ_ONLY,
};

/**
 * @param {string} heading
 * @param {string[]} paths
 */
const list = (heading, paths) => [
  make("p", {}, heading),
  make("ul", {}, ...paths.map((path) => make("li", {}, path))),
];

/**
 * @param {PutAside} putAside
 * @param {string} verb
 */
const aside = (putAside, verb) =>
  putAside.flatMap(([folder, paths]) => list(`These files of yours ${verb} in ${folder}:`, paths));

// A page cannot flush a drive, so nothing is sure to be on the board before this.
const eject = () =>
  make(
    "p",
    { className: "note last-step" },
    make("strong", {}, "Last step: eject the drive."),
    " Do it in your file manager, before you unplug or reset the board, or files may be left empty.",
  );

/** @param {Promise<string>} call To Python. */
async function answer(call) {
  const said = JSON.parse(await call);
  if (said.refusal) throw new Error(said.refusal);
  if ("fault" in said) {
    const cause = FAULTS[said.fault] ?? `The drive failed: ${said.detail}.`;
    throw new Error(
      `${cause} Nothing of yours is lost. Then choose it again, to finish or to undo.`,
    );
  }
  return said;
}

/** @type {Promise<Python> | undefined} */
let started;

/** The page's own MicroPython, which has the drive and so is never given a game to run. */
function python() {
  started ??= unpacked("host.zip")
    .then(startPython)
    .then((running) => running.pyimport("bytecade_tools.web.host.installing"))
    .catch((error) => {
      started = undefined;
      throw error;
    });
  return started;
}

/** @param {Files} files */
const forPython = (files) =>
  JSON.stringify(Object.fromEntries([...files].map(([path, data]) => [path, toHex(data)])));

export const canInstall = "showDirectoryPicker" in window;

export class Installer {
  #site;
  #busy = false;
  /** @type {Folder | undefined} */
  #folder;
  /** @type {{name: string, files: () => Promise<Files>} | undefined} What is being sent. */
  #game;

  /** @param {import("./site.js").Site} site */
  constructor(site) {
    this.#site = site;
    part("choose").onclick = () => this.#choose();
    part("put-on").onclick = () => this.#work((folder) => this.#install(folder));
    part("uninstall").onclick = () => this.#work((folder) => this.#uninstall(folder));
    element("choose", HTMLButtonElement).disabled = false;
    addEventListener("beforeunload", (event) => {
      if (this.#busy) event.preventDefault();
    });
  }

  /**
   * Goes ahead unasked, unless a file of the owner's is in the way or there is a warning.
   * @param {string} name
   * @param {() => Promise<Files>} files Its files, by their places on a drive.
   */
  async send(name, files) {
    if (this.#busy) return;
    this.#game = { name, files };
    part("report").replaceChildren();
    part("put-on").hidden = true;
    await (this.#folder ? this.#work((folder) => this.#offer(folder)) : this.#choose());
  }

  async #choose() {
    try {
      this.#folder = openFolder(await showDirectoryPicker({ id: "drive", mode: "readwrite" }));
    } catch (error) {
      const cancelled = error instanceof DOMException && error.name === "AbortError";
      if (!cancelled) this.#say(note("bad", words(error)));
      return;
    }
    await this.#work((folder) => this.#offer(folder));
  }

  /** @param {(folder: Folder) => Promise<void>} job */
  async #work(job) {
    if (!this.#folder) return;
    const choose = element("choose", HTMLButtonElement);
    this.#busy = choose.disabled = part("put-on").hidden = part("uninstall").hidden = true;
    part("progress").removeAttribute("value");
    part("progress").hidden = false;
    part("report").replaceChildren();
    try {
      await job(this.#folder);
    } catch (error) {
      this.#say(note("bad", words(error)));
    }
    this.#busy = choose.disabled = false;
    choose.classList.toggle("primary", part("put-on").hidden === true);
    part("progress").hidden = true;
    part("report").focus();
    part("report").lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Node[]} nodes */
  #say(...nodes) {
    part("report").append(...nodes);
  }

  /** @type {Progress} */
  #progress = (value, max) => {
    Object.assign(part("progress"), { max, value });
  };

  /**
   * Says which board it is, and returns its files. Asked each time: the drive may have changed.
   * @param {Folder} folder
   * @param {boolean} offering
   */
  async #identify(folder, offering) {
    const found = await answer((await python()).identify(folder));
    const board = this.#site.boards.find((it) => it.id === found.board && it.plays && it.hasZip);
    if (offering) part("uninstall").hidden = !found.installed || Boolean(this.#game);
    const name = found.ownProfile ? "Your own board profile" : (board?.name ?? found.board);
    this.#say(
      make("h4", {}, name),
      make("p", { className: "dim" }, `CircuitPython ${found.version}`),
    );
    if (found.warning) this.#say(note("warning", found.warning));
    if (offering && found.unfinished) {
      const text = "An install here was not finished. Install again to finish it, or uninstall.";
      this.#say(note("warning", text));
    }
    if (found.profileFault) throw new Error(found.profileFault);
    if (found.ownProfile) return this.#files("own");
    if (!board) {
      throw new Error(
        `Bytecade does not know the board '${found.board}', so nothing was written. ` +
          "Describe it in bytecade_board.py on the drive, as the manual's page on boards shows.",
      );
    }
    if (board.caution) this.#say(note("warning", `Take care: ${board.caution}.`));
    return this.#files(board.id);
  }

  /** @param {string} board */
  async #files(board) {
    const game = (await this.#game?.files()) ?? new Map();
    // A drive does not tell Hop.py from hop.py.
    const sent = [...game.keys()].map((path) => path.toLowerCase());
    const others = [...(await drive(board))].filter(([path]) => !sent.includes(path.toLowerCase()));
    return forPython(new Map([...others, ...game]));
  }

  /** @param {Folder} folder */
  async #offer(folder) {
    const plan = await answer((await python()).put_on(folder, await this.#identify(folder, true)));
    const what = this.#game ? `this ${this.#game.name}` : `Bytecade ${this.#site.version}`;
    if (!plan.needed) return this.#say(note("good", `It already has ${what}.`));
    if (this.#game && !plan.putAside.length && !part("report").querySelector(".warning")) {
      part("report").replaceChildren();
      return this.#install(folder);
    }
    if (!plan.putAside.length) this.#say(make("p", {}, "No file of yours is in the way."));
    this.#say(...aside(plan.putAside, "will be kept"));
    const titles = this.#site.games.map((game) => game.title);
    if (titles.length) this.#say(make("p", {}, `It comes with ${titles.join(", ")}.`));
    const verb = plan.update ? "Update" : "Install";
    const sending = plan.update ? "Send" : "Install Bytecade, and send";
    part("put-on").textContent = this.#game ? sending : verb;
    part("put-on").hidden = false;
  }

  /** @param {Folder} folder */
  async #install(folder) {
    const files = await this.#identify(folder, false);
    const waiting = make("p", {}, "Copying. Leave the board plugged in.");
    this.#say(waiting);
    const done = await answer((await python()).put_on(folder, files, this.#progress)).finally(() =>
      waiting.remove(),
    );
    const sent = `Sent and verified. ${this.#game?.name} is in the board's launcher.`;
    this.#say(note("good", this.#game ? sent : "Installed and verified."));
    this.#say(...aside(done.putAside, "are kept"));
    if (done.myProgram) {
      this.#say(make("p", {}, "Your own program is in the launcher, as “My program”."));
    }
    this.#say(eject());
    part("uninstall").hidden = Boolean(this.#game);
  }

  /** @param {Folder} folder */
  async #uninstall(folder) {
    const found = await answer((await python()).identify(folder));
    const done = await answer((await python()).take_off(folder, this.#progress));
    const hasNvm = this.#site.boards.some((board) => board.id === found.board && board.nvmBytes);
    const scores = hasNvm ? " Your scores are still on the board." : "";
    this.#say(note("good", `Removed Bytecade.${scores}`));
    if (done.games.length) this.#say(...list("The games that came with it went too:", done.games));
    if (done.putBack.length) this.#say(...list("Put back:", done.putBack));
    if (done.keptIn.length) {
      this.#say(...list("What you changed after installing is kept in:", done.keptIn));
    }
    this.#say(eject());
  }
}
