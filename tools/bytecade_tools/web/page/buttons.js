// The board's buttons, pressed by keys, gamepads and fingers.

import { arrows } from "./arrows.js";
import { Gamepads } from "./gamepads.js";
import { part } from "./site.js";

/** @typedef {{seat: number, place: string}} Press */

// A finger this near the middle of the cross presses nothing.
const DEAD_ZONE = 0.12;
// A finger keeps its button until it is this many pixels clear of it, or is on another.
const SLACK = 14;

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
  #changed;

  /**
   * @param {import("./site.js").Key[]} keys
   * @param {(button: number, down: boolean) => void} changed
   */
  constructor(keys, changed) {
    this.#changed = changed;
    const handheld = part("handheld");
    addEventListener("keydown", (event) => {
      const presses = keys.filter((key) => key.code === event.code);
      const ours = event.target === handheld || event.target === document.body;
      const shortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (!presses.length || !ours || shortcut || !handheld.offsetParent) return;
      event.preventDefault();
      this.#hold(event.code, presses);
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
      if (part("pad").contains(/** @type {Node} */ (event.target))) {
        this.#steering.add(event.pointerId);
      }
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
  #touch({ pointerId, clientX, clientY }) {
    const finger = `finger ${pointerId}`;
    const held = (this.#holders.get(finger) ?? []).map(({ place }) => place);
    let places;
    if (this.#steering.has(pointerId)) {
      const { x, y, width, height } = part("pad").getBoundingClientRect();
      places = arrows((clientX - x) / width - 0.5, (clientY - y) / height - 0.5, DEAD_ZONE, held);
    } else {
      const under = document.elementFromPoint(clientX, clientY);
      const place = under instanceof HTMLElement && under.dataset.place;
      places = place ? [place] : held.filter((it) => this.#isNear(it, clientX, clientY));
    }
    this.#hold(
      finger,
      places.map((place) => ({ place, seat: 0 })),
    );
  }

  /**
   * @param {string} place
   * @param {number} x
   * @param {number} y
   */
  #isNear(place, x, y) {
    return this.#drawn.some((drawn) => {
      if (drawn.dataset.place !== place) return false;
      const { left, right, top, bottom } = drawn.getBoundingClientRect();
      return Math.max(left - x, x - right, top - y, y - bottom) < SLACK;
    });
  }

  /**
   * @param {string} holder
   * @param {Press[]} presses
   */
  #hold(holder, presses) {
    if (presses.length) this.#holders.set(holder, presses);
    else this.#holders.delete(holder);
    const held = [...this.#holders.values()].flat();
    const down = new Set(
      held.map(({ seat, place }) =>
        this.#buttons.findIndex((button) => button.seat === seat && button.place === place),
      ),
    );
    down.delete(-1);
    const before = this.#down;
    this.#down = down;
    for (const number of new Set([...before, ...down])) {
      if (before.has(number) !== down.has(number)) this.#changed(number, down.has(number));
    }
    for (const drawn of this.#drawn) {
      const pressed = held.some(({ seat, place }) => !seat && place === drawn.dataset.place);
      drawn.classList.toggle("down", pressed);
    }
  }
}
