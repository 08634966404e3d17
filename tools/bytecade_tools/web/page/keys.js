// Tells a player which key is which button: beside the buttons, in a list, and on the screen.

import { buttonFor } from "./buttons.js";
import { make, part } from "./site.js";

/**
 * @typedef {import("./site.js").Board} Board
 * @typedef {import("./site.js").Key} Key
 * @typedef {(seat: number, place: string) => string[]} Names Of the keys that press it.
 */

/** @type {Record<string, string>} */
const SIGNS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };
// Places, what they do in our own games, and what anyone else's game would call them.
const LEGEND = [
  ["left up down right", "Move", "Move"],
  ["a", "Turn, choose", "A, choose"],
  ["b", "Turn back, go back", "B, go back"],
  ["drop", "Drop", "Drop"],
  ["c", "Hold", "C"],
  ["turn_x turn_y turn_z", "Turn in 3D"],
  ["back_x back_y back_z", "Turn back in 3D"],
  ["menu", "Pause", "Pause"],
];
const SEAT_COLUMNS = [
  ["left up down right", "← ↑ ↓ →"],
  ["a", "A"],
  ["b", "B"],
  ["drop", "Drop"],
  ["c", "C"],
];

export const hasKeyboard = () => !matchMedia("(hover: none)").matches;

/** @param {string} name */
const cap = (name) => make("kbd", {}, SIGNS[name] ?? name.replace("Num", ""));

/**
 * Keys go by position, so these are the letters that are there on this keyboard.
 * @param {Key[]} keys
 * @returns {Promise<Names>}
 */
export async function keyNames(keys) {
  /** @type {Navigator & {keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  const letters = await keyboard?.getLayoutMap().catch(() => undefined);
  /** @param {Key} key */
  function name({ code }) {
    const letter = letters?.get(code) ?? "";
    // A keyboard for another script has Latin letters too, where a US one does.
    if (/^[!-~]$/.test(letter)) return letter.toUpperCase();
    return code.replace(/^(Key|Arrow)/, "").replace(/(?<=Num)pad|(?<=Esc)ape/, "");
  }
  return (seat, place) => keys.filter((key) => key.seat === seat && key.place === place).map(name);
}

/**
 * What the screen is to call each button, on the board whose buttons are keys. Fingers have none
 * of those that are not drawn.
 * @param {Board} board
 * @param {Names} names
 */
export function screenLabels(board, names) {
  if (board.hasZip) return null;
  const labels = board.model.buttons.flatMap(({ seat, place, label }) => {
    if (hasKeyboard()) return [[`${seat} ${place}`, names(seat, place)[0]]];
    return document.querySelector(`[data-place=${place}]`) ? [[`${seat} ${place}`, label]] : [];
  });
  return Object.fromEntries(labels);
}

/**
 * @param {Board} board
 * @param {Names} names
 * @param {boolean} isOurs Whether the games are.
 */
export function showKeys({ model: { buttons } }, names, isOurs) {
  for (const drawn of part("face").parentElement?.querySelectorAll("b") ?? []) {
    drawn.dataset.key = names(0, drawn.dataset.place ?? "")[0];
  }
  /** @param {string} place */
  const works = (place) => place === "menu" || buttonFor(buttons, { seat: 0, place }) >= 0;
  const rows = LEGEND.flatMap(([places, ours, theirs]) => {
    const job = isOurs ? ours : theirs;
    const shown = places.split(" ").filter(works);
    const caps = shown.flatMap((place) => names(0, place)).map(cap);
    return job && caps.length ? [make("dt", {}, ...caps), make("dd", {}, job)] : [];
  });
  part("keys").replaceChildren(...rows);

  const seats = [...new Set(buttons.map(({ seat }) => seat))].slice(1);
  const heads = ["Player", ...SEAT_COLUMNS.map(([, head]) => head)];
  /** @param {number} seat */
  const cells = (seat) =>
    SEAT_COLUMNS.map(([places]) =>
      make("td", {}, ...places.split(" ").map((place) => cap(names(seat, place)[0]))),
    );
  part("seats").replaceChildren(
    make("caption", {}, "With friends. Player 4 has the number pad."),
    make("tr", {}, ...heads.map((head) => make("th", {}, head))),
    ...seats.map((seat) => make("tr", {}, make("th", {}, String(seat + 1)), ...cells(seat))),
  );
  part("seats").hidden = !seats.length;
}
