// Where a handheld's nvm is kept. A game is given the contents of one, and never its name.

import { encode, toHex } from "./bytes.js";
import { forget, load, store } from "./storage.js";

// Links come and go, and must not crowd out the visitor's own work.
const MOST_LINKED = 20;

export class Save {
  #name;
  /** As it was last read from storage, or written there. */
  #stored = "";
  /** What storage refused, or has no place for. */
  #held = "";
  /** What to store if the page closes before anything else is. */
  parting = "";

  /** @param {string} name With none, it lasts only while the page is open. */
  constructor(name = "") {
    this.#name = name;
  }

  /** @returns {string | null} Its contents, if another tab has changed them. */
  changed() {
    const now = this.#name && load(this.#name);
    if (now === this.#stored) return null;
    this.#stored = now;
    this.#held = this.parting = "";
    return this.#contents();
  }

  read() {
    return this.changed() ?? this.#contents();
  }

  /**
   * @param {string} nvm With none, it tries again what was refused.
   * @returns {boolean} Whether all is as safe as it can be.
   */
  write(nvm) {
    this.parting = "";
    this.#held = nvm || this.#held;
    if (!this.#name || !this.#held) return true;
    if (!store(this.#name, this.#held)) return false;
    [this.#stored, this.#held] = [this.#held, ""];
    return true;
  }

  /** If the page comes back after all, it finds this as it would another tab's. */
  close() {
    const isCurrent = this.#name && load(this.#name) === this.#stored;
    if (isCurrent && this.parting) store(this.#name, this.parting);
  }

  #contents() {
    return this.#held || (this.#stored.match(/^(?:[0-9a-f]{2})*/)?.[0] ?? "");
  }
}

/**
 * A linked game's, which is named after the whole link so that no other link can claim it.
 * @param {string} link
 * @param {string} board
 */
export async function linkedSave(link, board) {
  // A browser has no digests without HTTPS.
  if (!crypto.subtle) return new Save();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", encode(link)));
  const name = `linked.${toHex(digest)}.${board}`;
  const others = load("linked").split(" ");
  const recent = [name, ...others.filter((other) => other && other !== name)];
  recent.splice(MOST_LINKED).forEach(forget);
  store("linked", recent.join(" "));
  return new Save(name);
}
