// The board's buttons, pressed by keys, gamepads and fingers.

import { arrows } from "./arrows.js";
import { Gamepads } from "./gamepads.js";
import { part } from "./site.js";

/**
 * @typedef {{seat: number, place: string}} Press
 * @typedef {object} Listener
 * @property {(button: number, down: boolean) => void} changed
 * @property {() => void} pause For a board that has no button for it.
 * @property {(event: KeyboardEvent) => boolean} takesKey If so, it presses no button.
 */

// A finger this near the middle of the cross presses nothing.
const DEAD_ZONE = 0.12;
// A finger this many pixels from a button presses it, or keeps it until it is on another.
const SLACK = 14;

/**
 * Its number among a board's, or -1. A board with no drop button drops with Up.
 * @param {import("./site.js").Button[]} buttons
 * @param {Press} press
 * @returns {number}
 */
export function buttonFor(buttons, { seat, place }) {
  const number = buttons.findIndex((button) => button.seat === seat && button.place === place);
  return number < 0 && place === "drop" ? buttonFor(buttons, { seat, place: "up" }) : number;
}

/**
 * How far a finger is outside something.
 * @param {HTMLElement} drawn
 * @param {PointerEvent} finger
 */
function gap(drawn, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = drawn.getBoundingClientRect();
  return Math.max(left - x, x - right, top - y, y - bottom);
}

export class Buttons {
  /** @type {import("./site.js").Button[]} */
  #buttons = [];
  /** @type {Map<string, Press[]>} What each key, pad and finger is holding. */
  #holders = new Map();
  /** @type {Set<number>} */
  #down = new Set();
  /** @type {Set<number>} The fingers that came down on the cross. */
  #steering = new Set();
  #drawn = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-place]")]);
  #gamepads = new Gamepads();
  #listener;

  /**
   * @param {import("./site.js").Key[]} keys
   * @param {Listener} listener
   */
  constructor(keys, listener) {
    this.#listener = listener;
    const handheld = part("handheld");
    addEventListener("keydown", (event) => {
      const presses = keys.filter((key) => key.code === event.code);
      const ours = event.target === handheld || event.target === document.body;
      const shortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (!ours || shortcut || !handheld.offsetParent) return;
      const isTaken = listener.takesKey(event);
      if (isTaken || presses.length) event.preventDefault();
      if (!isTaken) this.#hold(event.code, presses);
    });
    addEventListener("keyup", (event) => this.#hold(event.code, []));
    // macOS tells of no key's release while Command is down.
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      addEventListener(type, (event) => {
        if (event.key === "Meta") for (const { code } of keys) this.#hold(code, []);
      });
    }

    const controls = part("controls");
    controls.oncontextmenu = (event) => event.preventDefault();
    controls.onpointerdown = (event) => {
      const isOnAnother = event.target instanceof HTMLElement && event.target.closest("b");
      if (!isOnAnother && gap(part("pad"), event) < SLACK) this.#steering.add(event.pointerId);
      controls.setPointerCapture(event.pointerId);
      handheld.focus({ preventScroll: true });
      this.#touch(event);
    };
    controls.onpointermove = (event) => {
      if (controls.hasPointerCapture(event.pointerId)) this.#touch(event);
    };
    controls.onpointerup = controls.onpointercancel = (event) => {
      this.#steering.delete(event.pointerId);
      this.#hold(`finger ${event.pointerId}`, []);
    };
  }

  /** @param {import("./site.js").Button[]} buttons */
  wire(buttons) {
    this.releaseAll();
    this.#gamepads.reseat();
    this.#buttons = buttons;
    for (const drawn of this.#drawn) {
      const button = buttons.find(({ seat, place }) => !seat && place === drawn.dataset.place);
      drawn.hidden = !button;
      if (drawn.tagName === "B") drawn.textContent = button?.label ?? "";
    }
  }

  releaseAll() {
    for (const holder of [...this.#holders.keys()]) this.#hold(holder, []);
  }

  /** Gamepads send no events for their buttons. */
  poll() {
    const seats = 1 + Math.max(0, ...this.#buttons.map((button) => button.seat));
    const presses = this.#gamepads.presses(seats);
    if (presses.length || this.#holders.has("pads")) this.#hold("pads", presses);
  }

  /** @param {PointerEvent} event */
  #touch(event) {
    const { pointerId, clientX, clientY } = event;
    const finger = `finger ${pointerId}`;
    const held = (this.#holders.get(finger) ?? []).map(({ place }) => place);
    let places;
    if (this.#steering.has(pointerId)) {
      const { x, y, width, height } = part("pad").getBoundingClientRect();
      places = arrows((clientX - x) / width - 0.5, (clientY - y) / height - 0.5, DEAD_ZONE, held);
    } else {
      const near = this.#drawn
        .filter((drawn) => !drawn.hidden && gap(drawn, event) < SLACK)
        .sort((one, other) => gap(one, event) - gap(other, event));
      const under = document.elementFromPoint(clientX, clientY);
      const pressed =
        near.find((drawn) => drawn === under) ??
        near.find((drawn) => held.includes(drawn.dataset.place ?? "")) ??
        near[0];
      places = pressed?.dataset.place ? [pressed.dataset.place] : [];
    }
    this.#hold(
      finger,
      places.map((place) => ({ place, seat: 0 })),
    );
  }

  /**
   * @param {string} holder
   * @param {Press[]} presses
   */
  #hold(holder, presses) {
    /** @param {Press} press */
    const isLackingMenu = (press) => press.place === "menu" && buttonFor(this.#buttons, press) < 0;
    const pauses = presses.some(isLackingMenu) && !this.#holders.get(holder)?.some(isLackingMenu);
    if (presses.length) this.#holders.set(holder, presses);
    else this.#holders.delete(holder);
    if (pauses) this.#listener.pause();
    const held = [...this.#holders.values()].flat();
    const down = new Set(held.map((press) => buttonFor(this.#buttons, press)));
    down.delete(-1);
    const before = this.#down;
    this.#down = down;
    for (const number of new Set([...before, ...down])) {
      if (before.has(number) !== down.has(number)) this.#listener.changed(number, down.has(number));
    }
    for (const drawn of this.#drawn) {
      const pressed = [...down]
        .map((number) => this.#buttons[number])
        .some(({ seat, place }) => !seat && place === drawn.dataset.place);
      drawn.classList.toggle("down", pressed);
    }
  }
}
