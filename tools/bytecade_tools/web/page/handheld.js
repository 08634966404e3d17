// Joins the screen, buttons and speaker to a machine, and gives it a clock.

import { Buttons } from "./buttons.js";
import { hasKeyboard, keyNames, screenLabels, showKeys } from "./keys.js";
import { FileFault, Machine } from "./machine.js";
import { newPlayer } from "./sandbox/players.js";
import { Stopped } from "./sandbox/sandbox.js";
import { Screen } from "./screen.js";
import { part, say, words } from "./site.js";
import { Speaker } from "./speaker.js";

/**
 * @typedef {import("./machine.js").Start} Start
 * @typedef {object} Maker The editor, beside which a game stands still and shows no pause menu.
 * @property {(text: string) => void} print
 * @property {(failure: string) => void} fail
 */

const TICK_MS = 1000 / 60;
// A frame within this much of a tick is one, or a 60 Hz display would beat against the clock.
const JITTER_TICKS = 0.03;
// After a longer stall the game skips time, rather than run on unseen.
const MOST_TICKS = 6;
const STUCK_MS = 2500;
// At most this much play is lost with a page that closes before its last save is back.
const REHEARSAL_TICKS = 60;
const REFUSED =
  "This browser refuses to save, so new scores and the game in progress last only while this " +
  "page is open. Allow the site to keep data, or make room.";

/**
 * @param {string} text With none, the screen is seen.
 * @param {"restart" | "stop" | ""} button
 */
function cover(text, button = "") {
  part("cover-text").textContent = text;
  part("cover").hidden = !text;
  for (const id of ["restart", "stop"]) part(id).hidden = id !== button;
}

export class Handheld {
  #screen = new Screen();
  #speaker = new Speaker();
  #buttons;
  #keyNames;
  #maker;
  /** @type {Machine | undefined} Even while it is starting. */
  #machine;
  #isOn = false;
  #isRunning = false;
  #starts = 0;
  #watched = true;
  // The keys are going elsewhere, so a game is paused as soon as there is one.
  #unattended;
  #takesLetters = false;
  #failure = "";
  #lastMs = NaN;
  #owedTicks = 0;
  #unrehearsedTicks = 0;

  /**
   * @param {import("./site.js").Key[]} keys
   * @param {Maker} [maker]
   */
  constructor(keys, maker) {
    this.#keyNames = keyNames(keys);
    this.#maker = maker;
    this.#unattended = Boolean(maker);
    this.#buttons = new Buttons(keys, {
      changed: (button, down) => {
        // On a release too, because that is when a touch earns the right to make sound.
        this.#speaker.wake();
        if (down) this.#attend(true);
        void this.#use("press", button, down);
      },
      pause: () => this.#use("pause"),
      takesKey: (event) => this.#takesKey(event),
    });
    const handheld = part("handheld");
    addEventListener("blur", () => this.#attend(false));
    addEventListener("focus", () => document.activeElement === handheld && this.#attend(true));
    handheld.addEventListener("blur", () => this.#attend(false));
    addEventListener("focusin", (event) => this.#attend(event.target === handheld));
    addEventListener("beforeunload", () => this.#watched && this.#keep());
    addEventListener("pagehide", () => this.#machine?.close());
    part("bezel").addEventListener("pointerdown", () => this.#wake());
    part("stop").onclick = () => this.#fail(new Error("You stopped the game."));
    setInterval(() => this.#watchForLoops(), STUCK_MS / 10);
    /** @param {number} ms */
    const frame = (ms) => {
      requestAnimationFrame(frame);
      this.#frame(ms);
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {import("./site.js").Board} board
   * @param {Start} start
   */
  async switchOn(board, start) {
    const turn = ++this.#starts;
    part("handheld").ariaBusy = "true";
    const coming = newPlayer();
    try {
      const [sandbox, names] = await Promise.all([coming, this.#keyNames, this.#switchOff()]);
      if (turn !== this.#starts) return sandbox.stop();
      part("handheld").style.setProperty("--body", board.colour);
      this.#buttons.wire(board.model.buttons);
      showKeys(board, names, !start.project);
      this.#screen.reset(board.model.size);
      sandbox.onAside = (text) => this.#print(text);
      this.#failure = "";
      const machine = new Machine(sandbox, board, start.save, (...news) => this.#show(...news));
      this.#machine = machine;
      await machine.switchOn(start, screenLabels(board, names));
      await machine.use("run", 1, false);
      this.#lastMs = NaN;
      this.#isOn = true;
      cover("");
    } catch (error) {
      if (turn === this.#starts) this.#fail(error);
    }
    if (turn === this.#starts) part("handheld").ariaBusy = "false";
  }

  /** @param {boolean} watched Whether anyone can see it. If not, it is paused and saved. */
  watch(watched) {
    this.#watched = watched;
    this.#lastMs = NaN;
    if (watched) return this.#screen.fit();
    // A phone may discard a hidden tab, and says nothing when it does.
    void this.#keep();
    this.#pause();
  }

  async #switchOff() {
    const machine = this.#machine;
    const keeping = this.#keep();
    this.#isOn = false;
    this.#speaker.play([]);
    const patience = STUCK_MS - (machine?.sandbox.silentMs ?? 0);
    await Promise.race([keeping, new Promise((resolve) => setTimeout(resolve, patience))]);
    machine?.sandbox.stop();
  }

  async #keep() {
    if (!this.#maker) await this.#use("keep");
  }

  /** @param {boolean} isAttended */
  #attend(isAttended) {
    this.#unattended = !isAttended;
    if (!isAttended) this.#pause();
    this.#hint();
  }

  #pause() {
    this.#buttons.releaseAll();
    this.#speaker.play([]);
    if (!this.#maker) void this.#use("pause");
  }

  get #isStill() {
    return !this.#watched || (this.#unattended && Boolean(this.#maker));
  }

  #hint() {
    const asleep = hasKeyboard() ? "Asleep. Press any key." : "Asleep. Touch to wake it.";
    const still = this.#isStill && !this.#failure ? "Paused. Press here to play." : "";
    const text = still || (this.#screen.isAsleep ? asleep : "");
    if (text !== part("hint").textContent) say("hint", text);
  }

  /** The press that wakes the screen does nothing else. */
  #wake() {
    const { isAsleep } = this.#screen;
    for (const down of isAsleep ? [true, false] : []) void this.#use("press", 0, down);
    this.#screen.isAsleep = false;
    return isAsleep;
  }

  /** @param {KeyboardEvent} event */
  #takesKey({ key = "", repeat }) {
    if (!/^(Tab|F\d+)$/.test(key) && this.#wake()) return true;
    const letter = key === "Backspace" ? "\b" : /^[\w-]$/.test(key) ? key.toUpperCase() : "";
    if (!this.#takesLetters || !letter) return false;
    if (!repeat) void this.#use("type", letter);
    return true;
  }

  /** @param {number} ms */
  #frame(ms) {
    const passed = (ms - this.#lastMs) / TICK_MS || 0;
    this.#lastMs = ms;
    if (!this.#isOn || !this.#watched) return;
    this.#buttons.poll();
    if (this.#isStill) return;
    const due = Math.abs(passed - 1) < JITTER_TICKS ? 1 : passed;
    this.#owedTicks = Math.min(this.#owedTicks + due, MOST_TICKS);
    const ticks = Math.round(this.#owedTicks);
    if (ticks > 0 && !this.#isRunning) void this.#run(ticks);
  }

  /** @param {number} ticks */
  async #run(ticks) {
    this.#owedTicks -= ticks;
    this.#isRunning = true;
    if (this.#unattended) void this.#use("pause");
    const news = await this.#use("run", ticks, hasKeyboard());
    this.#isRunning = false;
    this.#unrehearsedTicks += ticks;
    if (!this.#maker && this.#unrehearsedTicks >= REHEARSAL_TICKS) {
      this.#unrehearsedTicks = 0;
      void this.#use("rehearse");
    }
    if (news && this.#isOn && !this.#isStill) this.#speaker.play(news.tones);
  }

  /** @param {Parameters<Machine["use"]>} call */
  async #use(...call) {
    const machine = this.#machine;
    try {
      return this.#isOn ? await machine?.use(...call) : undefined;
    } catch (error) {
      if (machine === this.#machine && !(error instanceof Stopped)) this.#fail(error);
    }
  }

  /**
   * @param {import("./sandbox/news.js").News} news
   * @param {boolean | undefined} isSaved If there has been a save.
   */
  #show(news, isSaved) {
    if (news.rows.length) this.#screen.show(news.top, news.rows);
    this.#screen.light(news.light);
    this.#takesLetters = news.takesLetters;
    if (isSaved !== undefined) say("unsaved", isSaved ? (news.unsaved ?? "") : REFUSED);
    if (news.printed) this.#print(news.printed);
    if (news.failure && news.failure !== this.#failure) this.#maker?.fail(news.failure);
    this.#failure = news.failure;
    if (!part("stop").hidden) cover("");
    this.#hint();
  }

  /** @param {string} text */
  #print(text) {
    if (this.#maker) this.#maker.print(text);
    else console.log(text.trimEnd());
  }

  #watchForLoops() {
    if ((this.#machine?.sandbox.silentMs ?? 0) < STUCK_MS || !part("stop").hidden) return;
    this.#speaker.play([]);
    cover("The game is not answering. It may be in an endless loop.", "stop");
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Stopped) return;
    this.#machine?.sandbox.stop();
    this.#isOn = false;
    this.#speaker.play([]);
    cover(words(error), "restart");
    if (error instanceof FileFault) this.#maker?.fail(error.message);
  }
}
