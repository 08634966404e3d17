// Draws on a grid of cells with a mouse or a finger. What a cell is, its drawing says.

import { element, make, part, say, words } from "../site.js";

/**
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {{width: number, height: number, layers: number[][]}} Cells
 * @typedef {object} Drawing
 * @property {Cells} cells
 * @property {string[]} layerNames
 * @property {number} blank
 * @property {number[]} palette
 * @property {(value: number) => string} nameOf
 * @property {(context: Context, value: number, x: number, y: number, size: number) => void} paint
 * @property {(cells: Cells) => void} save
 * @property {(width: number, height: number) => void} checkSize Throws if it cannot be that size.
 * @property {{input: string, value(text: string): number | undefined}} [other] Beyond the palette.
 * @property {string} usage
 * @property {() => void} [done]
 */

const SWATCH = 28;
const SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];
const LEAST_AT_FIRST = 12;
const LEAST_WITH_LINES = 8;
// Browsers refuse larger canvases.
const LONGEST_SIDE = 8192;
const MOST_AREA = 4096 * 4096;
const MOST_UNDOS = 100;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) =>
  Object.assign(/** @type {Context} */ (canvas.getContext("2d")), { imageSmoothingEnabled: false });

export class Painter {
  #canvas = element("drawing", HTMLCanvasElement);
  #layer = element("layer", HTMLSelectElement);
  #extent = ["columns", "rows"].map((id) => element(id, HTMLInputElement));
  #drawing;
  #cells;
  /** @type {Cells[]} */
  #earlier = [];
  #brush = "draw";
  #value = 0;
  #size = 1;
  /** @type {[x: number, y: number] | undefined} Where the stroke has got to. */
  #last;

  /**
   * It takes over the page's one easel.
   * @param {Drawing} drawing
   */
  constructor(drawing) {
    this.#drawing = drawing;
    this.#cells = drawing.cells;
    this.#offerTools();
    this.#use("draw");
    this.#choose(drawing.palette.find((value) => value !== drawing.blank) ?? drawing.blank);
    const { clientWidth, clientHeight } = part("easel");
    const fit = Math.min(clientWidth / this.#cells.width, clientHeight / this.#cells.height);
    const isSmall = fit >= LEAST_WITH_LINES;
    this.#zoom(SIZES.findLastIndex((size) => size <= (isSmall ? fit : LEAST_AT_FIRST)));
    const canvas = this.#canvas;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => this.#begin(event);
    canvas.onpointermove = (event) => event.isPrimary && this.#stroke(event);
    canvas.onpointerup = canvas.onpointercancel = () => this.#finish();
  }

  undo() {
    const cells = this.#earlier.pop();
    if (cells) this.#replace(cells);
  }

  #offerTools() {
    const { layerNames, other, usage, done } = this.#drawing;
    for (const button of part("brushes").querySelectorAll("button")) {
      button.onclick = () => this.#use(button.dataset.brush ?? "");
    }
    part("undo").onclick = () => this.undo();
    part("zoom-in").onclick = () => this.#zoom(SIZES.indexOf(this.#size) + 1);
    part("zoom-out").onclick = () => this.#zoom(SIZES.indexOf(this.#size) - 1);
    for (const input of this.#extent) input.onchange = () => this.#resize();
    this.#layer.replaceChildren(...layerNames.map((name) => make("option", {}, name)));
    this.#layer.hidden = layerNames.length < 2;
    for (const id of ["any-colour", "any-mark"]) {
      const input = element(id, HTMLInputElement);
      input.hidden = other?.input !== id;
      input.onchange = () => this.#choose(other?.value(input.value) ?? this.#value);
    }
    Object.assign(part("painted"), { hidden: !done, onclick: done });
    say("usage", usage);
  }

  /** @param {string} brush */
  #use(brush) {
    part("easel").dataset.brush = this.#brush = brush;
    for (const button of part("brushes").querySelectorAll("button")) {
      button.ariaPressed = String(button.dataset.brush === brush);
    }
  }

  /** @param {number} chosen */
  #choose(chosen) {
    const { palette, nameOf, paint } = this.#drawing;
    this.#value = chosen;
    if (!palette.includes(chosen)) palette.push(chosen);
    const swatches = palette.map((value) => {
      const canvas = make("canvas", { width: SWATCH, height: SWATCH });
      paint(contextOf(canvas), value, 0, 0, SWATCH);
      const onclick = () => {
        this.#value = value;
        for (const other of swatches) other.ariaPressed = String(other === swatch);
        if (this.#brush !== "fill") this.#use("draw");
      };
      const facts = { title: nameOf(value), ariaPressed: String(value === chosen), onclick };
      /** @type {HTMLButtonElement} */
      const swatch = make("button", facts, canvas);
      return swatch;
    });
    part("palette").replaceChildren(...swatches);
  }

  /** @param {number} step */
  #zoom(step) {
    const { width, height } = this.#cells;
    const most = Math.min(
      LONGEST_SIDE / Math.max(width, height),
      Math.sqrt(MOST_AREA / width / height),
    );
    const size = SIZES.findLast((size, at) => at <= step && size <= most) ?? 1;
    this.#size = size;
    Object.assign(this.#canvas, { width: width * size, height: height * size });
    [width, height].forEach((length, at) => (this.#extent[at].valueAsNumber = length));
    const context = contextOf(this.#canvas);
    for (let at = 0; at < width * height; at++) this.#paintCell(context, at);
    element("undo", HTMLButtonElement).disabled = !this.#earlier.length;
  }

  /**
   * @param {Context} context
   * @param {number} at
   */
  #paintCell(context, at) {
    const { width, layers } = this.#cells;
    const size = this.#size;
    const [x, y] = [(at % width) * size, Math.floor(at / width) * size];
    context.clearRect(x, y, size, size);
    for (const layer of layers) this.#drawing.paint(context, layer[at], x, y, size);
    if (size < LEAST_WITH_LINES) return;
    context.fillStyle = "#8892b840";
    context.fillRect(x, y, size, 1);
    context.fillRect(x, y + 1, 1, size - 1);
  }

  #remember() {
    this.#earlier = [...this.#earlier.slice(1 - MOST_UNDOS), structuredClone(this.#cells)];
    element("undo", HTMLButtonElement).disabled = false;
  }

  /** @param {Cells} cells */
  #replace(cells) {
    this.#cells = cells;
    this.#zoom(SIZES.indexOf(this.#size));
    this.#drawing.save(cells);
  }

  #resize() {
    const [width, height] = this.#extent.map((input) =>
      Math.max(1, Math.floor(input.valueAsNumber) || 1),
    );
    const old = this.#cells;
    try {
      this.#drawing.checkSize(width, height);
    } catch (error) {
      say("notice", `Its size stays as it is: ${words(error)}.`);
      return this.#zoom(SIZES.indexOf(this.#size));
    }
    const layers = old.layers.map((layer) =>
      Array.from({ length: width * height }, (_, at) => {
        const [x, y] = [at % width, Math.floor(at / width)];
        return x < old.width && y < old.height ? layer[y * old.width + x] : this.#drawing.blank;
      }),
    );
    this.#remember();
    this.#replace({ width, height, layers });
  }

  get #current() {
    return this.#cells.layers[Math.max(0, this.#layer.selectedIndex)];
  }

  /**
   * @param {PointerEvent} event
   * @returns {[x: number, y: number]}
   */
  #cellUnder({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [Math.floor((clientX - left) / this.#size), Math.floor((clientY - top) / this.#size)];
  }

  /**
   * The right button rubs out.
   * @param {PointerEvent} event
   */
  #valueFor(event) {
    return event.buttons & 2 ? this.#drawing.blank : this.#value;
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    if (!event.isPrimary || this.#brush === "move") return;
    const [x, y] = this.#cellUnder(event);
    const at = y * this.#cells.width + x;
    if (this.#current[at] === undefined) return;
    if (this.#brush === "pick") {
      this.#choose(this.#current[at]);
      return this.#use("draw");
    }
    this.#remember();
    if (this.#brush === "fill") return this.#fill(at, this.#valueFor(event));
    this.#canvas.setPointerCapture(event.pointerId);
    this.#last = [x, y];
    this.#stroke(event);
  }

  /**
   * A quick hand passes over cells between one event and the next.
   * @param {PointerEvent} event
   */
  #stroke(event) {
    if (!this.#last) return;
    const [fromX, fromY] = this.#last;
    const [toX, toY] = (this.#last = this.#cellUnder(event));
    const { width, height } = this.#cells;
    const context = contextOf(this.#canvas);
    const steps = Math.max(1, Math.abs(toX - fromX), Math.abs(toY - fromY));
    for (let step = 1; step <= steps; step++) {
      const x = Math.round(fromX + ((toX - fromX) * step) / steps);
      const y = Math.round(fromY + ((toY - fromY) * step) / steps);
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      this.#current[y * width + x] = this.#valueFor(event);
      this.#paintCell(context, y * width + x);
    }
  }

  #finish() {
    if (this.#last) this.#drawing.save(this.#cells);
    this.#last = undefined;
  }

  /**
   * @param {number} start
   * @param {number} value
   */
  #fill(start, value) {
    const cells = this.#current;
    const { width } = this.#cells;
    const old = cells[start];
    const waiting = old === value ? [] : [start];
    for (const at of waiting) {
      if (cells[at] !== old) continue;
      cells[at] = value;
      waiting.push(at - width, at + width);
      if (at % width) waiting.push(at - 1);
      if ((at + 1) % width) waiting.push(at + 1);
    }
    this.#replace(this.#cells);
  }
}
