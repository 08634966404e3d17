// The game that is open. Every change is stored at once, and never over another tab's.

import { mainOf, renamed } from "../games/project.js";
import { say } from "../site.js";
import { store } from "../storage.js";
import * as shelf from "./shelf.js";

/** @typedef {import("../games/project.js").Project} Project */

export const OPEN_START = "#game=";
const REFUSED =
  "Not saved: this browser's storage is full, or switched off. Your work is only in this tab. " +
  "Download it now. Deleting a game in another tab would make room.";

export class Desk {
  /** @type {Project} */
  project = { name: "", files: new Map() };
  /** Whether storage has refused the last change. */
  isAtRisk = false;
  /** The game's entry in storage when this tab last read or wrote it. */
  #entry = "";
  #changed;

  /** @param {(isAnother: boolean) => void} changed Called unless only a file's contents were set. */
  constructor(changed) {
    this.#changed = changed;
    addEventListener("storage", ({ key }) => {
      if (key === null || key.includes(".game.")) this.#catchUp();
    });
    // A page that was put by, for the Back button, has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#catchUp());
    addEventListener("beforeunload", (event) => {
      if (this.isAtRisk) event.preventDefault();
    });
  }

  /** @param {string} name One that is on the shelf. */
  open(name) {
    const entry = shelf.entryOf(name);
    this.#take(shelf.projectOf(name, entry), entry);
    this.#changed(true);
  }

  /**
   * As a further game, whatever its name.
   * @param {Project} project
   */
  add(project, isWorthKeeping = true) {
    this.#take(renamed(project, shelf.freeName(project.name)), "");
    if (isWorthKeeping) this.#save();
    this.#changed(true);
  }

  /**
   * @param {string} path
   * @param {import("../bytes.js").Bytes} data
   */
  set(path, data) {
    const isNew = !this.project.files.has(path) || !this.#entry;
    this.project.files.set(path, data);
    this.#save();
    if (isNew) this.#changed(false);
  }

  /** @param {(files: import("../bytes.js").Files) => unknown} change */
  changeFiles(change) {
    change(this.project.files);
    this.#save();
    this.#changed(false);
  }

  /** @param {string} name */
  rename(name) {
    const old = this.project.name;
    const isCurrent = shelf.entryOf(old) === this.#entry;
    const project = renamed(this.project, name);
    const entry = shelf.put(project);
    if (!entry) throw new Error("This browser has no room to do that. Download the game first.");
    if (isCurrent) shelf.remove(old);
    this.#take(project, entry);
    this.#changed(true);
  }

  /**
   * @param {Project} project
   * @param {string} entry
   */
  #take(project, entry) {
    this.project = project;
    this.#entry = entry;
    this.#risk(false);
    history.replaceState(null, "", OPEN_START + project.name);
    store("lastGame", project.name);
  }

  /** @param {boolean} isAtRisk */
  #risk(isAtRisk) {
    this.isAtRisk = isAtRisk;
    say("refused", isAtRisk ? REFUSED : "");
  }

  #save() {
    const { name } = this.project;
    const theirs = shelf.entryOf(name);
    const clashes = theirs && theirs !== this.#entry;
    if (clashes) {
      this.#take(renamed(this.project, shelf.freeName(name)), "");
      const text = `Another tab has changed ${name}, so this tab's work goes on as ${this.project.name}.`;
      say("notice", `${text} Both are kept.`);
    }
    const entry = shelf.put(this.project);
    this.#entry = entry ?? this.#entry;
    this.#risk(!entry);
    // Not while the editor is telling of a change.
    if (clashes) queueMicrotask(() => this.#changed(false));
  }

  #catchUp() {
    const { name } = this.project;
    const entry = shelf.entryOf(name);
    if (this.isAtRisk) this.#save();
    else if (entry && entry !== this.#entry) {
      this.#entry = entry;
      this.project = shelf.projectOf(name, entry);
    } else if (!entry && this.#entry) {
      this.#entry = "";
      const text = `Another tab has deleted or renamed ${mainOf(this.project)}.`;
      say("notice", `${text} It is still open here, and any change will keep it.`);
    }
    this.#changed(false);
  }
}
