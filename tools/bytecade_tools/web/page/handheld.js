// One board: joins its screen, buttons, speaker and nvm to the Python, and gives it a clock.

import { Buttons } from "./buttons.js";
import { Screen } from "./screen.js";
import { download, part, words } from "./site.js";
import { Speaker } from "./speaker.js";
import { load, store } from "./storage.js";

/** @typedef {{game?: string, demo?: boolean, seed?: number}} Start */

const TICK_MS = 1000 / 60;
// A frame within this much of a tick is one, or a 60 Hz display would beat against the clock.
const JITTER_TICKS = 0.03;
// After a longer stall the game skips time, rather than run on unseen.
const MOST_TICKS = 6;
const REFUSED =
  "This browser refuses to save, so new scores and the game in progress last only while this " +
  "page is open. Allow the site to keep data, or make room.";

/** @param {string} text Empty when all is saved. */
function sayUnsaved(text) {
  part("unsaved").textContent = text;
  part("unsaved").hidden = !text;
}

export class Handheld {
  #screen = new Screen();
  #speaker = new Speaker();
  #buttons;
  #python;
  /** @type {import("./python.js").Machine | undefined} */
  #machine;
  #starts = 0;
  #watched = true;
  // The keys are going elsewhere, so a game is paused as soon as there is one.
  #unattended = false;
  #lastMs = NaN;
  #owedTicks = 0;

  /**
   * @param {import("./python.js").Python} python
   * @param {import("./site.js").Key[]} keys
   */
  constructor(python, keys) {
    this.#python = python;
    this.#buttons = new Buttons(keys, (button, down) => {
      // On a release too, because that is when a touch earns the right to make sound.
      this.#speaker.wake();
      if (down) this.#unattended = false;
      this.#use((machine) => machine.press(button, down));
    });
    const handheld = part("handheld");
    addEventListener("blur", () => this.#leave());
    handheld.addEventListener("blur", () => this.#leave());
    addEventListener("focusin", (event) => {
      if (event.target === handheld) this.#unattended = false;
      else this.#leave();
    });
    /** @param {number} ms */
    const frame = (ms) => {
      requestAnimationFrame(frame);
      if (this.#watched) this.#frame(ms);
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {import("./site.js").Board} board
   * @param {Start} start
   */
  async switchOn(board, { game = "", demo = false, seed = -1 } = {}) {
    this.switchOff();
    const turn = ++this.#starts;
    part("handheld").ariaBusy = "true";
    part("handheld").style.setProperty("--body", board.colour);
    this.#buttons.wire(board.model.buttons);
    this.#screen.reset(board.model.size);
    try {
      const drive = await download(`drives/${board.id}.json`);
      if (turn !== this.#starts) return;
      this.#machine = this.#python.switchOn(JSON.stringify(board), drive, this.#hardware(board));
      this.#machine.start(game, demo, seed);
      this.#lastMs = NaN;
      part("cover").hidden = true;
      this.#run(1);
    } catch (error) {
      this.#fail(error);
    }
    part("handheld").ariaBusy = "false";
  }

  switchOff() {
    this.#keep();
    this.#machine = undefined;
    this.#speaker.silence();
  }

  /** @param {boolean} watched Whether anyone can see it. If not, it is paused and saved. */
  watch(watched) {
    this.#watched = watched;
    this.#lastMs = NaN;
    if (watched) return this.#screen.fit();
    // A phone may discard a hidden tab, and says nothing when it does.
    this.#keep();
    this.#pause();
    this.#speaker.silence();
  }

  #leave() {
    this.#unattended = true;
    this.#pause();
  }

  #pause() {
    this.#buttons.releaseAll();
    this.#use((machine) => machine.pause());
  }

  #keep() {
    this.#use((machine) => {
      const trouble = machine.keep();
      if (trouble && part("unsaved").textContent !== REFUSED) sayUnsaved(trouble);
    });
  }

  /** @param {import("./site.js").Board} board */
  #hardware(board) {
    const name = `nvm.${board.id}`;
    return {
      tone: this.#speaker.tone.bind(this.#speaker),
      light: this.#screen.light.bind(this.#screen),
      load: () => load(name).match(/^(?:[0-9a-f]{2})*/)?.[0],
      store: (/** @type {string} */ nvm) => {
        const isStored = store(name, nvm);
        sayUnsaved(isStored ? "" : REFUSED);
        return isStored;
      },
      random: () => crypto.getRandomValues(new Uint8Array(1))[0],
    };
  }

  /** @param {number} ms */
  #frame(ms) {
    const passed = (ms - this.#lastMs) / TICK_MS || 0;
    this.#lastMs = ms;
    this.#owedTicks += Math.abs(passed - 1) < JITTER_TICKS ? 1 : Math.min(passed, MOST_TICKS);
    const ticks = Math.round(this.#owedTicks);
    this.#owedTicks -= ticks;
    this.#buttons.poll();
    if (ticks > 0) this.#run(ticks);
  }

  /** @param {number} ticks */
  #run(ticks) {
    this.#use((machine) => {
      if (this.#unattended) machine.pause();
      const top = machine.run(ticks);
      if (top >= 0) this.#screen.show(top, this.#python.changedRows());
    });
  }

  /** @param {(machine: import("./python.js").Machine) => unknown} action */
  #use(action) {
    try {
      if (this.#machine) action(this.#machine);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#machine = undefined;
    this.#speaker.silence();
    part("cover-text").textContent = `Bytecade stopped.\n\n${words(error)}`;
    part("cover").hidden = part("restart").hidden = false;
  }
}
