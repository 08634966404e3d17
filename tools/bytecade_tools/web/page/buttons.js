// The board's buttons, pressed by keys, gamepads and fingers.

import { part } from "./site.js";

/** @typedef {{seat: number, place: string}} Press */

// By their numbers in the standard gamepad layout.
const PAD_BUTTONS = "a b c drop c c - - menu menu - - up down left right".split(" ");
const STICK_THROW = 0.5;
// A finger this near the middle of the cross presses nothing.
const DEAD_ZONE = 0.12;
// Nearer than this to a diagonal, it presses both arrows.
const DIAGONAL = 0.75;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} least
 */
function arrows(x, y, least) {
  const enough = Math.max(least, DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
  const pushed = { left: -x, right: x, up: -y, down: y };
  return Object.entries(pushed).flatMap(([place, far]) => (far >= enough ? [place] : []));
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
    addEventListener("blur", () => this.releaseAll());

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
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const seats = 1 + Math.max(0, ...this.#buttons.map((button) => button.seat));
    const presses = pads.flatMap((pad, number) => {
      const places = PAD_BUTTONS.filter((_, at) => pad.buttons[at]?.pressed);
      places.push(...arrows(pad.axes[0] ?? 0, pad.axes[1] ?? 0, STICK_THROW));
      return places.map((place) => ({ place, seat: place === "menu" ? 0 : number % seats }));
    });
    if (presses.length || this.#holders.has("pads")) this.#hold("pads", presses);
  }

  /** @param {PointerEvent} event */
  #touch({ pointerId, clientX, clientY }) {
    let places;
    if (this.#steering.has(pointerId)) {
      const { x, y, width, height } = part("pad").getBoundingClientRect();
      places = arrows((clientX - x) / width - 0.5, (clientY - y) / height - 0.5, DEAD_ZONE);
    } else {
      const under = document.elementFromPoint(clientX, clientY);
      places = under instanceof HTMLElement && under.dataset.place ? [under.dataset.place] : [];
    }
    this.#hold(
      `finger ${pointerId}`,
      places.map((place) => ({ place, seat: 0 })),
    );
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
