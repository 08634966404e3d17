// Which arrows a stick, or a finger on the cross, is pressing.

// Nearer than this to a diagonal, it presses both arrows.
const DIAGONAL = 0.75;
// An arrow that is down needs only this share of the push, so that a tremble cannot repeat it.
const HOLDING = 0.7;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} least
 * @param {string[]} held What it was pressing.
 */
export function arrows(x, y, least, held) {
  const enough = Math.max(least, DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
  return Object.entries({ left: -x, right: x, up: -y, down: y }).flatMap(([place, far]) =>
    far >= enough * (held.includes(place) ? HOLDING : 1) ? [place] : [],
  );
}
