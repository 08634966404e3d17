// What the painter can draw on: a PNG, a map of Tiled's, and rows of characters in the code.

import { encode } from "../bytes.js";
import { canvasOf, checkPictureSize, readPicture, writePicture } from "../games/pictures.js";
import { layersOf, readMap, withCells } from "../games/tiled.js";

/**
 * @typedef {import("./painter.js").Drawing} Drawing
 * @typedef {import("../bytes.js").Bytes} Bytes
 * @typedef {import("../games/tiled.js").Table} Table
 */

const MOST_SWATCHES = 64;
const MOST_CELLS = 256 * 256;
const MOST_TILES = 255;
const OPAQUE = 0xff000000;
// Above a tile's number, Tiled keeps the ways in which it is flipped.
const TILE_MASK = 0x0fffffff;
const LEAST_WITH_LETTERS = 12;

/** @param {string} colour As "#rrggbb". */
const pixelOf = (colour) =>
  (OPAQUE | parseInt(colour.replace(/#(..)(..)(..)/, "$3$2$1"), 16)) >>> 0;

/** @param {number} pixel */
const colourOf = (pixel) =>
  pixel
    .toString(16)
    .padStart(8, "0")
    .replace(/..(..)(..)(..)/, "#$3$2$1");

/**
 * @param {number} width
 * @param {number} height
 */
export function checkMapSize(width, height) {
  if (width * height > MOST_CELLS) throw new Error(`a map may have up to ${MOST_CELLS} cells`);
}

/**
 * @param {string} path
 * @param {Bytes} file
 * @param {Record<string, string>} colours
 * @param {(file: Bytes) => void} save
 * @returns {Promise<Drawing>}
 */
export async function ofPicture(path, file, colours, save) {
  const { width, height, data } = await readPicture(file);
  // As on a board, a pixel is clear or it is not.
  const pixels = Array.from(new Uint32Array(data.buffer), (it) =>
    it >>> 31 ? (it | OPAQUE) >>> 0 : 0,
  );
  const used = [...new Set(pixels)].slice(0, MOST_SWATCHES);
  return {
    cells: { width, height, layers: [pixels] },
    layerNames: [],
    blank: 0,
    palette: [...new Set([0, ...used, ...Object.values(colours).map(pixelOf)])],
    nameOf: (pixel) => (pixel ? colourOf(pixel) : "Clear"),
    paint(context, pixel, x, y, size) {
      context.fillStyle = pixel ? colourOf(pixel) : "transparent";
      context.fillRect(x, y, size, size);
    },
    save({ width, layers }) {
      save(
        writePicture(
          new ImageData(new Uint8ClampedArray(Uint32Array.from(layers[0]).buffer), width),
        ),
      );
    },
    checkSize: checkPictureSize,
    other: { input: "any-colour", value: pixelOf },
    usage: `In build, art.sheet(screen, theme, "${path}", 8, 8) would cut it into tiles of 8 by 8.`,
  };
}

/**
 * @param {import("../bytes.js").Files} files
 * @param {Table} tileset
 */
async function tilesOf(files, { image, tilewidth, tileheight, firstgid }) {
  const file = files.get(image);
  if (!file)
    throw new Error(
      `its tiles are in ${image ?? "several pictures"}, which the game does not have`,
    );
  const canvas = canvasOf(await readPicture(file));
  const columns = Math.floor(canvas.width / tilewidth);
  const count = Math.min(columns * Math.floor(canvas.height / tileheight), MOST_TILES);
  return Array.from({ length: count }, (_, id) => {
    const [x, y] = [(id % columns) * tilewidth, Math.floor(id / columns) * tileheight];
    /** @type {[OffscreenCanvas, number, number, number, number]} */
    const source = [canvas, x, y, tilewidth, tileheight];
    return /** @type {const} */ ([Number(firstgid) + id, { id, source }]);
  });
}

/**
 * @param {string} path
 * @param {import("../bytes.js").Files} files
 * @param {(file: Bytes) => void} save
 * @returns {Promise<Drawing>}
 */
export async function ofMap(path, files, save) {
  const file = files.get(path) ?? new Uint8Array();
  const map = await readMap(files, path);
  const { width, height, tilesets } = map;
  const layers = layersOf(map).filter((layer) => layer.type === "tilelayer");
  if (map.infinite) throw new Error("it is an infinite map, which only Tiled can draw");
  checkMapSize(width, height);
  if (!layers.length || layers.some((layer) => layer.data?.length !== width * height)) {
    throw new Error("it needs a layer of tiles, of the map's own size");
  }
  const tiles = new Map(
    (await Promise.all(/** @type {Table[]} */ (tilesets).map((it) => tilesOf(files, it)))).flat(),
  );
  return {
    cells: { width, height, layers: layers.map((layer) => layer.data) },
    layerNames: layers.map((layer) => layer.name),
    blank: 0,
    palette: [0, ...tiles.keys()],
    nameOf: (number) => (number ? `Tile ${tiles.get(number & TILE_MASK)?.id}` : "Empty"),
    paint(context, number, x, y, size) {
      const tile = tiles.get(number & TILE_MASK);
      if (tile) context.drawImage(...tile.source, x, y, size, size);
    },
    save: ({ width, height, layers }) => save(withCells(file, width, height, layers)),
    checkSize: checkMapSize,
    usage: `In start, tiled.grid("${path}") makes a Grid of it. Its objects are kept as they are.`,
  };
}

/**
 * An empty map, as Tiled would save it.
 * @param {number} width
 * @param {number} height
 * @param {{path: string, image: ImageData, side: number}} sheet `path` is from the map's folder.
 */
export function newMap(width, height, { path, image, side }) {
  const columns = Math.floor(image.width / side);
  const tilecount = columns * Math.floor(image.height / side);
  if (!tilecount) throw new Error(`${path} is smaller than one tile.`);
  const tile = { tilewidth: side, tileheight: side };
  const picture = { image: path, imagewidth: image.width, imageheight: image.height };
  const tileset = { firstgid: 1, name: "tiles", columns, tilecount, margin: 0, spacing: 0 };
  const layer = { id: 1, name: "tiles", type: "tilelayer", x: 0, y: 0, opacity: 1, visible: true };
  const map = {
    ...{ type: "map", version: "1.10", tiledversion: "1.10.2", width, height, ...tile },
    ...{ orientation: "orthogonal", renderorder: "right-down", infinite: false },
    ...{ nextlayerid: 2, nextobjectid: 1 },
    tilesets: [{ ...tileset, ...tile, ...picture }],
    layers: [{ ...layer, width, height, data: Array(width * height).fill(0) }],
  };
  return encode(`${JSON.stringify(map)}\n`);
}

/**
 * @param {import("./literals.js").Literal} literal
 * @param {string} code All of its file, which may give marks colours, and have a map's key.
 * @param {Record<string, string>} theme
 * @param {(source: string) => void} save
 * @returns {Drawing}
 */
export function ofLiteral({ rows, takesSpaces, spell }, code, theme, save) {
  const own = [...code.matchAll(/["'](.)["']: *0x([0-9a-f]{6})\b/gi)];
  /** @type {Record<string, string>} */
  const colours = {
    ...theme,
    ...Object.fromEntries(own.map(([, mark, hex]) => [mark, `#${hex}`])),
  };
  const used = [...new Set(rows.join(""))];
  const keys = [...code.matchAll(/\b\w*key *= *"([^"\\']+)"/gi)].map(([, key]) => [...key]);
  const key = keys.find((key) => used.every((mark) => key.includes(mark)));
  const isPicture = used.every((mark) => mark in colours);
  const isMap = !isPicture || Boolean(key && code.includes("Grid.of"));
  const blank = isPicture ? "." : (key?.[0] ?? (used.includes(" ") ? " " : "."));
  const marks = new Set([
    blank,
    ...used,
    ...(key ?? []),
    ...(isPicture ? Object.keys(colours) : []),
  ]);
  const width = Math.max(...rows.map((row) => row.length));
  const cells = rows.flatMap((row) => [...encode(row.padEnd(width, blank))]);
  return {
    cells: { width, height: rows.length, layers: [cells] },
    layerNames: [],
    blank: blank.charCodeAt(0),
    palette: [...encode([...marks].join(""))],
    nameOf: (value) => `“${String.fromCharCode(value)}”`,
    paint(context, value, x, y, size) {
      const mark = String.fromCharCode(value);
      if (mark === blank) return;
      context.fillStyle = colours[mark] ?? `hsl(${value * 47} 55% 65%)`;
      context.fillRect(x, y, size, size);
      if (!isMap || size < LEAST_WITH_LETTERS) return;
      const font = `bold ${0.8 * size}px monospace`;
      Object.assign(context, {
        font,
        fillStyle: "#000",
        textAlign: "center",
        textBaseline: "middle",
      });
      context.fillText(mark, x + size / 2, y + size / 2);
    },
    save({ width, height, layers: [cells] }) {
      const row = (/** @type {number} */ y) =>
        String.fromCharCode(...cells.slice(y * width, (y + 1) * width));
      save(spell(Array.from({ length: height }, (_, y) => row(y))));
    },
    checkSize: checkMapSize,
    other: {
      input: "any-mark",
      value: (text) =>
        /^[ -~]$/.test(text) && !`"'\\${takesSpaces ? "" : " "}`.includes(text)
          ? text.charCodeAt(0)
          : undefined,
    },
    usage: "Each stroke changes the rows of characters in your code.",
  };
}
