// Checks what the worker that plays has answered, since its game may have written it.

const MOST_VOICES = 12;
const HIGHEST_HERTZ = 20_000;
const LONGEST_TEXT = 8000;

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "");

/**
 * @param {unknown} value
 * @param {number} most
 */
const upTo = (value, most) => (typeof value === "number" && value > 0 ? Math.min(value, most) : 0);

/**
 * @param {unknown} answer
 * @param {import("../site.js").Board} board
 */
export function checkedNews(answer, board) {
  /** @type {Record<string, unknown>} */
  const { top, rows, tones, light, nvm, parting, unsaved, failure, printed, takesLetters } =
    Object(answer);
  const [width, height] = board.model.size;
  const first = Math.floor(upTo(top, height));
  const count = rows instanceof Uint8Array ? rows.length / (2 * width) : NaN;
  /**
   * @param {unknown} hex
   * @returns {hex is string}
   */
  const isNvm = (hex) =>
    typeof hex === "string" &&
    [0, 2 * board.nvmBytes].includes(hex.length) &&
    /^[0-9a-f]*$/.test(hex);
  if (
    !(Number.isInteger(count) && first + count <= height) ||
    !isNvm(nvm) ||
    !Array.isArray(tones)
  ) {
    throw new Error("The game sent the page something that no board would, so it was stopped.");
  }
  return {
    top: first,
    rows: /** @type {Uint8Array} */ (rows),
    /** @type {import("../speaker.js").Tone[]} */
    tones: tones
      .slice(0, MOST_VOICES)
      .map((tone) => [upTo(tone?.[0], HIGHEST_HERTZ), upTo(tone?.[1], 1)]),
    light: upTo(light, 1),
    nvm,
    /** What to store if the page closes, if that has just been worked out. */
    parting: isNvm(parting) ? parting : null,
    /** What a save could not keep, if there has just been one. */
    unsaved: unsaved === null ? null : text(unsaved),
    failure: text(failure),
    printed: text(printed),
    takesLetters: takesLetters === true,
  };
}

/** @typedef {ReturnType<typeof checkedNews>} News */
