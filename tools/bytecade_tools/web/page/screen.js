// The display: a canvas of the board's own size, enlarged by whole device pixels where that fits.

import { element, part } from "./site.js";

// Below this, a whole-number scale would waste too much of a phone's width.
const LEAST_FILL = 0.8;
const LEAST_HEIGHT = 200;
// The shell dims an idle screen to this, which is below any brightness that a player can choose.
const ASLEEP = 0.05;

/** Each RGB565 value as the canvas's little-endian RGBA. */
const COLOURS = Uint32Array.from({ length: 65536 }, (_, value) => {
  const red = ((value >> 11) * 255) / 31;
  const green = (((value >> 5) & 63) * 255) / 63;
  const blue = ((value & 31) * 255) / 31;
  return red | (green << 8) | (blue << 16) | (255 << 24);
});

export class Screen {
  #canvas = element("screen", HTMLCanvasElement);
  #image = new ImageData(1, 1);
  isAsleep = false;

  constructor() {
    addEventListener("resize", () => this.fit());
  }

  /** @param {[number, number]} size */
  reset([width, height]) {
    Object.assign(this.#canvas, { width, height });
    this.#image = new ImageData(width, height);
    this.fit();
  }

  /**
   * @param {number} top
   * @param {Uint8Array} rows
   */
  show(top, rows) {
    const { width, data } = this.#image;
    const pixels = new Uint32Array(data.buffer, 4 * width * top, rows.length / 2);
    for (let at = 0; at < pixels.length; at++) {
      pixels[at] = COLOURS[(rows[2 * at] << 8) | rows[2 * at + 1]];
    }
    const context = this.#canvas.getContext("2d");
    context?.putImageData(this.#image, 0, 0, 0, top, width, pixels.length / width);
  }

  /** @param {number} level The backlight's. An eye sees far less change than it measures. */
  light(level) {
    this.#canvas.style.opacity = String(Math.min(1, 1.1 * Math.cbrt(level)));
    this.isAsleep = level <= ASLEEP;
  }

  fit() {
    const { width, height, style } = this.#canvas;
    style.width = style.height = "0";
    const bezel = part("bezel");
    const look = getComputedStyle(bezel);
    const wide = bezel.clientWidth - 2 * parseFloat(look.paddingLeft);
    const below = part("handheld").getBoundingClientRect().bottom + scrollY;
    const wanted = parseFloat(look.getPropertyValue("--room-below"));
    const tall = Math.max(LEAST_HEIGHT, innerHeight - below - wanted);
    const most = Math.max(0, Math.min(wide / width, tall / height));
    const whole = Math.floor(most * devicePixelRatio) / devicePixelRatio;
    const scale = whole >= LEAST_FILL * most ? whole : most;
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
  }
}
