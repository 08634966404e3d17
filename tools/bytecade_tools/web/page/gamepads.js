// What each gamepad is pressing, and whose seat it has.

import { arrows } from "./arrows.js";

// By their numbers in the standard layout, and in the commonest of pads that have no layout.
const STANDARD = "a b c drop c c - - menu menu - - up down left right".split(" ");
const NUMBERED = "a b c drop c c menu menu menu menu".split(" ");
const STICK_THROW = 0.5;
// On Windows and macOS such a pad's hat is this axis: eight steps from -1 to 1, clockwise from up.
const HAT_AXIS = 9;
const HAT_STEPS = "up up,right right down,right down down,left left up,left".split(" ");
// On Linux it is the last two, after the sticks'.
const STICK_AXES = 4;

class Pad {
  /** @type {string[]} */
  #tilt = [];
  #endsWithTriggers = false;
  #hasRested = false;

  /** @param {number} rank */
  constructor(rank) {
    this.rank = rank;
  }

  /** @param {Gamepad} gamepad */
  places({ axes, buttons, mapping }) {
    const isStandard = mapping === "standard";
    const pressed = (isStandard ? STANDARD : NUMBERED).filter((_, at) => buttons[at]?.pressed);
    this.#tilt = arrows(axes[0] ?? 0, axes[1] ?? 0, STICK_THROW, this.#tilt);
    return [...pressed, ...this.#tilt, ...(isStandard ? [] : this.#hat(axes))];
  }

  /** @param {readonly number[]} axes */
  #hat(axes) {
    if (axes.length === HAT_AXIS + 1) {
      const step = (axes[HAT_AXIS] + 1) * 3.5;
      const isStep = Math.abs(step - Math.round(step)) < 0.1;
      return (isStep && HAT_STEPS[Math.round(step)]?.split(",")) || [];
    }
    if (axes.length < STICK_AXES + 2) return [];
    const [x, y] = axes.slice(-2);
    // A trigger rests at -1, and passes through fractions as a hat never does.
    this.#endsWithTriggers ||= !Number.isInteger(x) || !Number.isInteger(y);
    this.#hasRested ||= !x && !y;
    return this.#hasRested && !this.#endsWithTriggers ? arrows(x, y, STICK_THROW, []) : [];
  }
}

export class Gamepads {
  /** @type {Map<number, Pad>} By the browser's number for each. */
  #pads = new Map();

  /** From now on the pads that are there have the first seats. */
  reseat() {
    this.#pads.clear();
  }

  /**
   * A pad keeps its seat while it is plugged in, and a new one takes the first that is free.
   * @param {number} seats
   * @returns {import("./buttons.js").Press[]}
   */
  presses(seats) {
    const gamepads = [...(navigator.getGamepads?.() ?? [])];
    for (const number of this.#pads.keys()) if (!gamepads[number]) this.#pads.delete(number);
    return gamepads.flatMap((gamepad, number) => {
      if (!gamepad) return [];
      const pad = this.#pads.get(number) ?? new Pad(this.#freeRank());
      this.#pads.set(number, pad);
      const places = pad.places(gamepad);
      return places.map((place) => ({ place, seat: place === "menu" ? 0 : pad.rank % seats }));
    });
  }

  #freeRank() {
    const taken = [...this.#pads.values()].map((pad) => pad.rank);
    let rank = 0;
    while (taken.includes(rank)) rank++;
    return rank;
  }
}
