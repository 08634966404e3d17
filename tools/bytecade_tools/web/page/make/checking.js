// Runs the check in a sandbox, and shows its report with a verdict for the chosen board.

import { download, drive, unpacked } from "../downloads.js";
import { Sandbox, Stopped } from "../sandbox/sandbox.js";
import { make, note, part, words } from "../site.js";

/**
 * @typedef {import("./editor.js").Mark} Mark
 * @typedef {import("../site.js").Board} Board
 * @typedef {object} Figures For one size of display.
 * @property {number[]} size
 * @property {string} like The board whose bus they were estimated for.
 * @property {number | null} held
 * @property {number} ms
 * @property {number} rate
 * @property {boolean} dropsFrames
 * @property {boolean} isJerky
 * @typedef {object} Report
 * @property {string} text What the command prints.
 * @property {Figures[]} sizes
 * @property {Record<string, number>} freeKb By the names of the boards that have that much.
 * @property {number} mostHeldKb What fits the smallest of them.
 */

// The command plays this board's drive, at every size of display.
const BOARD = "pybadge";
const INTERPRETERS = [
  "micropython.wasm",
  "mpy-cross.wasm",
  "check/cpython.wasm",
  "check/standard.zip",
];
const FINDING = /^(.+?):(\d+): (warning: )?(.*\n {4}.*)\n/gm;
const LONGEST_REPORT = 20_000;
const LIMITS =
  "This is the report of bytecade check, from its own code. Only the command reads the game with " +
  "the newest mpy-cross, and only a board can give true times.";

/**
 * @param {Report} report
 * @param {number} held
 * @param {Board} board
 */
function heapVerdict({ freeKb, mostHeldKb, sizes }, held, { name, caution }) {
  const holds = `holds ${Math.round(held / 1024)} KB`;
  if (caution) return note("warning", `It ${holds}. Take care with the ${name}: ${caution}.`);
  const free = Object.entries(freeKb).find(([names]) => names.includes(name))?.[1];
  // Menus and loading need the same room beside a game on every board.
  const room = free ? free - Math.min(...Object.values(freeKb)) + mostHeldKb : mostHeldKb;
  const figures = `it ${holds}, and ${free ? `the ${name}` : "a small board"} has room for ${room} KB`;
  if (held <= room * 1024) return note("good", `It fits the heap: ${figures}.`);
  const least = Math.min(...sizes.map((each) => each.held ?? held));
  return least <= room * 1024
    ? note("warning", `It may be shown at half the size: ${figures}.`)
    : note("bad", `It does not fit the heap: ${figures}.`);
}

/**
 * @param {Figures} figures
 * @param {Board} board
 */
function frameVerdict({ like, ms, dropsFrames, rate, isJerky }, board) {
  const where = like === board.name ? `on the ${like}` : `at this size, as on the ${like}`;
  const pictures = rate ? `${rate} pictures a second, and ` : "";
  const figures = `${where}: ${pictures}${ms.toFixed(1)} ms in the worst frame.`;
  if (dropsFrames) return note("warning", `It may drop frames ${figures}`);
  if (isJerky) return note("warning", `It will look jerky ${figures}`);
  return note("good", `It keeps up ${figures}`);
}

/**
 * @param {Report} report
 * @param {Board} board
 */
function verdicts(report, board) {
  const figures = report.sizes.find(({ size }) => String(size) === String(board.model.size));
  const allocates = /a board will stutter|which may allocate/.test(report.text);
  const stutters = allocates && note("bad", "A frame allocates, so a board will stutter.");
  if (!figures?.held) {
    return [
      stutters || "",
      note("bad", "It could not be played through. Mend it, and check again."),
    ];
  }
  return [
    stutters || note("good", "No frame allocates."),
    heapVerdict(report, figures.held, board),
    frameVerdict(figures, board),
  ];
}

export class Checker {
  #mark;
  #linkTo;
  #invitation = [...part("findings").children];
  /** @type {Sandbox | undefined} */
  #sandbox;
  /** @type {Report | undefined} */
  #report;

  /**
   * @param {(marks: Mark[]) => void} mark
   * @param {(mark: Mark, text: string) => Node} linkTo
   */
  constructor(mark, linkTo) {
    this.#mark = mark;
    this.#linkTo = linkTo;
  }

  forget() {
    this.#sandbox?.stop();
    this.#report = undefined;
    part("findings").replaceChildren(...this.#invitation);
  }

  /**
   * @param {import("../games/project.js").Project} project
   * @param {() => Board} board
   */
  async check(project, board) {
    this.forget();
    const sandbox = (this.#sandbox = new Sandbox("check/checker.js"));
    const progress = make("progress", { ariaLabel: "Progress" });
    const stop = make("button", { onclick: () => this.forget() }, "Stop");
    const doing = make("p", {}, "Getting ready. The first time, this fetches about 13 MB.");
    part("findings").replaceChildren(doing, progress, stop);
    sandbox.onAside = (share) => {
      doing.textContent = `Playing ${project.name} at every size of display…`;
      progress.value = Math.min(1, Number(share)) || 0;
    };
    try {
      const [interpreters, code] = await Promise.all([
        Promise.all(INTERPRETERS.map(download)),
        Promise.all([unpacked("host.zip"), unpacked("check/tools.zip"), drive(BOARD)]),
      ]);
      // The game could have written this, so it is shown only as text, or fails to be.
      const answer = Object(await sandbox.ask("check", project, interpreters, code));
      if (answer.refusal) throw new Error(String(answer.refusal).slice(0, LONGEST_REPORT));
      this.#report = { ...answer, text: String(answer.text).slice(0, LONGEST_REPORT) };
      this.#mark(this.show(board()));
    } catch (error) {
      const isCurrent = sandbox === this.#sandbox && !(error instanceof Stopped);
      if (isCurrent) part("findings").replaceChildren(note("bad", words(error)));
    }
    sandbox.stop();
  }

  /**
   * @param {Board} board
   * @returns {Mark[]}
   */
  show(board) {
    const report = this.#report;
    if (!report) return [];
    const found = [...report.text.matchAll(FINDING)].map(([whole, path, line, warns, text]) => ({
      whole: whole.trimEnd(),
      mark: { path, line: Number(line), text: text.replace(/\n +/, " "), isFault: !warns },
    }));
    const links = found.map(({ mark, whole }) => this.#linkTo(mark, whole));
    part("findings").replaceChildren(
      make("div", { id: "verdicts" }, ...verdicts(report, board)),
      make(
        "div",
        { id: "command-says" },
        ...links,
        make("pre", {}, report.text.replace(FINDING, "")),
      ),
      make("p", { className: "dim" }, LIMITS),
    );
    return found.map(({ mark }) => mark);
  }
}
